"""The library, cross-built for aarch64, passes its own suites under qemu."""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
SUITES = SOURCE / "tests" / "solvers"
COMPILER = "aarch64-linux-gnu-gcc"


class Aarch64(unittest.TestCase):
    def succeed(self, *command):
        result = subprocess.run(command, capture_output=True, text=True, timeout=300)
        self.assertEqual(result.returncode, 0, f"{command}\n{result.stdout}{result.stderr}")
        return result.stdout

    def install_library(self, work):
        build, prefix = work / "build", work / "prefix"
        self.succeed("cmake", "-S", SOURCE / "solvers", "-B", build, "-DCMAKE_SYSTEM_NAME=Linux",
                     "-DCMAKE_SYSTEM_PROCESSOR=aarch64", f"-DCMAKE_C_COMPILER={COMPILER}")
        self.succeed("cmake", "--build", build)
        self.succeed("cmake", "--install", build, "--prefix", prefix)
        return prefix

    def build_suite(self, suite, prefix, program):
        self.succeed(COMPILER, "-O2", "-static", "-pthread", f'-DSOURCE_DIR="{SOURCE}"',
                     "-I", SUITES / "stand_in", "-I", SOURCE / "tests", "-I", prefix / "include",
                     suite, SOURCE / "tests" / "support" / "main.c",
                     prefix / "lib" / "libgridcheck.a", "-o", program)

    def test_every_solver_test_passes_under_qemu(self):
        suites = sorted(SUITES.glob("*_test.c"))
        self.assertTrue(suites)
        with tempfile.TemporaryDirectory() as folder:
            prefix = self.install_library(Path(folder))
            for suite in suites:
                with self.subTest(suite.stem):
                    program = Path(folder) / suite.stem
                    self.build_suite(suite, prefix, program)
                    passed = re.findall(r"passed (\w+)", self.succeed("qemu-aarch64", program))
                    written = re.findall(r"START_TEST\((\w+)\)", suite.read_text())
                    self.assertCountEqual(passed, written)


if __name__ == "__main__":
    unittest.main()
