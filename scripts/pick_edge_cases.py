#!/usr/bin/env python3
"""Rewrites corpus/cases/PROBLEM/edge/ and exposes.tsv. Run it after planting a fault.

It runs every planted fault, as a program, on a pool of cases, and keeps a few that expose them all.
`check` runs the strongest of them first, and `testset` builds on them.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from planted import GRIDCHECK, PLANTED, ROOT, Fault, build_program, fails, read_faults

GENERATED = 200
SMALL_CELLS = 49


@dataclass
class Case:
    path: Path
    text: str
    answer: str
    id: str
    exposes: set[str] = field(default_factory=set)

    def size(self) -> int:
        rows, cols = self.text.split()[:2]
        return int(rows) * int(cols)


def gridcheck(*arguments: str | Path) -> str:
    return subprocess.run([GRIDCHECK, *arguments], check=True, capture_output=True, text=True).stdout


def read_case(problem: str, path: Path) -> Case:
    solved = json.loads(gridcheck("solve", problem, path, "--json"))
    return Case(path, path.read_text(), str(solved["answer"]), solved["id"])


def run_fault(fault: Fault, cases: list[Case], scratch: Path) -> None:
    program = build_program(fault, scratch)
    for case in cases:
        # Waiting out a slow program on every case would take hours.
        if fault.as_program != "TLE" or case.path.stem == fault.name:
            if fails(program, case.text, case.answer, seconds=4):
                case.exposes.add(fault.name)


def cover(pool: list[Case], faults: set[str]) -> dict[str, Case]:
    """Greedy set cover. Each case is named after the rarest fault that it was picked for."""
    picked: dict[str, Case] = {}
    while True:
        best = max(pool, key=lambda case: (len(case.exposes & faults), -case.size()))
        if not best.exposes & faults:
            return picked
        picked[min(sorted(best.exposes & faults), key=lambda name: sum(name in case.exposes for case in pool))] = best
        faults = faults - best.exposes


def pick(problem: str, scratch: Path) -> None:
    folder = ROOT / "corpus" / "cases" / problem
    shutil.rmtree(folder / "edge", ignore_errors=True)
    gridcheck("gen", problem, "--seed", "1", "--count", str(GENERATED), "--out", scratch / problem)
    shipped = [read_case(problem, path) for path in sorted(folder.rglob("*.in"))]
    sources = sorted((PLANTED / problem / "witnesses").glob("*.in")) + sorted((scratch / problem).iterdir())
    pool = [read_case(problem, path) for path in sources]
    faults = [fault for fault in read_faults() if fault.problem == problem and fault.as_program != "-"]
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda fault: run_fault(fault, shipped + pool, scratch), faults))

    # Small cases first, since a slow program may never get to the large ones.
    names = {fault.name for fault in faults}
    picked = cover([case for case in pool if case.size() <= SMALL_CELLS], names)
    picked |= cover(pool, names.difference(*(case.exposes for case in picked.values())))
    if missed := names.difference(*(case.exposes for case in picked.values())):
        sys.exit(f"no case exposes {', '.join(sorted(missed))}")

    (folder / "edge").mkdir()
    for name, case in picked.items():
        case.path = folder / "edge" / f"{name}.in"
        case.path.write_text(case.text)
        case.path.with_suffix(".ans").write_text(gridcheck("solve", problem, case.path, "--oracle"))
    rows = [f"{case.id}\t{case.path.relative_to(folder)}\t{' '.join(sorted(case.exposes))}\n"
            for case in [*picked.values(), *shipped] if case.exposes]
    (folder / "exposes.tsv").write_text("".join(rows))
    print(f"{problem}: {len(picked)} cases expose {len(names)} faults")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        for each in sorted({fault.problem for fault in read_faults()}):
            pick(each, Path(temporary))
