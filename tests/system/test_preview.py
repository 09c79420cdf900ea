"""-preview, worked by keyboard on an X server of our own."""

import os
import pathlib
import re
import signal
import subprocess
import time
import unittest

import numpy
from PIL import ImageGrab

from support import PROGRAM, STILL, VIDEO, InFolder, read, write_still, write_video

PATIENCE_SECONDS = 60
SLOW = "-pyramidlevels 1 -searchvoteiters 1000 -patchmatchiters 100 -stopthreshold 0".split()


class PreviewTest(InFolder):
    @classmethod
    def setUpClass(cls):
        server = cls.enterClassContext(subprocess.Popen(
            "Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 800x840x24".split(),
            stdout=subprocess.PIPE, text=True))
        cls.addClassCleanup(server.terminate)
        cls.display = ":" + server.stdout.readline().strip()
        cls.environment = {**os.environ, "DISPLAY": cls.display}

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *words], env=self.environment, text=True,
                              capture_output=True, check=False).stdout.strip()

    def await_title(self, pattern):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            title = self.xdotool("search", "--name", "^fragsynth: ", "getwindowname")
            if match := re.search(pattern, title):
                return match
            time.sleep(0.02)
        return self.fail(f"the title is {title!r}, not {pattern!r}")

    def press(self, key, pattern):
        self.xdotool("mousemove", "300", "300", "key", key)
        return self.await_title(pattern)

    def await_picture(self, expected):
        """The 64x48 picture is shown twelve times as large, in the middle of the window."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            screen = numpy.asarray(ImageGrab.grab(xdisplay=self.display))
            if numpy.array_equal(screen[96 + 6:672:12, 6:768:12, :3], expected):
                return
            time.sleep(0.05)
        self.fail("the window shows another picture")

    def test_keys_pause_switch_step_and_cancel(self):
        write_still()
        job = self.enterContext(subprocess.Popen(
            [PROGRAM, *STILL, *SLOW, "-output", "out.png", "-preview"], env=self.environment))
        self.addCleanup(job.kill)
        self.await_title("result, level 0, round")
        self.press("space", "paused")
        self.press("g", "guide.*paused")
        self.await_picture(read("target.png"))
        self.press("f", "field")
        self.press("e", "error")
        self.press("Tab", "usage")
        paused_at = int(self.press("r", r"result.* round (\d+)")[1])
        stepped_to = int(self.press("s", rf"round (?!{paused_at} )(\d+) .paused")[1])
        self.press("s", rf"round {stepped_to + 1} .paused")
        time.sleep(0.3)
        self.await_title(rf"round {stepped_to + 1} .paused")
        self.press("space", r"round \d+$")
        self.xdotool("key", "Escape")
        self.assertEqual(job.wait(PATIENCE_SECONDS), -signal.SIGINT)
        self.assertFalse(os.path.exists("out.png"))

    def test_the_bytes_of_a_still_do_not_change(self):
        write_still()
        self.fragsynth(*STILL, "-output", "plain.png")
        # freeglut and Mesa's GLX leak when they make a core context.
        for context, sanitizer in (("egl", {}), ("glut", {"LSAN_OPTIONS": "detect_leaks=0"})):
            self.fragsynth(*STILL, "-output", f"{context}.png", "-preview", "-context", context,
                           DISPLAY=self.display, **sanitizer)
            self.assertEqual(pathlib.Path(f"{context}.png").read_bytes(),
                             pathlib.Path("plain.png").read_bytes())

    def test_the_bytes_of_a_video_do_not_change(self):
        write_video()
        self.fragsynth(*VIDEO)
        plain = pathlib.Path("painted").rename("plain")
        self.fragsynth(*VIDEO, "-preview", DISPLAY=self.display)
        frames = list(plain.glob("*.png"))
        self.assertEqual(len(frames), 3)
        for frame in frames:
            self.assertEqual(pathlib.Path("painted", frame.name).read_bytes(), frame.read_bytes())

    def test_with_no_display_it_says_so(self):
        write_still()
        done = self.fragsynth(*STILL, "-output", "out.png", "-preview", status=1, DISPLAY="")
        self.assertRegex(done.stderr, "-preview.*no display")


if __name__ == "__main__":
    unittest.main()
