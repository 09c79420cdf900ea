"""No result depends on what a texture held before: FRAGSYNTH_POISON must change nothing."""

import pathlib
import shutil

import numpy

from shots import STAGES
from support import STILL, VIDEO, InFolder, read, write, write_still, write_video

CLIP = "-frames frames -output painted"
PICTURE = "-output painted/out.png"
JOBS = f"""
{" ".join(STILL)} {PICTURE}
{" ".join(STILL)} -vote weighted -extrapass3x3 -output painted/weighted.png
inpaint frames/0.png -mask masks/0.png -output painted/inpaint.png
texture style.png -size 40x40 -tile -output painted/texture.png
flow frames/0.png frames/1.png -output painted/motion.flo
{" ".join(VIDEO)}/video
{" ".join(VIDEO)}/masked -masks masks -relight 1 -pass stmap painted/maps -pass trust painted/trust
video {CLIP}/over -key 0 edit.png -over
roto {CLIP}/roto -key 0 masks/0.png -key 2 masks/2.png
remove {CLIP}/remove -masks masks
deflicker {CLIP}/deflicker -styled frames
"""


class Poison(InFolder):
    def results(self, stage, poison):
        shutil.rmtree("painted", ignore_errors=True)
        pathlib.Path("painted").mkdir()
        self.fragsynth("batch", "jobs.txt", "-stage", stage, FRAGSYNTH_POISON=poison)
        return {str(path): path.read_bytes() for path in pathlib.Path("painted").rglob("*.*")}

    def test_every_command_gives_the_same_bytes(self):
        write_still()
        write_video()
        for number in range(3):
            mask = numpy.zeros((32, 48), numpy.uint8)
            mask[10:22, 18 - 2 * number:30 - 2 * number] = 255
            write(f"masks/{number}.png", mask)
        write("edit.png", read("frames/0.png") | read("masks/0.png")[..., None])
        pathlib.Path("jobs.txt").write_text(JOBS)
        for stage in STAGES:
            clean, poisoned = self.results(stage, ""), self.results(stage, "1")
            self.assertEqual([name for name in clean if poisoned[name] != clean[name]], [], stage)
