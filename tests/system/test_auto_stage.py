"""What -stage auto picks on a data-centre GPU, whose name Mesa can be told to give."""

import pathlib
import unittest

from support import STILL, VIDEO, InFolder, write_still, write_video

HOPPER = {"force_gl_renderer": "NVIDIA H200", "FRAGSYNTH_STAGE": "", "FRAGSYNTH_CACHE": ""}
COMPUTE, FRAGMENT = {".comp"}, {".vert", ".frag"}


class AutoStage(InFolder):
    def setUp(self):
        super().setUp()
        write_still()
        write_video()

    def stages_built(self, folder, *words):
        pathlib.Path(folder).mkdir()
        self.fragsynth(*words, FRAGSYNTH_SAVE_SHADERS=folder, **HOPPER)
        return {path.suffix for path in pathlib.Path(folder).glob("synth-propagate-*")}

    def test_stills_take_compute_and_clips_fragment(self):
        self.assertEqual(self.stages_built("still", *STILL), COMPUTE)
        self.assertEqual(self.stages_built("clip", *VIDEO), FRAGMENT)
        self.assertEqual(self.stages_built("asked", *VIDEO, "-stage", "compute"), COMPUTE)

    def test_one_session_changes_between_them(self):
        still, video = " ".join(STILL), " ".join(VIDEO)
        pathlib.Path("jobs.txt").write_text(
            f"{still} -output before.png\n{video}/mixed\n{still} -output after.png\n")
        self.assertEqual(self.stages_built("both", "batch", "jobs.txt"), COMPUTE | FRAGMENT)
        self.fragsynth(*f"{video}/alone".split(), **HOPPER)
        for pair in (("before.png", "after.png"), ("painted/mixed/2.png", "painted/alone/2.png")):
            self.assertEqual(*(pathlib.Path(name).read_bytes() for name in pair), pair)


if __name__ == "__main__":
    unittest.main()
