"""The remove command, on shots whose background is known."""

import json
import os
import shutil
import subprocess

import numpy

from shots import HEIGHT, STAGES, WIDTH, detail, landscape, load, rms, save
from support import PROGRAM, InFolder, blobs, noise, write

LENGTH = 8
COMMAND = "remove -frames frames -masks masks -output clean".split()


def boxes(length, speed, left=12):
    masks = numpy.zeros((length, HEIGHT, WIDTH), bool)
    for n, mask in enumerate(masks):
        mask[20:36, left + speed * n:left + speed * n + 12] = True
    return masks


def hidden(frames, masks, cover=(255, 0, 255)):
    return numpy.where(masks[..., None], cover, frames)


class Remove(InFolder):
    def cleaned(self, frames, masks, *flags):
        save("frames", frames)
        save("masks", 255 * masks)
        self.fragsynth(*COMMAND, "-cuts", "none", *flags)
        return load("clean")

    def test_the_real_background_comes_back_and_nothing_else_changes(self):
        truth, masks = landscape(LENGTH, 2), boxes(LENGTH, 4)
        for stage in STAGES:
            result = self.cleaned(hidden(truth, masks), masks, "-stage", stage)
            numpy.testing.assert_array_equal(result[~masks], truth[~masks])
            self.assertLess(max(rms((r - t)[m]) for r, t, m in zip(result, truth, masks)), 2.5)

    def test_what_is_under_the_mask_has_no_say(self):
        truth, masks = landscape(5, 2), boxes(5, 1)
        plain, noisy = hidden(truth, masks), hidden(truth, masks, noise(*truth.shape))
        numpy.testing.assert_array_equal(self.cleaned(plain, masks), self.cleaned(noisy, masks))

    def test_the_light_is_matched(self):
        fade = 1 - numpy.outer(numpy.arange(LENGTH), (0.05, 0.04, 0.03))[:, None, None]
        truth, masks = landscape(LENGTH, 0) * fade, boxes(LENGTH, 3)
        self.assertLess(rms((self.cleaned(hidden(truth, masks), masks) - truth)[masks]), 2.5)

    def test_what_never_shows_is_sharp_and_follows_the_shot(self):
        truth, masks = landscape(LENGTH, 2), boxes(LENGTH, -2, left=50)
        for stage in STAGES:
            fills = self.cleaned(hidden(truth, masks), masks, "-stage", stage)[masks]
            fills = fills.reshape(LENGTH, 16, 12, 3)
            self.assertLess(rms(fills[-1] - fills[0]), 2.5)
            self.assertGreater(detail(fills), 0.7 * detail(truth))

    def test_a_long_way_does_not_blur(self):
        """The wall slides half a pixel a frame, where resampling loses most. Frame 1 shows what
        one resampling leaves."""
        wall = landscape(14, 0)[0]
        spectrum = numpy.fft.rfft(wall, axis=1)
        turn = numpy.exp(1j * numpy.pi * numpy.arange(spectrum.shape[1]) / WIDTH)[:, None]
        truth = numpy.fft.irfft([spectrum * turn ** n for n in range(15)], WIDTH, axis=2)
        masks = boxes(15, 0, left=36)
        masks[0] = False
        result = self.cleaned(hidden(truth, masks), masks)
        once, last = (detail(result[[n], 20:36, 36:42]) / detail(truth[[n], 20:36, 36:42])
                      for n in (1, 14))
        self.assertGreater(once, 0.7)
        self.assertGreater(last, 0.95 * once)

    def test_what_a_passer_by_hid_on_the_way_into_the_mask_comes_back(self):
        """The wall shows in the first frames alone. Then a passer-by covers it, the mask covers
        both, and the passer-by goes on."""
        truth, masks = landscape(13, 0), numpy.zeros((13, HEIGHT, WIDTH), bool)
        masks[7:, 14:42, 34:42] = True
        frames = truth.copy()
        for n in range(13):
            frames[n, 8:48, 4 * n:4 * n + 20] = 255 - landscape(1, 0, seed=2)[0, 8:48, :20]
        for stage in STAGES:
            result = self.cleaned(hidden(frames, masks), masks, "-stage", stage)
            self.assertLess(rms((result - frames)[-1][masks[-1]]), 4)

    def test_a_near_wall_keeps_its_own_speed_behind_the_mask(self):
        """Motion that is only interpolated from around the mask leaves an error of 28 levels."""
        truth, masks = landscape(16, 1), numpy.zeros((16, HEIGHT, WIDTH), bool)
        truth[:, 36:] = landscape(16, 2, seed=2)[:, 36:]
        masks[3:, 22:50, 30:50] = True
        result = self.cleaned(hidden(truth, masks), masks)
        self.assertLess(rms((result - truth)[-1][masks[-1]]), 16)

    def test_a_margin_keeps_the_fringe_out_of_the_fill_and_grow_removes_it(self):
        truth, masks = landscape(LENGTH, 0), boxes(LENGTH, 5)
        fringed = masks | numpy.roll(masks, 2, axis=2) | numpy.roll(masks, -2, axis=2)
        frames = hidden(truth, fringed)
        self.assertLess(rms((self.cleaned(frames, masks) - truth)[masks]), 3)
        grown = self.cleaned(frames, masks, "-grow", "2")
        self.assertLess(rms((grown - truth)[fringed]), 3)
        numpy.testing.assert_array_equal(grown[:, :18], truth[:, :18])

    def test_a_clean_plate_is_exact_at_its_frame_and_spreads(self):
        truth, masks = landscape(5, 2), boxes(5, -2, left=50)
        write("plate2.png", truth[2].astype(numpy.uint8))
        for flag in ("-keys", "-plates"):
            result = self.cleaned(hidden(truth, masks), masks, flag, "plate2.png")
            numpy.testing.assert_array_equal(result[2], truth[2])
            self.assertLess(rms((result - truth)[masks]), 2.5)

    def test_one_drawn_mask_is_traced(self):
        truth, masks = landscape(LENGTH, 0), boxes(LENGTH, 4)
        save("frames", hidden(truth, masks))
        write("drawn.png", 255 * masks[3].astype(numpy.uint8))
        self.fragsynth(*COMMAND[:3], *"-key 3 drawn.png -scratch work -output clean".split())
        self.assertLess(rms((load("clean") - truth)[masks]), 4)
        self.assertEqual(os.listdir("work"), [])

    def test_a_blank_mask_passes_its_frame_and_depth_and_alpha_are_kept(self):
        truth, masks = landscape(4, 1), boxes(4, 9)
        masks[2] = False
        with_alpha = numpy.concatenate([truth, noise(4, HEIGHT, WIDTH, 1)], axis=3)
        result = self.cleaned(with_alpha, masks)
        numpy.testing.assert_array_equal(result[~masks], with_alpha[~masks])
        deep = 200 * truth[..., 0] + 77
        save("frames", deep * ~masks, numpy.uint16)
        self.fragsynth(*COMMAND)
        numpy.testing.assert_array_equal(load("clean")[~masks], deep[~masks])
        self.assertLess(rms((load("clean") - deep)[masks]), 500)

    def test_masks_pair_by_number_whatever_their_rate_or_colour(self):
        truth, masks = landscape(4, 1), boxes(4, 9)
        plain = self.cleaned(hidden(truth, masks), masks)
        save("masks", masks[..., None] * numpy.array([128, 0, 0]))
        subprocess.run("ffmpeg -v error -r 23.976 -i masks/%02d.png -c:v png masks.mov".split(),
                       check=True)
        self.fragsynth(*"remove -frames frames -masks masks.mov -output other".split())
        numpy.testing.assert_array_equal(load("other"), plain)

    def test_one_still_mask_serves_the_whole_clip(self):
        truth, masks = landscape(LENGTH, 4), boxes(LENGTH, 0, left=36)
        save("frames", hidden(truth, masks))
        write("logo.png", 255 * masks[0].astype(numpy.uint8))
        self.fragsynth(*"remove -frames frames -masks logo.png -output clean".split())
        self.assertLess(rms((load("clean") - truth)[masks]), 2.5)

    def test_black_bars_stay_black_and_stay_out_of_the_picture(self):
        for axis in (1, 2):
            truth, masks = landscape(4, 1), numpy.zeros((4, HEIGHT, WIDTH), bool)
            bars = numpy.moveaxis(truth, axis, 0)
            bars[:9] = bars[-9:] = 16
            numpy.moveaxis(masks, axis, 0)[2:16, :, 20:40] = True
            result = self.cleaned(hidden(truth, masks), masks)
            in_bars = (truth == 16).all(axis=3)
            numpy.testing.assert_array_equal(result[in_bars], truth[in_bars])
            self.assertGreater(result[masks & ~in_bars].mean(), 0.8 * truth[~in_bars].mean())

    def test_a_fade_in_is_filled_from_its_bright_end(self):
        light = numpy.minimum(numpy.arange(12) / 9, 1)[:, None, None, None]
        truth, masks = landscape(12, 0) * light, boxes(12, 0)
        fills = self.cleaned(hidden(truth, masks), masks)[masks].reshape(12, 16, 12, 3)
        self.assertLess(abs(fills[-1].mean() - truth[-1].mean()), 25)
        self.assertLess(rms(fills - light * fills[-1]), 6)

    def test_a_wire_is_filled_from_right_beside_it(self):
        truth = numpy.stack([blobs(88, 64, 2)[:HEIGHT, :WIDTH] * 1.0] * 3)
        masks = numpy.zeros(truth.shape[:3], bool)
        masks[:, 28] = True
        result = self.cleaned(hidden(truth, masks), masks)
        os.mkdir("still")
        self.fragsynth(*"inpaint frames/00.png -mask masks/00.png -output still/0.png".split())
        self.assertLess(rms((result - truth)[masks]), 1.1 * rms((load("still") - truth)[masks]))

    def test_it_and_inpaint_continue_a_regular_pattern_exactly(self):
        y, x = numpy.mgrid[:72, :96]
        os.mkdir("still")
        for side, left, top in ((5, 40, 25), (6, 43, 22), (7, 10, 41), (8, 37, 30), (10, 60, 9)):
            squares = numpy.where((x // side + y // side) % 2, 220, 40)
            truth = squares[None, ..., None] * (1, 1, 0.5)
            masks = ((x >= left) & (x < left + 23) & (y >= top) & (y < top + 19))[None]
            numpy.testing.assert_array_equal(self.cleaned(hidden(truth, masks), masks), truth)
            self.fragsynth(*"inpaint frames/00.png -mask masks/00.png -output still/0.png".split())
            numpy.testing.assert_array_equal(load("still"), truth)

    def test_a_missed_part_is_not_copied_and_the_traced_matte_can_be_saved(self):
        truth, masks = landscape(LENGTH, 0), boxes(LENGTH, 5)
        frames = hidden(truth, masks)
        frames[3, 26:30, 42:44] = 0, 255, 0  # just ahead of the object, in one frame
        save("frames", frames)
        write("drawn.png", 255 * masks[0].astype(numpy.uint8))
        self.fragsynth(*COMMAND[:3], *"-key 0 drawn.png -output clean -pass matte traced".split())
        self.assertTrue((load("traced")[masks] > 127).all())
        self.assertLess(abs(load("clean") - truth)[4:, 26:30, 42:44].max(), 40)

    def test_a_range_traces_only_its_shots_and_reports_only_the_fill(self):
        masks = boxes(LENGTH, 2)
        save("frames", hidden(landscape(LENGTH, 2), masks))
        save("masks", 255 * masks)
        job = "remove -frames frames -cuts 3,6 -key 4 masks/04.png".split()
        self.fragsynth(*job, *"-key 0 masks/00.png -key 7 masks/07.png -output whole".split())
        said = self.fragsynth(*job, *"-range 4-5 -output part".split()).stderr
        numpy.testing.assert_array_equal(load("part"), load("whole")[4:6])
        self.assertEqual(said.count("wrote"), 1)
        self.assertIn("no key in 2 shots", self.fragsynth(*job, "-output", "no", status=1).stderr)
        traced, given = (
            json.loads(self.fragsynth(*COMMAND[:3], flag, "masks", "-output", "dry", "-dry-run",
                                      "-json").stdout) for flag in ("-keys", "-masks"))
        self.assertEqual(traced["scratch_bytes"], given["scratch_bytes"])

    def test_the_folder_of_a_killed_run_is_swept_up_but_not_that_of_a_live_one(self):
        masks = boxes(3, 2)
        save("frames", hidden(landscape(3, 2), masks))
        save("masks", 255 * masks)
        job = "remove -frames frames -key 0 masks/00.png -scratch scratch -output".split()
        # A watch keeps its folder for as long as it lives.
        with subprocess.Popen([PROGRAM, *job, "watched", "-watch"], stderr=subprocess.PIPE,
                              text=True) as watch:
            try:
                self.assertTrue(any("watching" in line for line in watch.stderr))
                live = sorted(os.listdir("scratch"))
                self.assertEqual(len(live), 2)  # the motion, and the traced masks
                self.fragsynth(*job, "other")
                self.assertEqual(sorted(os.listdir("scratch")), live)
            finally:
                watch.kill()
        self.fragsynth(*job, "watched")
        self.assertEqual(os.listdir("scratch"), [])

    def test_bad_masks_are_named_before_anything_renders(self):
        save("frames", landscape(4, 1))
        masks = boxes(5, 1)
        full = numpy.stack([masks[0], masks[1], masks[2] | True, masks[3]])
        for given, words in ((masks[:3], "frame 3 is missing"), (masks, "equally long"),
                             (masks[:4] & False, "every mask is empty"),
                             (full, "02.png covers the whole frame")):
            shutil.rmtree("masks", ignore_errors=True)
            save("masks", 255 * given)
            self.assertIn(words, self.fragsynth(*COMMAND, status=1).stderr)
        drawn = "remove -frames frames -keys masks/02.png -output clean".split()
        self.assertIn("covers the whole frame", self.fragsynth(*drawn, status=1).stderr)
        self.assertFalse(os.path.exists("clean"))
        self.assertIn("shadow", self.fragsynth("remove", "-help").stdout)
