"""Campaigns that are killed at random moments, or that have to kill a solver."""

import random
import signal
import time
import unittest

from databases import DatabaseTest
from harness import wait_until


class KilledCampaignsTest(DatabaseTest):
    def test_kills_lose_nothing_and_leave_no_engine(self):
        chance = random.Random(1)
        solver = self.solver("castle", "crash-and-wrong")
        self.json("fuzz", "castle", "--solver", solver, "--engine", "random", "--stop-on-finding", status=1)
        for kill in range(60):
            before = self.stored_inputs()
            [(campaigns,)] = self.query("SELECT count(*) FROM campaigns")
            faulty = ("--solver", solver) if kill % 3 == 0 else ()
            process = self.start("fuzz", "castle", "--jobs", 3, "--time", 100, *faulty)
            wait_until(lambda: self.query("SELECT count(*) FROM campaigns") > [(campaigns,)])
            time.sleep(chance.uniform(0, 0.7))
            process.kill()
            process.wait()
            wait_until(lambda: not self.survivors(), 20)
            self.assertLessEqual(before, self.stored_inputs())
            self.assertEqual(self.query("PRAGMA integrity_check"), [("ok",)])

    def test_a_hang_that_needs_many_calls_is_a_finding(self):
        solver = self.wrapper("static int calls; if (++calls > 100) pause(); return right(c);")
        [finding] = self.json("fuzz", "castle", "--solver", solver, "--engine", "random", "--stop-on-finding", status=1)["findings"]
        self.assertEqual(finding["kind"], "timeout")

    def test_the_next_run_picks_up_what_an_engine_had_saved(self):
        self.wrapper(f'return right(c) + (c->range == 7 && access("{self.folder}/broken", F_OK) == 0);')
        process = self.start("fuzz", "castle", "--solver", "solver.c", "--engine", "afl", "--jobs", 1, "--time", 100)
        shifts = self.folder / ".gridcheck" / "shifts"
        wait_until(lambda: list(shifts.glob("*/afl/default/fuzzer_stats")))
        # Stopped, gridcheck cannot store the crash that its engine then saves.
        process.send_signal(signal.SIGSTOP)
        self.write("broken", "")
        wait_until(lambda: list(shifts.glob("*/afl/default/crashes/id*")))
        process.kill()
        wait_until(lambda: process.poll() is not None and not self.survivors())
        self.assertEqual(self.stored_inputs(), set())
        result = self.json("fuzz", "castle", "--solver", "solver.c", "--engine", "random", "--stop-on-finding", status=1)
        self.assertEqual((len(result["findings"]), result["compared"]), (1, 0))
        self.assertEqual(list(shifts.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
