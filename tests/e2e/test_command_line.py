"""What all commands share, and the small ones."""

import re
import unittest

from harness import PROBLEMS, GridcheckTest


class CommandLineTest(GridcheckTest):
    def test_every_command_has_help_with_an_example(self):
        commands = re.findall(r"^  (\w+(?: \w+)?)  +[A-Z]", self.gridcheck("--help").stdout, re.M)
        self.assertLessEqual({"check", "fuzz", "verify", "bench", "corpus merge"}, set(commands))
        for command in commands:
            self.assertRegex(self.gridcheck(*command.split(), "--help").stdout, rf"(?s)Example.*gridcheck {command}")

    def test_a_wrong_call_names_its_cause(self):
        for call, cause in (("", "Usage"), ("frobnicate", "unknown command"), ("fuzz chess", "unknown problem"),
                            ("fuzz --time 0", "--time"), ("fuzz --time nan", "--time"), ("fuzz --jobs -1", "--jobs"),
                            ("fuzz --shard 3/2", "--shard"), ("fuzz --engine steam", "unknown engine"),
                            ("fuzz --solver a.c", "needs PROBLEM"), ("fuzz castle --solver a.c", "a.c"),
                            ("gen", "needs PROBLEM"), ("gen castle --count 2", "--out"),
                            ("replay --id ffff", "ffff"), ("check castle", "source files"),
                            ("testset castle x --format zip", "unknown format")):
            with self.subTest(call):
                run = self.gridcheck(*call.split(), status=2)
                self.assertIn(cause, run.stderr)
                self.assertEqual(run.stdout, "")

    def test_problems_lists_the_limits(self):
        castle, garden = self.json("problems")["problems"]
        self.assertEqual((castle["number"], castle["limits"]["D"]["max"], garden["limits"]["N"]["min"]), ("17135", 10, 2))

    def test_gen_repeats_itself_for_a_seed_and_writes_valid_cases(self):
        for problem in PROBLEMS:
            files = self.json("gen", problem, "--seed", 5, "--count", 30, "--out", problem)["files"]
            cases = [(self.folder / file).read_text() for file in files]
            self.assertGreater(len(set(cases)), 25)
            self.assertEqual(self.gridcheck("gen", problem, "--seed", 5).stdout, cases[0])
            self.assertNotEqual(self.gridcheck("gen", problem, "--seed", 6).stdout, cases[0])
            self.gridcheck("solve", problem, files[-1])


if __name__ == "__main__":
    unittest.main()
