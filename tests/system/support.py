"""What the system tests share."""

import ctypes
import glob
import os
import pathlib
import re
import signal
import subprocess
import tempfile
import time
import unittest

import numpy
from PIL import Image, ImageGrab

PROGRAM = os.path.join(os.environ["BUILD"], "fragsynth")
IS_SANITIZED = re.search(rb"__[at]san_init", pathlib.Path(PROGRAM).read_bytes()) is not None
PATIENCE_SECONDS = 60
STILL = "-style style.png -guide source.png target.png".split()
VIDEO = "video -frames frames -keys keys -output painted".split()


def read(path):
    with Image.open(path) as image:
        return numpy.asarray(image)


def write(path, pixels):
    pathlib.Path(path).parent.mkdir(exist_ok=True)
    Image.fromarray(pixels).save(path)


def noise(*shape, seed=0):
    return numpy.random.default_rng(seed).integers(0, 256, shape, numpy.uint8)


def blobs(width, height, seed):
    coarse = Image.fromarray(noise(height // 8, width // 8, 3, seed=seed))
    return numpy.asarray(coarse.resize((width, height), Image.BICUBIC))


def write_still():
    write("source.png", blobs(56, 48, 1))
    write("style.png", 255 - blobs(56, 48, 1))
    write("target.png", blobs(64, 48, 2))


def write_video():
    scene = blobs(64, 32, 3)
    for frame in range(3):
        write(f"frames/{frame}.png", scene[:, 2 * frame:2 * frame + 48])
    for frame in (0, 2):
        write(f"keys/{frame}.png", 255 - read(f"frames/{frame}.png"))


def pause_once_there_is(process, *patterns):
    """Leaves it stopped when each pattern matches a file. Until then it runs only in short spells,
    so that it cannot finish unseen."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    process.send_signal(signal.SIGSTOP)
    while not all(map(glob.glob, patterns)):
        assert process.poll() is None, f"it ended before it made {patterns}"
        assert time.monotonic() < deadline, f"it did not make {patterns} in time"
        process.send_signal(signal.SIGCONT)
        time.sleep(0.002)
        process.send_signal(signal.SIGSTOP)


def send_signal(process, number):
    """ThreadSanitizer puts off a handler until the thread that took the signal next calls the C
    library, which an idle one never does. So a sanitized program gets it in its main thread."""
    if IS_SANITIZED:
        assert ctypes.CDLL(None).tgkill(process.pid, process.pid, int(number)) == 0
    else:
        process.send_signal(number)


class InFolder(unittest.TestCase):
    """Each test works in a fresh folder."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def fragsynth(self, *words, status=0, **environment):
        done = subprocess.run([PROGRAM, *words], env={**os.environ, **environment}, text=True,
                              capture_output=True, timeout=120, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return done


class OnDisplay(InFolder):
    """With an X server of our own."""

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
