"""Each command and file format gives on Windows what it gives on Linux."""

import os
import pathlib

import numpy

from support import STILL, VIDEO, read, write, write_still
from wine import UnderWine, write_shot


class Pictures(UnderWine):
    def assert_as_on_linux(self, lines, suffix="png"):
        """Each line writes under out/. The driver is the same, so the values must be too."""
        for side, run in (("linux", self.fragsynth), ("windows", self.windows)):
            os.mkdir("out")
            for line in lines:
                run(*line.split())
            os.rename("out", side)
        names = [sorted(path.relative_to(side) for path in pathlib.Path(side).rglob("*.*"))
                 for side in ("linux", "windows")]
        self.assertEqual(*names)
        self.assertGreaterEqual(len(names[0]), len(lines))
        for name in names[0]:
            if name.suffix == ".png":
                numpy.testing.assert_array_equal(read("windows" / name), read("linux" / name), name)
            elif name.suffix == f".{suffix}":
                self.assertEqual(("windows" / name).read_bytes(), ("linux" / name).read_bytes())

    def test_the_self_test_passes_in_both_stages(self):
        for stage in ("fragment", "compute"):
            self.assertEqual(self.windows("selftest", "-stage", stage).stdout.count(" pass "), 6)

    def test_stills(self):
        write_still()
        hole = numpy.zeros((48, 56), numpy.uint8)
        hole[16:28, 20:32] = 255
        write("hole.png", hole)
        self.assert_as_on_linux([
            " ".join(STILL) + " -output out/still.png",
            "inpaint style.png -mask hole.png -output out/inpaint.png",
            "texture style.png -size 64x40 -output out/texture.png",
            "upscale target.png -example style.png -factor 2 -output out/upscale.png",
            "filter style.png -blur 2 -output out/filter.png",
            "flow source.png style.png -output out/flow.flo"], "flo")

    def test_clips(self):
        write_shot(5, (0, 4))
        blot = numpy.zeros((32, 48), numpy.uint8)
        blot[10:20, 18:30] = 255
        write("blot.png", blot)
        write("edit.png", read("frames/02.png") | blot[..., None])
        self.assert_as_on_linux([
            " ".join(VIDEO[:-1]) + " out/video",
            "video -frames frames -key 2 edit.png -over -output out/retouch",
            "roto -frames frames -key 2 blot.png -output out/roto",
            "remove -frames frames -key 2 blot.png -output out/remove",
            "deflicker -frames frames -styled frames -output out/deflicker",
            "keys -frames frames -count 2 -output out/keys"])
