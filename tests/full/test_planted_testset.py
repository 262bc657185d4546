"""`testset` against every planted fault, written as a program."""

import subprocess
import unittest

from harness import PROBLEMS, GridcheckTest, table

VISIBLE = ("WA", "RTE", "TLE")


class PlantedTestsetTest(GridcheckTest):
    def exposes(self, cases, program):
        for case in cases:
            try:
                run = subprocess.run([program], input=case.read_bytes(), capture_output=True, timeout=2)
            except subprocess.TimeoutExpired:
                return True
            if run.returncode != 0 or run.stdout.split() != case.with_suffix(".out").read_bytes().split():
                return True
        return False

    def build(self, problem, name):
        subprocess.run(["gcc", "-O2", "-w", self.program(problem, name), "-o", "program", "-lm"], cwd=self.folder, check=True)
        return self.folder / "program"

    def test_the_test_set_exposes_every_planted_fault(self):
        for problem in PROBLEMS:
            result = self.json("testset", problem, problem, "--format", "oj")
            self.assertEqual([result["missed"][goal] for goal in ("mistakes", "planted", "limits", "time")], [[]] * 4)
            cases = sorted((self.folder / problem).glob("*.in"))
            self.assertFalse(self.exposes(cases, self.build(problem, "plain")))
            for fault in table("faults.tsv"):
                if fault["problem"] == problem and fault["as_program"] in VISIBLE:
                    with self.subTest(problem=problem, name=fault["name"]):
                        self.assertTrue(self.exposes(cases, self.build(problem, fault["name"])))


if __name__ == "__main__":
    unittest.main()
