"""recipes/parallel.sh, with GNU parallel and local workers."""

import os
import signal
import unittest

from harness import PLANTED, GridcheckTest
from shards import RecipeChecks


class Parallel(RecipeChecks, GridcheckTest):
    recipe = ("parallel.sh",)

    def setUp(self):
        super().setUp()
        self.env["HOME"] = str(self.tmp)  # parallel keeps files there

    def test_a_wrong_call_exits_with_2_and_names_the_cause(self):
        for arguments, cause in (((0, "fuzz"), "Usage"), ((2, "solve"), "Usage"),
                                 ((2, "fuzz", "--colour"), "--colour"),
                                 ((2, "fuzz", "--shard=1/2"), "--shard"),
                                 ((2, "fuzz", "chess"), "chess"),
                                 ((2, "fuzz", "--time", "soon"), "soon")):
            with self.subTest(arguments):
                self.assertIn(cause, self.finish(self.start_recipe(*arguments), 2))

    def test_a_stored_case_fails_the_solver_although_no_shard_meets_it(self):
        self.gridcheck("corpus", "add", "castle", self.write("rare.in", "15 15 7\n" + "1 0 1 " * 75))
        right = (PLANTED / "castle" / "correct" / "plain.c").read_text()
        self.write("rare.c", f"""
#include <gridcheck/castle.h>
#define gc_castle_solve right_answer
{right}
#undef gc_castle_solve
int gc_castle_solve(const gc_castle_case *c) {{
  int same = c->rows == 15 && c->cols == 15 && c->range == 7;
  for (int i = 0; same && i < 225; i++)
    same = c->cells[i / 15][i % 15] == (i % 3 != 1);
  return right_answer(c) + same;
}}""")
        process = self.start_recipe(1, "fuzz", "castle", "--solver=rare.c", "--engine=random", "--time=0.5")
        self.assertIn("wrong on a known case", self.finish(process, 1))

    def test_ctrl_c_keeps_what_the_shards_have_done(self):
        process = self.start_recipe(1, "fuzz", "castle", "--engine=random", "--time=200")
        self.shard_process("1/1")
        os.killpg(process.pid, signal.SIGINT)
        self.assertIn("No result", self.finish(process, 130))
        self.assertEqual(self.query("SELECT DISTINCT outcome FROM campaigns WHERE engine = 'random'"),
                         [("interrupted",)])
        self.assertEqual(self.survivors(), [])


if __name__ == "__main__":
    unittest.main()
