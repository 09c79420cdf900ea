"""Roto's corrections and edges, through the program."""

import json

import numpy

from shots import HEIGHT, WIDTH, landscape, load, save
from support import InFolder, write

LENGTH = 8
ROTO = "roto -frames frames -cuts none -key 0 drawn.png".split()
WHITE, BLACK = (255, 255, 255, 255), (0, 0, 0, 255)


def box(left, top, width, height, speed=3):
    masks = numpy.zeros((LENGTH, HEIGHT, WIDTH), bool)
    for n, mask in enumerate(masks):
        mask[top:top + height, left + speed * n:left + speed * n + width] = True
    return masks


BODY, FLAG = box(10, 24, 20, 20), box(14, 6, 12, 12)


class Mattes(InFolder):
    def setUp(self):
        super().setUp()
        frames = 0.5 * landscape(LENGTH, 0)
        frames[BODY], frames[FLAG] = (250, 60, 40), (60, 250, 250)
        save("frames", frames)
        self.draw(BODY)

    def draw(self, masks):
        write("drawn.png", 255 * masks[0].astype(numpy.uint8))

    def stroke(self, frame, colour):
        layer = numpy.zeros((HEIGHT, WIDTH, 4), numpy.uint8)
        layer[9:15, 17 + 3 * frame:23 + 3 * frame] = colour
        write(f"strokes/{frame}.png", layer)

    def mattes(self, *flags):
        self.fragsynth(*ROTO, "-output", "out", *flags)
        return load("out") / 255

    def test_a_stroke_adds_a_part_from_its_frame_on(self):
        self.stroke(3, WHITE)
        mattes = self.mattes("-strokes", "strokes")
        shares = [matte[flag].mean() for matte, flag in zip(mattes, FLAG)]
        self.assertLess(max(shares[:3]), 0.05)
        self.assertGreater(min(shares[3:]), 0.9)
        self.assertGreater(load("out")[BODY].mean(), 245)

    def test_a_stroke_takes_a_part_away_even_on_the_key_s_frame(self):
        self.draw(BODY | FLAG)
        self.stroke(0, BLACK)
        mattes = self.mattes("-strokes", "strokes")
        self.assertLess(mattes[FLAG].mean(), 0.05)
        self.assertGreater(mattes[BODY].mean(), 0.95)

    def test_a_new_stroke_keeps_the_frames_before_it(self):
        self.mattes()
        self.stroke(5, WHITE)
        done = self.fragsynth(*ROTO, *"-output out -strokes strokes -resume -json".split())
        self.assertEqual(json.loads(done.stdout)["kept"], 5)

    def test_strokes_that_are_no_layer_or_have_no_frame_are_refused(self):
        job = *ROTO, "-output", "out", "-strokes"
        self.assertIn("clear layer", self.fragsynth(*job, "frames/02.png", status=1).stderr)
        self.stroke(LENGTH, WHITE)
        self.assertIn("8.png", self.fragsynth(*job, "strokes", status=1).stderr)

    def test_the_outline_grows_shrinks_and_fades_by_as_many_pixels(self):
        for grow in (-4, 0, 5):
            widths = self.mattes("-grow", str(grow))[:, 34].sum(axis=1)
            numpy.testing.assert_allclose(widths, 20 + 2 * grow, atol=0.6)
        corner = self.mattes("-grow", "5")[0, 19:24, 5:10].sum()
        self.assertAlmostEqual(corner, numpy.pi * 25 / 4, delta=2.5)
        row = self.mattes("-feather", "8")[0, 34]
        self.assertAlmostEqual(row.sum(), 20, delta=0.3)
        self.assertEqual(((row > 0.03) & (row < 0.97)).sum(), 2 * 8)

    def test_an_outline_on_no_edge_does_not_fray_in_a_still_shot(self):
        noise = numpy.random.default_rng(1).normal(0, 1.5, (LENGTH, HEIGHT, WIDTH, 3))
        save("frames", landscape(LENGTH, 0) + noise)
        self.assertLess((abs(self.mattes() - BODY[0]) > 0.5).sum(axis=(1, 2)).max(), 5)

    def test_objects_that_touch_leave_no_gap(self):
        halves = numpy.zeros((HEIGHT, WIDTH, 3), numpy.uint8)
        halves[:34, :, 0], halves[34:, :, 1] = 255 * BODY[0, :34], 255 * BODY[0, 34:]
        write("drawn.png", halves)
        self.assertGreater(self.mattes("-cutout")[..., 3][box(12, 26, 16, 16)].min(), 0.9)
