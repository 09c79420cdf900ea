"""Video finds its subject in the frames after a key, so results depend on frames beyond them."""

import glob
import os
import pathlib

import numpy
from movies import ffmpeg
from support import InFolder, blobs, read, write

LOOK_AHEAD = 6
COUNT, KEY = 17, 8


def write_shot():
    """An inked disc that keeps still near the key, so that only the farthest frames show it."""
    y, x = numpy.mgrid[:96, :128]
    for number in range(COUNT):
        shift = 2 * max(abs(number - KEY) - 2, 0)
        apart = numpy.hypot(x - 56 - shift, y - 48)[..., None] - 22
        disc = numpy.roll(blobs(128, 96, 2), shift, axis=1) // 2
        frame = numpy.where(apart < 0, disc, 128 + blobs(128, 96, 1) // 2)
        write(f"shot/{number:02}.png", frame)
        if number == KEY:
            write(f"keys/{number}.png", numpy.where(abs(apart) < 1.5, 0, 255 - frame // 2))


def contents(folder):
    return {path.name: path.read_bytes() for path in pathlib.Path(folder).iterdir()}


class LookAhead(InFolder):
    def setUp(self):
        super().setUp()
        write_shot()

    def video(self, *words, frames="shot"):
        return self.fragsynth("video", "-frames", frames, "-keys", "keys", *words)

    def test_a_short_range_gives_the_bytes_of_a_whole_run(self):
        ffmpeg("-i shot/%02d.png -c:v ffv1 -pix_fmt bgr0 shot.mkv")
        for frames in ("shot", "shot.mkv"):
            whole, part = f"whole-{frames}/", f"part-{frames}/"
            self.video("-output", whole, frames=frames)
            self.video("-output", part, "-range", f"{KEY - 2}-{KEY + 2}", "-dump", "dump",
                       frames=frames)
            self.assertEqual(len(contents(part)), 5)
            self.assertLessEqual(contents(part).items(), contents(whole).items())
        subject = read(*glob.glob(f"dump/frame*{KEY + 1}-subject.png"))
        self.assertEqual((subject[48, 56].max(), subject[8, 8].min()), (255, 0))

    def test_a_range_may_end_with_the_footage(self):
        for number in range(KEY + 4, COUNT):
            os.remove(f"shot/{number:02}.png")
        self.video("-output", "whole")
        self.video("-output", "part", "-range", f"{KEY + 1}-{KEY + 1}")
        self.assertEqual(len(contents("part")), 1)
        self.assertLessEqual(contents("part").items(), contents("whole").items())

    def test_resume_redoes_what_looked_at_a_changed_frame(self):
        def redone(changed):
            before = {path: os.stat(path).st_mtime_ns for path in glob.glob("out/*.png")}
            write(f"shot/{changed:02}.png", read(f"shot/{changed:02}.png") ^ 1)
            self.video("-output", "out", "-resume")
            return sorted(int(path[4:6]) for path in before
                          if os.stat(path).st_mtime_ns != before[path])

        self.video("-output", "out")
        beyond = KEY + LOOK_AHEAD + 1
        self.assertEqual(redone(beyond), list(range(beyond, COUNT)))
        self.assertEqual(redone(KEY + LOOK_AHEAD), list(range(KEY + 1, COUNT)))
        self.assertEqual(redone(KEY - LOOK_AHEAD), list(range(KEY)))
