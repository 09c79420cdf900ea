"""A mask means the same in every command, however it was saved."""

import numpy
from PIL import Image

from support import VIDEO, InFolder, read, write, write_video

COVER = numpy.zeros((32, 48), numpy.uint8)
COVER[9:22, 14:32] = 255


def write_masks():
    write("grey.png", COVER)
    labels = COVER // 255
    labels[:, 23:] *= 2
    palette = Image.fromarray(labels)
    palette.putpalette([0, 0, 0, 64, 0, 0, 0, 0, 192])
    palette.save("palette.png")
    write("cutout.png", numpy.dstack([read("frames/0.png") // 2, COVER]))
    write("ink.png", numpy.dstack([0 * COVER, COVER]))
    return "palette.png", "cutout.png", "ink.png"


class Masks(InFolder):
    def test_every_command_reads_them_alike(self):
        write_video()
        kinds = write_masks()
        for words, output in [
                ("inpaint frames/0.png -output filled.png -mask", "filled.png"),
                (" ".join(VIDEO) + " -cutout -masks", "painted/1.png"),
                ("remove -frames frames -output clean -masks", "clean/1.png")]:
            self.fragsynth(*words.split(), "grey.png", "-preset", "fast")
            expected = read(output)
            for mask in kinds:
                self.fragsynth(*words.split(), mask, "-preset", "fast")
                numpy.testing.assert_array_equal(read(output), expected, f"{words} {mask}")
        numpy.testing.assert_array_equal(read("painted/1.png")[..., 3], COVER)

    def test_labels_of_0_and_1_are_refused_but_a_faint_matte_cuts_out(self):
        write_video()
        write("labels.png", COVER // 255)
        refusal = self.fragsynth(*VIDEO, "-cutout", "-masks", "labels.png", status=1)
        self.assertIn("labels such as 0 and 1", refusal.stderr)
        write("smoke.png", COVER // 3)
        self.fragsynth(*VIDEO, "-cutout", "-masks", "smoke.png", "-preset", "fast")
        numpy.testing.assert_array_equal(read("painted/1.png")[..., 3], COVER // 3)

    def test_roto_cuts_out_all_of_a_dark_subject(self):
        write_video()
        for mask in write_masks():
            self.fragsynth(*"roto -frames frames -cutout -output cut -range 0 -key 0".split(), mask)
            numpy.testing.assert_array_equal(read("cut/0.png")[..., 3], COVER, mask)
