"""-preview and -watch."""

import os
import pathlib

import numpy
from PIL import ImageGrab

from support import PATIENCE_SECONDS, STILL, VIDEO, OnDisplay, read, write, write_still, write_video
from wine import STOPPED, UnderWine, wait_for

SLOW = "-pyramidlevels 1 -searchvoteiters 1000 -patchmatchiters 100 -stopthreshold 0".split()


class Preview(UnderWine, OnDisplay):
    @classmethod
    def setUpClass(cls):
        """Wine is bound to the display that it started on."""
        cls.display, cls.environment = os.environ["DISPLAY"], os.environ

    def type(self, key):
        self.xdotool("search", "--name", "^fragsynth: ", "windowfocus", "--sync", "key", key)

    def shows(self, expected):
        """The 64x48 picture is shown twelve times as large, in the middle of the window."""
        place = self.xdotool("search", "--name", "^fragsynth: ", "getwindowgeometry", "--shell")
        x, y = (int(dict(line.split("=") for line in place.split())[axis]) for axis in "XY")
        screen = numpy.asarray(ImageGrab.grab(xdisplay=self.display))[y:, x:]
        return numpy.array_equal(screen[96 + 6:672:12, 6:768:12, :3], expected)

    def test_keys_pause_switch_and_cancel(self):
        write_still()
        with self.started(*STILL, *SLOW, "-preview") as job:
            self.await_title("result, level 0, round")
            self.type("space")
            self.await_title("paused")
            self.type("g")
            wait_for(lambda: self.shows(read("target.png")))
            self.type("Escape")
            self.assertEqual(job.wait(PATIENCE_SECONDS), STOPPED)
        self.assertFalse(os.path.exists("output.png"))

    def test_the_bytes_do_not_change(self):
        write_still()
        self.windows(*STILL)
        for context in ("auto", "glut"):
            self.windows(*STILL, "-output", f"{context}.png", "-preview", "-context", context)
            self.assertEqual(pathlib.Path(f"{context}.png").read_bytes(),
                             pathlib.Path("output.png").read_bytes())

    def test_watch_paints_again_when_a_key_is_saved(self):
        write_video()
        with self.started(*VIDEO, "-watch", "-preview") as job:
            wait_for(lambda: os.path.exists("painted/2.png"))
            key = read("keys/2.png") // 2
            write("keys/2.png", key)
            wait_for(lambda: numpy.array_equal(read("painted/2.png"), key))
            self.await_title("frame")
            self.type("Escape")
            self.assertIn(job.wait(PATIENCE_SECONDS), (0, STOPPED))
