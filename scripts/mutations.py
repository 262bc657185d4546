"""Lists the one-line changes that can be made to the solvers' sources."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SWAPS = {
    "bound": {"<": ["<="], "<=": ["<"], ">": [">="], ">=": [">"],
              "smaller": ["larger"], "larger": ["smaller"]},
    "operator": {"+": ["-"], "-": ["+"], "*": ["+"], "/": ["*"], "%": ["/"], "==": ["!="], "!=": ["=="],
                 "&&": ["||"], "||": ["&&"], "&": ["|"], "|": ["&", "^"], "^": ["|"], "<<": [">>"],
                 ">>": ["<<"], "+=": ["-=", "="], "|=": ["&=", "="], "&=": ["|=", "="], "^=": ["|="],
                 "++": ["--"], "!": [""], "~": [""]},
    "constant": {"true": ["false"], "false": ["true"]},
}
UNARY = {"++", "!", "~"}
TOKEN = re.compile(r"\w+|->|\+\+|--|&&|\|\||<<|>>|[-+|&^<>=!]=|\S")
NUMBER = re.compile(r"(0x[0-9A-Fa-f]+|\d+)(U?)")
NOT_CODE = re.compile(r'/\*.*?\*/|"[^"\n]*"|^(?:#(?!define \w+ UINT)|_Static_assert)(?:\\\n|[^\n])*', re.S | re.M)
STATEMENT = re.compile(r" +(?! |return\b|for\b|\w+ [\w*]).*;\s*")  # neither a return nor a declaration


@dataclass(frozen=True)
class Mutant:
    file: str  # under solvers/
    number: int  # of the line, from 1
    line: str
    nth: int  # among the file's lines that have this text
    mutated: str
    kind: str

    @property
    def key(self) -> tuple[str, ...]:
        """Stays the same when other lines are edited."""
        return self.file, self.line, str(self.nth), self.mutated

    @property
    def name(self) -> str:
        return digest("\t".join(self.key))[:8]

    def applied_to(self, source: str) -> str:
        lines = source.split("\n")
        lines[self.number - 1] = self.mutated
        return "\n".join(lines)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def replacements(token: str, spaced: bool) -> Iterator[tuple[str, str]]:
    """The format puts spaces around binary operators, which tells them from pointers and signs."""
    if number := NUMBER.fullmatch(token):
        value, form = int(number[1], 0), "#x" if token.startswith("0x") else "d"
        yield from (("constant", format(near, form) + number[2]) for near in (value + 1, value - 1) if near >= 0)
    elif spaced or token in UNARY or token.isalpha():
        yield from ((kind, other) for kind, swaps in SWAPS.items() for other in swaps.get(token, []))


def changes(line: str, code: str) -> Iterator[tuple[str, str]]:
    """Each kind and new text for a line. `code` is the line with comments and strings blanked."""
    for token in TOKEN.finditer(code):
        start, end = token.span()
        spaced = code[start - 1:start] == " " and code[end:end + 1] in (" ", "")
        for kind, other in replacements(token[0], spaced):
            yield kind, (line[:start] + other + line[end:]).strip()
    if STATEMENT.fullmatch(code):
        yield "deletion", ";"


def mutants_of(solvers: Path, file: str) -> Iterator[Mutant]:
    source = (solvers / file).read_text(encoding="utf-8")
    blanked = NOT_CODE.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), source)
    seen: Counter[str] = Counter()
    for number, (line, code) in enumerate(zip(source.split("\n"), blanked.split("\n")), 1):
        text = line.strip()
        seen[text] += 1
        for kind, mutated in changes(line, code):
            yield Mutant(file, number, text, seen[text], mutated, kind)


def shuffled_mutants(solvers: Path, seed: int) -> list[Mutant]:
    """All of them. The public headers are left alone, since the gate is compiled with them too."""
    files = [path.relative_to(solvers).as_posix() for path in solvers.glob("*/*.[ch]")]
    return sorted({mutant for file in files for mutant in mutants_of(solvers, file)},
                  key=lambda mutant: digest(f"{seed} {mutant.name}"))
