"""The database loses nothing that was acknowledged, and harms no file that it cannot use."""

import os
import random
import re
import resource
import shutil
import signal
import subprocess
import sys
import time
import unittest

from databases import DatabaseTest, castle_case, limited
from harness import GRIDCHECK

PAGE = 4096
NOBODY = 65534

DYING_WRITER = """
import os, sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.executescript(sys.argv[2])
os.kill(os.getpid(), 9)
"""

# With a cache this small, SQLite writes to the file before the commit.
HALF_A_WRITE = "PRAGMA cache_size = 1; BEGIN; CREATE TABLE half AS SELECT randomblob(300000);"


def die_after(script, db):
    subprocess.run([sys.executable, "-c", DYING_WRITER, db, script], check=False)


def acknowledged(output):
    return {castle_case(int(number)) for number in re.findall(r"^(?:added|known) .*/(\d+)\.in$", output, re.M)}


class Writers(DatabaseTest):
    def test_eight_at_once_lose_nothing_even_at_creation(self):
        for attempt in range(10):
            db = self.folder / f"new-{attempt}" / "db"
            # Each waits for its case on stdin, so all reach the missing database together.
            writers = [self.start("corpus", "add", "castle", "-", "--db", db) for _ in range(8)]
            for number, writer in enumerate(writers):
                writer.stdin.write(castle_case(number))
                writer.stdin.close()
            for writer in writers:
                self.assertEqual(writer.wait(), 0, writer.stderr.read())
            self.assertEqual(self.stored_inputs(db), set(map(castle_case, range(8))))

    def test_eight_that_add_and_merge_overlapping_cases_lose_nothing(self):
        commands = []
        for part in range(8):
            self.make_database(f"{part}", range(part * 300, part * 300 + 600))
            commands.append(["merge", f"{part}"] if part % 2 else ["import", "castle", f"{part} cases"])
        for writer in [self.start("corpus", *command) for command in commands]:
            _, errors = writer.communicate()
            self.assertEqual(writer.returncode, 0, errors)
        self.assertEqual(self.stored_inputs(), set(map(castle_case, range(2700))))


class Kills(DatabaseTest):
    def kill_at_random(self, command, promised, together=1):
        """Kills `command` 70 times. `promised` gives the cases that its output acknowledged, and
        cases must arrive `together` at a time."""
        chance = random.Random(7)
        began = time.monotonic()
        output = self.gridcheck(*command).stdout
        span = time.monotonic() - began
        everything = promised(output)
        self.db.unlink()
        kills, owed, partly_done = 0, set(), 0
        while kills < 70:
            process = self.start(*command)
            time.sleep(chance.uniform(0, span))
            process.kill()
            output, errors = process.communicate()
            self.assertIn(process.returncode, (0, -signal.SIGKILL), errors)
            kills += process.returncode != 0
            span *= 1.05 if process.returncode else 0.8  # follows the machine's load
            owed |= promised(output)
            stored = self.stored_inputs()  # first, so that it is gridcheck that recovers
            self.assertEqual(owed - stored, set())
            self.assertEqual(len(stored) % together, 0)
            partly_done += 0 < len(owed) < len(everything)
            if self.db.exists():
                self.assertEqual(self.query("PRAGMA integrity_check"), [("ok",)])
            if stored == everything:
                shutil.rmtree(self.db.parent)
                owed = set()
        self.assertGreater(partly_done, 0)

    def test_adding_keeps_what_it_acknowledged(self):
        # Its output must fit a pipe, or it would wait there instead of working when killed.
        self.write_cases("c", range(600))
        self.kill_at_random(["corpus", "import", "castle", "c"], acknowledged)

    def test_merging_keeps_what_it_acknowledged_and_whole_sources_only(self):
        sources = {f"s{part}": range(part * 100, part * 100 + 100) for part in range(5)}
        for name, numbers in sources.items():
            self.make_database(name, numbers)

        def promised(output):
            return {castle_case(n) for name in re.findall("^merged (s.)$", output, re.M) for n in sources[name]}

        self.kill_at_random(["corpus", "merge", *sources], promised, together=100)

    def test_a_reader_undoes_half_a_write(self):
        db = self.make_database("db", range(50))
        whole = db.read_bytes()
        for command in (["list", "--db", db], ["merge", db]):
            die_after(HALF_A_WRITE, db)
            self.assertNotEqual(db.read_bytes(), whole)
            self.assertIn("50 cases", self.gridcheck("corpus", *command).stdout)
            self.assertEqual(db.read_bytes(), whole)

    def test_an_interrupt_keeps_what_was_read(self):
        files = self.write_cases("cases", range(3000))  # more output than a pipe holds
        process = self.start("corpus", "add", "castle", *files)
        first_line = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        owed = acknowledged(first_line + process.stdout.read())
        self.assertEqual(process.wait(), 130)
        self.assertLessEqual(owed, self.stored_inputs())
        self.assertTrue(0 < len(owed) < len(files))


class NoRoom(DatabaseTest):
    def test_a_full_disk_is_reported_and_keeps_what_was_acknowledged(self):
        self.make_database("source", range(2000))
        for command in (["import", "castle", "source cases"], ["merge", "source"]):
            for room in (0, 2 * PAGE, 30 * PAGE):
                with self.subTest(command=command, room=room):
                    db = f"{command[0]}-{room}.db"
                    result = self.gridcheck("corpus", *command, "--db", db, status=3,
                                            **limited(resource.RLIMIT_FSIZE, room))
                    self.assertRegex(result.stderr, f"{db}: .*File too large")
                    self.assertEqual(self.stored_inputs(db), acknowledged(result.stdout))
                    self.gridcheck("corpus", *command, "--db", db)
                    self.assertEqual(len(self.stored_inputs(db)), 2000)

    def test_a_read_only_database_can_be_read_but_not_written(self):
        user = {}
        if os.geteuid() == 0:  # root may write anywhere
            self.folder.parent.chmod(0o755)
            user = {"user": NOBODY, "executable": shutil.copy(GRIDCHECK, self.tmp)}
        db = self.make_database("locked/db", [1])
        self.make_database("source", [2])
        before = db.read_bytes()
        [case] = self.json("corpus", "list", "--db", db)["cases"]
        for file_mode, folder_mode in ((0o444, 0o777), (0o666, 0o555)):
            db.chmod(file_mode)
            db.parent.chmod(folder_mode)
            self.assertEqual(self.json("corpus", "list", "--db", db, **user)["cases"], [case])
            for command in (["add", "castle", "-"], ["merge", "source"], ["rm", case["id"]]):
                result = self.gridcheck("corpus", *command, "--db", db, stdin=castle_case(3), status=3, **user)
                self.assertRegex(result.stderr, "locked/db: .*readonly")
                self.assertNotRegex(result.stdout, "added|merged|removed")
            self.assertEqual(db.read_bytes(), before)


class Refusals(DatabaseTest):
    def setUp(self):
        super().setUp()
        self.bad = self.folder / "bad" / "file.db"
        self.bad.parent.mkdir()
        self.write_cases("one", [1])

    def assert_refused(self, cause, commands=None):
        def files():
            return {path.name: path.read_bytes() for path in self.bad.parent.iterdir()}

        before = files()
        commands = commands or (["list"], ["show", "0"], ["rm", "0"], ["add", "castle", "one/1.in"],
                                ["import", "castle", "one"], ["export", "castle", "out"], ["merge", self.db])
        for command in [["merge", self.bad]] + [[*words, "--db", self.bad] for words in commands]:
            self.assertRegex(self.gridcheck("corpus", *command, status=3).stderr, f"file.db.*{cause}")
            self.assertTrue(files() == before, command)
        self.assertEqual(self.stored_inputs(), set())

    def test_a_file_of_another_kind(self):
        for content in (b"\n", b"\0", b"notes\n" * 1000, bytes(2 * PAGE)):
            self.bad.write_bytes(content)
            self.assert_refused("not a gridcheck database")

    def test_another_programs_database(self):
        for rest in ("", "PRAGMA application_id = 7; PRAGMA user_version = 1;", HALF_A_WRITE,
                     "PRAGMA journal_mode = WAL; INSERT INTO cases VALUES (1);"):
            with self.subTest(rest):
                shutil.rmtree(self.bad.parent)
                self.bad.parent.mkdir()
                die_after("CREATE TABLE cases (id);" + rest, self.bad)
                self.assert_refused("not a gridcheck database")

    def test_a_newer_format(self):
        self.execute("PRAGMA user_version = 999", self.restore(self.bad))
        self.assert_refused("newer.* 999")

    def test_a_truncated_file(self):
        whole = self.make_database("whole", range(300)).read_bytes()
        for size in (80, 100, PAGE, len(whole) // 2, len(whole) - PAGE, len(whole) - 1):
            with self.subTest(size):
                self.bad.write_bytes(whole[:size])
                self.assert_refused("damaged")

    def test_garbage_in_any_page(self):
        whole = self.make_database("whole", range(300)).read_bytes()
        for start in range(PAGE, len(whole), PAGE):
            with self.subTest(page=start // PAGE):
                self.bad.write_bytes(whole[:start] + random.Random(start).randbytes(PAGE) + whole[start + PAGE:])
                self.assert_refused("damaged", [["add", "castle", "one/1.in"]])

    def test_one_changed_cell(self):
        self.bad.write_bytes(self.restore(self.bad).read_bytes().replace(b"1 0 0 1\n", b"1 0 1 1\n"))
        self.assert_refused("damaged: the text of case")

    def test_a_missing_row(self):
        self.execute("DELETE FROM versions", self.restore(self.bad))
        self.assert_refused("damaged: .*versions")

    def test_a_missing_table(self):
        self.execute("DROP TABLE progress", self.restore(self.bad))
        self.assert_refused("no such table")


if __name__ == "__main__":
    unittest.main()
