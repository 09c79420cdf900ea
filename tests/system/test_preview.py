"""-preview, worked by keyboard on an X server of our own."""

import os
import pathlib
import signal
import subprocess
import time

from support import (PATIENCE_SECONDS, PROGRAM, STILL, VIDEO, OnDisplay, read, write_still,
                     write_video)

SLOW = "-pyramidlevels 1 -searchvoteiters 1000 -patchmatchiters 100 -stopthreshold 0".split()


class PreviewTest(OnDisplay):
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
