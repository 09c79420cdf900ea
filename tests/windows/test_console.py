"""Ctrl+C and the progress bar, in a console."""

import fcntl
import glob
import os
import pty
import re
import select
import struct
import termios
import time

from support import PATIENCE_SECONDS, VIDEO, write_still
from wine import FOLDER, STOPPED, TOOLS, UnderWine, contents, drive_path, write_shot

CONTROL_C = b"\x03"


class Console(UnderWine):
    def in_console(self, *words, **options):
        """Wine makes a console of a terminal, and draws it there."""
        self.screen, terminal = pty.openpty()
        self.addCleanup(os.close, self.screen)
        self.addCleanup(os.close, terminal)
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, 120, 0, 0))
        self.shown = b""
        return self.started(
            *words, **options, stdin=terminal, stdout=terminal, stderr=terminal,
            start_new_session=True, preexec_fn=lambda: fcntl.ioctl(2, termios.TIOCSCTTY, 0))

    def text(self):
        spaced = re.sub(rb"\x1b\[\d*C", b" ", self.shown)
        return re.sub(rb"\x1b\[[\d;?]*\w", b"", spaced).decode(errors="replace")

    def watch_until(self, is_time):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_time():
            self.assertLess(time.monotonic(), deadline, self.text())
            if select.select([self.screen], [], [], 0.005)[0]:
                self.shown += os.read(self.screen, 1 << 16)

    def stop(self, job):
        os.write(self.screen, CONTROL_C)
        self.watch_until(lambda: job.poll() is not None)
        self.assertEqual(job.returncode, STOPPED, self.text())

    def test_control_c_leaves_a_run_that_resumes(self):
        write_shot(72, (4, 71))
        self.windows(*VIDEO)
        words = [*VIDEO[:-1], "out", "-resume", "-checkpoint", "3"]
        with self.in_console(*words) as job:
            self.watch_until(lambda: glob.glob("out/12.png"))
            self.stop(job)
        self.assertLess(len(glob.glob("out/*.png")), 72)
        self.assertEqual(glob.glob("out/.*.part"), [])
        self.assertRegex(self.text(), r"\[[#-]{24}\] +\d+% +\d+/72 +frames")
        self.assertIn("going on from a checkpoint", self.windows(*words).stderr)
        self.assertEqual(contents("out"), contents("painted"))

    def test_control_c_ends_a_batch_that_waits_for_lines(self):
        write_still()
        with self.in_console("filter style.png -blur 1 -output a.png\n", "fragsynth batch -",
                             program=TOOLS / "feed.exe",
                             env={**os.environ, "WINEPATH": drive_path(FOLDER)}) as job:
            self.watch_until(lambda: os.path.exists("a.png"))
            self.stop(job)
            self.watch_until(lambda: "1 done" in self.text())

    def test_names_show_as_they_are(self):
        with self.in_console("filter", "Zoë-Жук.png", "-blur", "1", "-output", "a.png"):
            self.watch_until(lambda: "Zoë-Жук.png" in self.text())
