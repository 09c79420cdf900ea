"""The deflicker command, on shots whose steady look is known."""

import os

import numpy

from shots import HEIGHT, STAGES, WIDTH, detail, landscape, load, rms, save
from support import InFolder, blobs, noise

LENGTH = 9
COMMAND = "deflicker -frames frames -styled styled -output steady".split()


def restyled(frames):
    return 230 - 0.8 * frames[..., ::-1]


def flickering(steady):
    """Each frame has its own exposure, and blotches of its own."""
    return numpy.stack([frame * (0.9 + 0.2 * (n % 2)) + (blobs(WIDTH, HEIGHT, 50 + n) - 127.5) / 6
                        for n, frame in enumerate(steady)])


class Deflicker(InFolder):
    def steadied(self, frames, styled, *flags):
        save("frames", frames)
        save("styled", styled)
        self.fragsynth(*COMMAND, *flags)
        return load("steady")

    def test_flicker_goes_while_detail_colour_and_borders_stay(self):
        frames = landscape(LENGTH, 3)
        steady = restyled(frames)
        styled = flickering(steady)
        for stage in STAGES:
            result = self.steadied(frames, styled, "-stage", stage)
            self.assertEqual(result.shape, styled.shape)
            self.assertLess(rms(result - steady), 0.4 * rms(styled - steady))
            self.assertGreater(detail(result), 0.97 * detail(steady))
            saturation = numpy.ptp(result, axis=3).mean() / numpy.ptp(steady, axis=3).mean()
            self.assertAlmostEqual(saturation, 1, delta=0.05)
            for border in (numpy.s_[:, :, :3], numpy.s_[:, :, -3:]):
                self.assertAlmostEqual(result[border].mean() / steady[border].mean(), 1, delta=0.02)

    def test_boiling_grain_settles_and_keeps_its_contrast(self):
        frames = landscape(LENGTH, 0)
        styled = restyled(frames) + (noise(LENGTH, HEIGHT, WIDTH, 1) - 127.5) / 5
        result = self.steadied(frames, styled)
        self.assertLess(rms(numpy.diff(result, axis=0)), 0.25 * rms(numpy.diff(styled, axis=0)))
        self.assertGreater(detail(result), 0.85 * detail(styled))

    def test_what_passes_by_leaves_no_ghost(self):
        frames = landscape(LENGTH, 0)
        for n, frame in enumerate(frames):
            frame[15:40, 9 * n:9 * n + 8] = (250, 240, 10)
        steady = restyled(frames).round()
        self.assertLess(numpy.quantile(abs(self.steadied(frames, steady) - steady), 0.999), 6)

    def test_a_real_change_of_light_stays(self):
        frames = landscape(LENGTH, 1)[..., 1:2] * (1, 0.9, 0.7)
        frames[:, :20] = (150, 135, 105)  # a flat sky, which shows no response of its own
        frames *= numpy.linspace(1, 0.6, LENGTH)[:, None, None, None]
        result = self.steadied(frames, 0.9 * frames, "-cuts", "none")
        self.assertLess(abs((result - 0.9 * frames).mean(axis=(1, 2, 3))).max(), 3)

    def test_nothing_crosses_a_cut(self):
        frames = numpy.concatenate([landscape(4, 1), landscape(4, 1, seed=2)])
        styled = flickering(restyled(frames))
        first = self.steadied(frames, styled, "-cuts", "4")
        styled[4:] = 255 - styled[4:]
        numpy.testing.assert_array_equal(self.steadied(frames, styled, "-cuts", "4")[:4], first[:4])

    def test_strength_and_window(self):
        frames = landscape(LENGTH, 0)
        styled = restyled(frames).round()
        styled[0] += 30
        numpy.testing.assert_array_equal(self.steadied(frames, styled, "-strength", "0"), styled)
        near = self.steadied(frames, styled, "-window", "1") - styled
        self.assertAlmostEqual(near[0].mean(), -15, delta=1)
        self.assertLess(abs(near[5:]).max(), 1.5)
        half = self.steadied(frames, styled, "-window", "1", "-strength", "0.5") - styled
        self.assertLess(abs(half - near / 2).max(), 1.01)
        self.assertGreater((self.steadied(frames, styled) - styled)[5].mean(), 2)

    def test_depth_and_alpha_are_kept(self):
        frames = landscape(3, 1)
        with_alpha = numpy.concatenate([restyled(frames), noise(3, HEIGHT, WIDTH, 1)], axis=3)
        result = self.steadied(frames, with_alpha)
        numpy.testing.assert_array_equal(result[..., 3], with_alpha[..., 3])
        deep = 200 * frames[..., 0] + 77
        save("styled", deep, numpy.uint16)
        self.fragsynth(*COMMAND)
        self.assertLess(rms(load("steady") - deep), 200)

    def test_a_range_is_as_in_a_whole_run(self):
        frames = landscape(6, 2)
        whole = self.steadied(frames, flickering(restyled(frames)))
        self.fragsynth(*COMMAND[:-1], "part", "-range", "2-3")
        numpy.testing.assert_array_equal(load("part"), whole[2:4])

    def test_bad_input_is_named_before_anything_renders(self):
        save("frames", landscape(4, 1))
        save("styled", landscape(3, 1))
        self.assertIn("frame 3 is missing", self.fragsynth(*COMMAND, status=1).stderr)
        save("styled", landscape(5, 1))
        self.assertIn("equally long", self.fragsynth(*COMMAND, status=1).stderr)
        alone = self.fragsynth("deflicker", *COMMAND[3:], status=1)
        self.assertIn("original footage", alone.stderr)
        self.assertIn("The original is needed", self.fragsynth("deflicker", "-help").stdout)
        self.assertFalse(os.path.exists("steady"))
