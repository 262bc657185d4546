"""recipes/slurm.sh, with a controller and two nodes of its own on loopback."""

import getpass
import os
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import GridcheckTest, wait_until
from shards import RecipeChecks, free_port

NODES = ("one", "two")


class Slurm(RecipeChecks, GridcheckTest):
    recipe = ("slurm.sh",)

    def setUp(self):
        super().setUp()
        top = tempfile.TemporaryDirectory(prefix="gridcheck-slurm-")  # Slurm's paths take no spaces
        self.addCleanup(top.cleanup)
        state = Path(top.name)
        state.chmod(0o755)  # as munged demands of its socket's folder
        for node in NODES:
            (state / node).mkdir()
        (state / "slurm.conf").write_text(Path(__file__).with_name("slurm.conf.in").read_text().format(
            state=state, user=getpass.getuser(), host=socket.gethostname().split(".")[0],
            ports=[free_port() for _ in range(3)]))
        self.env = {k: v for k, v in self.env.items() if not k.startswith(("SLURM_", "SBATCH_"))}
        self.env["SLURM_CONF"] = str(state / "slurm.conf")

        (state / "munge.key").touch(0o600)
        (state / "munge.key").write_bytes(os.urandom(128))
        self.start_daemon("/usr/sbin/munged", "--foreground", f"--socket={state}/munge.socket",
                          *(f"--{kind}-file={state}/munge.{kind}" for kind in ("key", "pid", "seed")))
        wait_until((state / "munge.socket").exists)
        self.start_daemon("/usr/sbin/slurmctld", "-D")
        for node in NODES:
            self.start_daemon("/usr/sbin/slurmd", "-D", "-N", node)
        wait_until(lambda: self.slurm("sinfo", "--noheader", "--Node", "--format=%t") == ["idle", "idle"])
        self.addCleanup(self.cancel_jobs)

    def slurm(self, *command):
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=False).stdout.split()

    def cancel_jobs(self):
        self.slurm("scancel", "--partition=test")
        wait_until(lambda: not self.slurm("squeue", "--noheader"))

    def test_both_nodes_work_and_a_cancelled_shard_is_reported_after_detaching(self):
        self.recipe = ("slurm.sh", "--detach")
        self.finish(self.start_recipe(3, "fuzz", "castle", "--engine=random", "--time=5"), 0)
        array = self.slurm("squeue", "--noheader", "--name=gridcheck", "--format=%F")[0]
        self.slurm("scancel", f"{array}_3")
        wait_until(lambda: not self.slurm("squeue", "--noheader"), 120)
        files, = (self.folder / ".gridcheck" / "shards").iterdir()
        self.assertIn("shard 3 died or never ran", (files / "result").read_text())
        self.assertEqual((files / "status").read_text(), "3\n")
        self.assertEqual(self.finished_shards(), {"1/3", "2/3"})
        used = self.slurm("squeue", "--noheader", "--states=completed", "--name=gridcheck", "--format=%N")
        self.assertEqual(set(used), set(NODES))


if __name__ == "__main__":
    unittest.main()
