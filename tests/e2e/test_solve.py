"""gridcheck solve. The reader's forms and refusals are in problems/reader_test.c."""

import unittest

from harness import PROBLEMS, SHIPPED, GridcheckTest

CASTLE = "3 4 1\n0 0 0 0\n0 0 0 0\n0 1 1 1\n"


class Solve(GridcheckTest):
    def test_both_solvers_print_the_answer_alone(self):
        for problem in PROBLEMS:
            cases = sorted((SHIPPED / problem / "examples").glob("*.in"))
            self.assertTrue(cases)
            for case in cases:
                for flags in ([], ["--oracle"]):
                    done = self.gridcheck("solve", problem, case, *flags)
                    self.assertEqual((done.stdout, done.stderr), (case.with_suffix(".ans").read_text(), ""))

    def test_no_file_or_a_dash_is_stdin(self):
        for words in ([], ["-"]):
            self.assertEqual(self.gridcheck("solve", "castle", *words, stdin=CASTLE).stdout, "3\n")

    def test_json_names_the_placement_and_the_solver(self):
        fast = self.json("solve", "castle", stdin=CASTLE, env={"GRIDCHECK_CPU": "portable"})
        self.assertRegex(fast["id"], "^[0-9a-f]{8}$")
        self.assertEqual(fast, {"problem": "castle", "id": fast["id"], "answer": 3,
                                "placement": "2 3 4", "solver": "portable"})
        slow = self.json("solve", "castle", "--oracle", stdin=CASTLE.replace(" ", ","))
        self.assertEqual(slow, {**fast, "solver": "oracle"})

    def test_what_was_skipped_goes_to_stderr(self):
        self.write("a.txt", f"예제 입력 1\n{CASTLE}예제 출력 1\n9\n".encode("cp949"))
        done = self.gridcheck("solve", "castle", "a.txt")
        self.assertEqual(done.stdout, "3\n")
        self.assertEqual(done.stderr.splitlines(), [
            "a.txt:1: skipped the title '예제 입력 1'",
            "a.txt:6: skipped the text '예제 출력 1'",
            "a.txt:7: skipped the answer '9'"])

    def test_a_title_cannot_act_on_the_terminal(self):
        done = self.gridcheck("solve", "castle", stdin="\x1b[2Jtitle\n" + CASTLE)
        self.assertIn("\\x1b[2Jtitle", done.stderr)

    def test_bad_input_gets_no_answer(self):
        done = self.gridcheck("solve", "garden", stdin=CASTLE, status=2)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, r"stdin:1: .*did you mean castle\?")

    def test_a_folder_or_a_missing_file_is_named(self):
        self.write("cases/a.in", CASTLE)
        self.assertRegex(self.gridcheck("solve", "castle", "cases", status=2).stderr, "cases: .*folder")
        self.assertRegex(self.gridcheck("solve", "castle", "b.in", status=2).stderr, "b.in: .*No such file")

    def test_a_stream_is_refused_past_the_limit_without_waiting_for_its_end(self):
        process = self.start("solve", "castle")
        process.stdin.write(" " * (2**20 + 1))
        process.stdin.flush()
        self.assertEqual(process.wait(60), 2)
        self.assertIn("over 1 MB", process.stderr.read())


if __name__ == "__main__":
    unittest.main()
