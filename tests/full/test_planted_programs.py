"""`check` and `testset` against every planted fault, written as a program."""

import subprocess
import unittest

from harness import PLANTED, PROBLEMS, GridcheckTest, table

VISIBLE = ("WA", "RTE", "TLE")


class PlantedProgramsTest(GridcheckTest):
    def test_check_finds_every_planted_fault_as_a_c_program(self):
        for fault in table("faults.tsv"):
            problem, name = fault["problem"], fault["name"]
            if fault["as_program"] == "-":
                continue
            with self.subTest(problem=problem, name=name):
                strict = ["--strict"] if fault["as_program"] == "UB" else []
                result = self.json("check", problem, self.program(problem, name), "--time", 20, "--seed", 1,
                                   "--db", f"{problem}-{name}.db", *strict, status=1)
                self.assertIn(result["verdict"], VISIBLE)

    def test_check_judges_the_programs_in_every_language(self):
        for row in table("programs.tsv"):
            with self.subTest(row["path"]):
                right = row["verdict"] == "AC"
                result = self.json("check", row["problem"], PLANTED / row["path"], "--time", 1 if right else 20,
                                   "--seed", 1, status=0 if right else 1)
                self.assertIn(result["verdict"], ["AC"] if right else VISIBLE)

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
