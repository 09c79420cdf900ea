"""The stylize command, with a painting of slanted hatching in a red that the photo lacks."""

import numpy

from support import InFolder, noise, read, write

Y, X = numpy.mgrid[:96, :128]
DISC = numpy.hypot(X - 60, Y - 50) < 24
PHOTO = numpy.where(DISC[..., None], (70, 90, 60), (120, 170, 210)).astype(numpy.uint8)
HATCHING = 25 * numpy.sin((X + Y) * 1.1) + noise(96, 128) / 16
PAINTING = ((200, 80, 70) + HATCHING[..., None]).astype(numpy.uint8)
SKY = numpy.s_[2:18]


class Stylize(InFolder):
    def stylized(self, photo, *flags):
        write("photo.png", photo)
        write("painting.png", PAINTING)
        self.fragsynth(*"stylize photo.png -style painting.png".split(), *flags)
        return read("output.png") * 1.0

    def test_the_photo_keeps_its_shapes_and_colours_and_gets_the_strokes(self):
        for stage in ("fragment", "compute"):
            result = self.stylized(PHOTO, "-stage", stage)
            self.assertLess(((result[..., 2] < 135) != DISC).mean(), 0.01)
            numpy.testing.assert_allclose(result[SKY].mean((0, 1)), PHOTO[0, 0], atol=5)
            sky = result[SKY][..., 1]
            along, across = sky[1:, :-1] - sky[:-1, 1:], sky[1:, 1:] - sky[:-1, :-1]
            self.assertGreater(across.std(), max(3 * along.std(), 10))

    def test_the_paintings_colours_come_without_blotches_even_to_a_grey_photo(self):
        result = self.stylized(PHOTO[..., 2], "-colours", "painting")
        numpy.testing.assert_allclose(result.mean((0, 1)), PAINTING.mean((0, 1)), atol=6)
        self.assertLess((result[..., 0] - result[..., 1])[SKY].std(), 4)

    def test_alpha_depth_and_any_size_are_kept(self):
        alpha = noise(96, 128)
        result = self.stylized(numpy.dstack([PHOTO, alpha]))
        numpy.testing.assert_array_equal(result[..., 3], alpha)
        deep = self.stylized(PHOTO[:3, :70, 2] * numpy.uint16(257))
        self.assertEqual(deep.shape, (3, 70))
        self.assertAlmostEqual(deep.mean() / 257, 210, delta=10)

    def test_a_missing_painting_is_named(self):
        write("photo.png", PHOTO)
        self.assertIn("-style", self.fragsynth("stylize", "photo.png", status=1).stderr)
