"""-dump, for a still, a batch and a video."""

import os
import pathlib
import re

import numpy
from numpy.testing import assert_array_equal

from support import STILL, VIDEO, InFolder, read, write_still, write_video

VIEWS = ["result", "guide", "field", "error", "usage"]
KEY_VIEWS = "grade linedness softness strokes subject rim".split()
FRAME_VIEWS = """flow occlusion trust gain layers steady-motion stillness
    widened-motion vetted open-levels guide-colour
    guide-edge guide-position guide-temporal guide-mask field error usage wash from-earlier-key
    from-later-key gap cast blend-choice result""".split()


class DumpTest(InFolder):
    def test_a_still_dumps_each_level_and_keeps_its_bytes(self):
        write_still()
        self.fragsynth(*STILL, "-pyramidlevels", "2", "-output", "plain.png")
        self.fragsynth(*STILL, "-pyramidlevels", "2", "-output", "out.png", "-dump", "new/dump")
        self.assertEqual(pathlib.Path("out.png").read_bytes(),
                         pathlib.Path("plain.png").read_bytes())
        os.chdir("new/dump")
        names = [f"level{level}-{view}.png" for level in (0, 1) for view in VIEWS]
        self.assertCountEqual(os.listdir(), [*names, "contact-sheet.png"])
        for name in names:
            self.assertGreater(read(name).std(axis=(0, 1)).max(), 1, name)
        assert_array_equal(read("level0-result.png"), read("../../out.png"))
        self.assertEqual(read("level1-result.png").shape, (24, 32, 3))

        # The tallest thumbnail is the usage, and the first is the coarse result times seven.
        sheet = read("contact-sheet.png")
        self.assertEqual(sheet.shape, (8 + 2 * (14 + 192 + 8), 8 + len(VIEWS) * 232, 3))
        assert_array_equal(sheet[22:190:7, 8:232:7], read("level1-result.png"))

    def test_jobs_of_a_sequence_do_not_overwrite_each_other(self):
        write_video()
        self.fragsynth(*"-style keys/0.png -guide frames/0.png frames/%d.png -range 1-2".split(),
                       *"-output out%d.png -dump dump".split())
        assert_array_equal(read("dump/level0-result.png"), read("out1.png"))
        assert_array_equal(read("dump/level0-result-2.png"), read("out2.png"))

    def test_a_video_dumps_flow_guides_and_blend_choice(self):
        write_video()
        self.fragsynth(*VIDEO, "-dump", "dump")
        names = " ".join(os.listdir("dump"))
        self.assertIn("contact-sheet", names)
        for view in KEY_VIEWS:
            self.assertIn(f"job-{view}.png", names)
        # The second walk's pictures have a number after their name.
        self.assertCountEqual(re.findall(r"frame0001-([a-z-]+)\.png", names), FRAME_VIEWS)
        self.assertNotRegex(names, r"level\d")
        assert_array_equal(read("dump/frame0001-result.png"),
                           read(sorted(pathlib.Path("painted").glob("*.png"))[1]))
        # The two keys lie in opposite directions: one flow is red, the other cyan.
        flows = [read(f"dump/frame0001-flow{sweep}.png").astype(int) for sweep in ("", "-2")]
        redness = [numpy.median(flow[..., 0] - flow[..., 1]) for flow in flows]
        self.assertLess(min(redness), -50)
        self.assertGreater(max(redness), 50)

    def test_a_dump_that_cannot_be_written_fails_but_spares_the_output(self):
        write_still()
        refused = self.fragsynth(*STILL, "-output", "out.png", "-dump", "style.png", status=1)
        self.assertIn("-dump: style.png", refused.stderr)
        os.makedirs("dump/level0-field.png")
        failed = self.fragsynth(*STILL, "-output", "out.png", "-dump", "dump", status=1)
        self.assertIn("level0-field.png", failed.stderr)
        self.assertEqual(read("out.png").shape, (48, 64, 3))
