"""100,000 cases, whose text alone is more than the memory that a command may have."""

import ctypes
import ctypes.util
import json
import re
import resource
import sqlite3
import time
import unittest
from contextlib import closing
from pathlib import Path

from databases import DatabaseTest, limited

COUNT = 100_000
MEMORY = limited(resource.RLIMIT_DATA, 90_000_000)  # leaves 10 MB for code and stack
SIDE = 24
LAKE = " ".join("0" * SIDE) + "\n"
WALLED_SITES = f"{SIDE} {SIDE} 1 1\n2 0 2{LAKE[5:]}" + LAKE * (SIDE - 2)


class Hash(ctypes.Structure):
    _fields_ = [("low", ctypes.c_uint64), ("high", ctypes.c_uint64)]


def garden_rows(count):
    """Rows of the table of cases. No flower grows in any."""
    xxh3 = ctypes.CDLL(ctypes.util.find_library("xxhash")).XXH3_128bits
    xxh3.restype, xxh3.argtypes = Hash, (ctypes.c_char_p, ctypes.c_size_t)
    for number in range(count):
        text = WALLED_SITES + " ".join(f"{number:0{SIDE}b}") + "\n"
        key = f"garden\n{text}".encode()
        digest = xxh3(key, len(key))
        yield f"{digest.high:016x}{digest.low:016x}", "garden", 0, text


class Scale(DatabaseTest):
    def test_merge_list_and_replay_take_every_case_in_bounded_memory(self):
        source = self.restore(self.folder / "source")
        with closing(sqlite3.connect(source)) as connection, connection:
            connection.executemany("INSERT INTO cases VALUES (?, ?, ?, ?)", garden_rows(COUNT))
        ids = [short for short, in self.query("SELECT substr(id, 1, 8) FROM cases ORDER BY id", source)]

        result = self.json("corpus", "merge", source, source, **MEMORY)
        self.assertEqual((result["cases"], result["groups"]), (COUNT + 3, 3))
        self.assertTrue([case["id"] for case in self.json("corpus", "list", **MEMORY)["cases"]] == ids)
        lines = self.gridcheck("corpus", "list", **MEMORY).stdout.splitlines()
        self.assertTrue([line[:8] for line in lines[1:len(ids) + 1]] == ids)

        # Sanitizers cannot start under a limit on data, so watch this one instead.
        replay = self.start("replay", "garden", "--json", env={"GRIDCHECK_CPU": "portable"})
        peak = 0
        while replay.poll() is None:
            peak = max([peak, *map(int, re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{replay.pid}/status").read_text()))])
            time.sleep(0.05)
        self.assertGreater(json.load(replay.stdout)["compared"], COUNT)
        self.assertTrue(0 < peak < 100_000, peak)


if __name__ == "__main__":
    unittest.main()
