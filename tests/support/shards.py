"""What must hold for every recipe that runs shards, whatever its scheduler."""

import os
import signal
import socket
import subprocess
from pathlib import Path

from harness import GRIDCHECK, ROOT, wait_until


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class RecipeChecks:
    """Mixed into a GridcheckTest. `recipe` is the script's name and the options before SHARDS."""

    recipe = ()

    def start_daemon(self, *command):
        """Starts a server that stays in the foreground, and stops it at the end of the test."""
        with open(self.tmp / "daemons.log", "a", encoding="utf-8") as log:
            daemon = subprocess.Popen(command, env=self.env, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        self.addCleanup(daemon.wait, 60)
        self.addCleanup(daemon.terminate)

    def start_recipe(self, *arguments):
        process = subprocess.Popen(
            [ROOT / "recipes" / self.recipe[0], *self.recipe[1:], *map(str, arguments)],
            cwd=self.folder, env={**self.env, "GRIDCHECK": str(GRIDCHECK)}, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8", start_new_session=True)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(lambda: process.poll() is None and os.killpg(process.pid, signal.SIGKILL))
        return process

    def finish(self, process, status):
        out, err = process.communicate(timeout=300)
        self.assertEqual(process.returncode, status, out + err)
        return out + err

    def shard_process(self, shard):
        """Waits until this test's shard, such as "2/3", has a database; returns its process."""
        found = []

        def has_begun():
            for pid in self.survivors():
                try:
                    words = Path(f"/proc/{pid}/cmdline").read_text().split("\0")
                    parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[1]
                    if (shard in words and "shard.sh" in Path(f"/proc/{parent}/cmdline").read_text()
                            and Path(f"/proc/{pid}/cwd", words[words.index("--db") + 1]).stat().st_size):
                        found.append((pid, int(parent)))
                except OSError:
                    pass
            return found

        wait_until(has_begun, 120)
        return found[0]

    def finished_shards(self):
        rows = self.query("SELECT DISTINCT shard FROM campaigns WHERE shard IS NOT NULL AND outcome <> 'running'")
        return {shard for shard, in rows}

    def test_a_fault_found_by_several_shards_is_one_finding_although_a_shard_dies(self):
        solver = self.solver("castle", "tie-rightmost", "my solver's $1.c")
        process = self.start_recipe(3, "fuzz", "--solver", solver, "castle", "--engine=random", "--time", 2)
        gridcheck, _ = self.shard_process("2/3")
        os.kill(gridcheck, signal.SIGKILL)
        output = self.finish(process, 1)
        self.assertIn("2 of 3 shards found the solver wrong. Shards that did not finish: 2 ", output)
        self.assertEqual(output.count("Wrong answer from"), 1, output)
        self.assertEqual(self.query("SELECT candidate, status FROM finding_groups"), [(solver, "open")])
        self.assertEqual(self.finished_shards(), {"1/3", "3/3"})

    def test_a_shard_that_dies_without_a_word_is_no_pass_until_it_is_run_again(self):
        process = self.start_recipe(2, "fuzz", "castle", "--engine", "random", "--time", 2)
        for pid in reversed(self.shard_process("1/2")):
            os.kill(pid, signal.SIGKILL)
        output = self.finish(process, 3)
        self.assertIn("shard 1 died", output)
        self.assertIn("shard 2: Passed", output)
        self.assertEqual(self.finished_shards(), {"2/2"})

        files, = (self.folder / ".gridcheck" / "shards").iterdir()
        for command in ([files / "shard.sh", "1"], [files / "gather.sh"]):
            subprocess.run(command, cwd=self.folder, env=self.env, check=True, capture_output=True)
        self.assertEqual(self.finished_shards(), {"1/2", "2/2"})

    def test_verify_passes_a_right_solver_in_shards_with_one_seed(self):
        self.db = self.folder / "all shards.db"
        output = self.finish(self.start_recipe(2, "verify", "castle", "--time", 2, "--db", self.db), 0)
        self.assertIn("Passed: all 2 shards", output)
        rows = self.query("SELECT shard, seed FROM campaigns WHERE engine = 'exhaustive' AND compared > 0")
        self.assertEqual(sorted(rows), [("1/2", rows[0][1]), ("2/2", rows[0][1])])
