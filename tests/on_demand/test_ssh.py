"""recipes/parallel.sh --hosts, with an ssh server of its own on loopback."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import GridcheckTest, wait_until
from shards import RecipeChecks, free_port


class Ssh(RecipeChecks, GridcheckTest):
    recipe = ("parallel.sh", "--hosts", "1/one,1/two")

    def setUp(self):
        super().setUp()
        top = tempfile.TemporaryDirectory(prefix="gridcheck-ssh-")  # parallel splits its ssh command at spaces
        self.addCleanup(top.cleanup)
        state, port = Path(top.name), free_port()
        self.remote_home = state / "home"
        self.remote_home.mkdir()
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", state / "key"], check=True)
        (state / "known").write_text("* " + (state / "key.pub").read_text())
        (state / "client").write_text(f"""
            HostName 127.0.0.1
            Port {port}
            IdentityFile {state}/key
            UserKnownHostsFile {state}/known
            BatchMode yes""")
        (state / "server").write_text(f"""
            ListenAddress 127.0.0.1:{port}
            HostKey {state}/key
            AuthorizedKeysFile {state}/key.pub
            AuthenticationMethods publickey
            StrictModes no
            PidFile none
            SetEnv HOME={self.remote_home} "TMPDIR={self.tmp}"
            ForceCommand cd && eval "$SSH_ORIGINAL_COMMAND"\n""")
        if os.geteuid() == 0:
            os.makedirs("/run/sshd", exist_ok=True)  # root's sshd needs it; its service would make it
        self.start_daemon("/usr/sbin/sshd", "-D", "-e", "-f", state / "server")
        self.env.update(HOME=str(state), PARALLEL_SSH=f"ssh -F {state}/client")
        probe = ["ssh", "-F", state / "client", "one", "true"]
        wait_until(lambda: subprocess.run(probe, capture_output=True, check=False).returncode == 0, 20)

    def test_headers_beside_the_solver_travel_with_it_and_nothing_stays_on_the_host(self):
        self.solver("castle", "plain", "src/whole.h")
        self.write("src/solver.c", '#include "whole.h"\n')
        self.finish(self.start_recipe(2, "fuzz", "castle", "--solver=./src/solver.c", "--time=1"), 0)
        self.assertEqual([path for path in self.remote_home.rglob("*") if path.is_file()], [])

    def test_a_solver_outside_the_folder_is_refused(self):
        solver = self.folder / self.solver("castle", "plain")
        self.assertIn("relative path", self.finish(self.start_recipe(2, "fuzz", "castle", "--solver", solver), 2))


if __name__ == "__main__":
    unittest.main()
