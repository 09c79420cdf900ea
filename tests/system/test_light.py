"""Linear light, premultiplied alpha and wild floats, through every command."""

import pathlib

import numpy

from shots import HEIGHT, WIDTH, landscape, load, rms, save
from support import InFolder, blobs, read, write

LINEAR = "-floats linear -alpha premultiplied"
LENGTH, PAN = 4, 2
SUN, PEAK = numpy.s_[20:28, 40:48], 300
DIP, FLOOR = numpy.s_[36:44, 20:28], -0.05
GLOW, CLEAR = numpy.s_[4:14, 16:30], numpy.s_[4:14, 50:64]


def linear(levels):
    shown = levels / 255
    return numpy.where(shown <= 0.04045, shown / 12.92, ((shown + 0.055) / 1.055) ** 2.4)


def levels(light):
    light = light.clip(0, 1)
    return 255 * numpy.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def with_alpha(colour):
    """Opaque, but for a glow and a clear patch."""
    picture = numpy.dstack([colour, numpy.ones(colour.shape[:2])])
    picture[GLOW] = 2, 0.5, 0.1, 0
    picture[CLEAR] = 0
    return picture


def plate(has_alpha=False):
    """A pan over a wall with a highlight, and a patch below black."""
    wall = linear(numpy.hstack([landscape(1, 0)[0], landscape(1, 0, seed=2)[0]]))
    wall[SUN], wall[DIP] = PEAK, FLOOR
    wall = with_alpha(wall) if has_alpha else wall
    return numpy.float32([wall[:, PAN * n:PAN * n + WIDTH] for n in range(LENGTH)])


def middle(patch, frame=0):
    rows, columns = patch
    return (rows.start + rows.stop) // 2, (columns.start + columns.stop) // 2 - PAN * frame


def keep(folder, frames, numbers=None):
    pathlib.Path(folder).mkdir(exist_ok=True)
    for number in numbers or range(len(frames)):
        numpy.save(f"{folder}/{number:02}.npy", numpy.float32(frames[number]))


class Light(InFolder):
    def say(self, line):
        return self.fragsynth(*line.split()).stderr

    def picture(self, line):
        self.say(f"{line} -output out.npy")
        return numpy.load("out.npy")

    def clip(self, line):
        self.say(f"{line} -frames frames -output out/%02d.npy")
        return numpy.stack([numpy.load(f"out/{n:02}.npy") for n in range(LENGTH)])

    def assert_range_survives(self, frames):
        for number, frame in enumerate(frames):
            numpy.testing.assert_allclose(frame[middle(SUN, number)][:3], PEAK, 0.05)
            numpy.testing.assert_allclose(frame[middle(DIP, number)][:3], FLOOR, atol=0.01)
        self.assertGreater(frames.min(), 1.5 * FLOOR)
        self.assertLess(frames.max(), 1.5 * PEAK)

    def assert_alpha_survives(self, frames):
        for number, frame in enumerate(frames):
            numpy.testing.assert_allclose(frame[middle(GLOW, number)], (2, 0.5, 0.1, 0), 0.05)
            numpy.testing.assert_allclose(frame[middle(CLEAR, number)], 0, atol=1e-4)


class Stills(Light):
    def setUp(self):
        super().setUp()
        self.given = plate(has_alpha=True)[0]
        numpy.save("in.npy", self.given)

    def test_a_still_keeps_range_and_glow(self):
        made = self.picture(f"-style in.npy -guide in.npy in.npy -weight 50 {LINEAR}")
        self.assert_range_survives(made[None])
        self.assert_alpha_survives(made[None])

    def test_an_inpainting_leaves_the_rest_exact(self):
        hole = numpy.zeros((HEIGHT, WIDTH), numpy.uint8)
        hole[42:52, 50:60] = 255
        write("hole.png", hole)
        made = self.picture(f"inpaint in.npy -mask hole.png {LINEAR}")
        numpy.testing.assert_array_equal(made[hole == 0], self.given[hole == 0])
        self.assertLess(rms(levels(made[hole > 0]) - levels(self.given[hole > 0])), 60)

    def test_a_texture_and_an_upscaling_keep_the_range(self):
        grown = self.picture(f"texture in.npy -size 96x80 {LINEAR}")
        large = self.picture(f"upscale in.npy -example in.npy -factor 2 {LINEAR}")
        self.assertTrue(0.9 * PEAK < grown.max() <= PEAK)
        self.assertAlmostEqual(grown.min(), FLOOR, 3)
        # The detail that it adds is a guess, so these are not exact.
        self.assertTrue(0.8 * PEAK < large[::2, ::2][middle(SUN)][0] <= large.max() <= PEAK)
        self.assertTrue(1.01 * FLOOR < large.min() <= large[::2, ::2][middle(DIP)][0] < FLOOR / 2)
        numpy.testing.assert_allclose(large[::2, ::2][middle(CLEAR)], 0, atol=1e-3)

    def test_a_blur_conserves_light_and_glow(self):
        made = self.picture(f"filter in.npy -blur 1 {LINEAR}")
        numpy.testing.assert_allclose(made.sum((0, 1)), self.given.sum((0, 1)), 1e-3)
        self.assert_alpha_survives(made[None])

    def test_a_display_format_looks_right_and_says_what_it_loses(self):
        numpy.save("edge.npy", numpy.float32([[[0.09, 0.09, 0.09, 0.5], [0.18, 0, 0, 0]]]))
        self.assertIn("needs alpha", self.say(f"filter edge.npy -output edge.png {LINEAR}"))
        self.assertEqual(read("edge.png").tolist(), [[[118, 118, 118, 128], [255, 0, 0, 118]]])
        self.say(f"filter edge.npy -output edge.ppm {LINEAR}")
        self.assertEqual(read("edge.ppm").tolist(), [[[85, 85, 85], [118, 0, 0]]])
        self.assertIn("clipped", self.say(f"filter in.npy -output in.png {LINEAR}"))
        write("grey.png", numpy.uint8([[118]]))
        self.assertAlmostEqual(self.picture("filter grey.png").item(), 118 / 255, 5)
        self.assertAlmostEqual(self.picture("filter grey.png -floats linear").item(), 0.1812, 3)

    def test_a_glow_shows_through_faint_smoke_and_spares_solid_pixels(self):
        numpy.save("fire.npy", numpy.float32([[[0.2, 0.02, 0, 0.02], [4, 0.18, 0, 1], [0] * 4]]))
        self.say(f"filter fire.npy -output fire.png {LINEAR}")
        self.assertEqual(read("fire.png").tolist(),
                         [[[255, 11, 0, 118], [255, 118, 0, 255], [0] * 4]])

    def test_a_frame_that_is_saved_to_paint_keeps_its_alpha_under_a_glow(self):
        keep("frames", plate(has_alpha=True))
        self.say(f"keys -frames frames -range 0 -output keys/%d.png {LINEAR}")
        self.assertEqual(read("keys/0.png")[middle(GLOW)].tolist(), [255, 188, 89, 0])

    def test_a_format_without_alpha_gets_the_picture_over_black(self):
        row = numpy.uint8([[200, 100, 50, 255], [200, 100, 50, 51], [200, 100, 50, 0]])
        shown = numpy.uint8([[200, 100, 50], [40, 20, 10], [0, 0, 0]])
        cutout, shown = (numpy.tile(part.repeat(16, 0), (32, 1, 1)) for part in (row, shown))
        write("cutout.png", cutout)
        save("frames", [cutout[..., :3]])
        for line, output in [("filter cutout.png -output out.ppm", "out.ppm"),
                             ("filter cutout.png -output out.jpg", "out.jpg"),
                             ("video -frames frames -key 0 cutout.png -output %d.ppm", "0.ppm")]:
            self.say(line)
            numpy.testing.assert_allclose(read(output), 1.0 * shown, atol=output.endswith("jpg"))

    def test_a_linear_guide_meets_a_displayed_one_unless_it_is_data(self):
        shown = blobs(48, 40, 1)
        write("shown.png", shown)
        numpy.save("linear.npy", numpy.float32(linear(shown)))
        job = "-style shown.png -guide shown.png linear.npy -weight 50 -floats linear"
        self.say(f"{job} -output light.png")
        self.say(f"{job} -data -output data.png")
        self.assertLess(rms(read("light.png") - 1.0 * shown), 3)
        self.assertGreater(rms(read("data.png") - 1.0 * shown), 20)

    def test_huge_floats_stay_finite(self):
        wild = numpy.float32((blobs(48, 40, 1) / 127.5 - 1) * 3.3e38)
        numpy.save("wild.npy", wild)
        write("source.png", blobs(48, 40, 2))
        write("target.png", blobs(48, 40, 3))
        for line in ("-style wild.npy -guide source.png target.png",
                     "-style wild.npy -guide wild.npy wild.npy -floats linear",
                     "texture wild.npy -size 40x40", "upscale wild.npy -example wild.npy"):
            made = self.picture(line)
            self.assertTrue(numpy.isfinite(made).all(), line)
            self.assertGreater(made.max(), 1e37, line)

    def test_nan_gets_a_note_and_does_not_spread(self):
        spoilt = numpy.full((12, 12, 3), 0.25, numpy.float32)
        spoilt[3, 3], spoilt[8, 8, 1] = numpy.nan, numpy.inf
        numpy.save("spoilt.npy", spoilt)
        self.assertRegex(self.say("filter spoilt.npy -blur 2 -output out.npy"),
                         "spoilt.npy: 2 pixels are NaN")
        numpy.testing.assert_allclose(numpy.load("out.npy"), 0.25, 1e-5)

    def test_dark_linear_frames_flow_like_displayed_ones(self):
        frames = (landscape(2, 3) / 8).round()
        save("shown", frames)
        keep("linear", linear(frames))
        self.say("flow shown/00.png shown/01.png -output shown.flo")
        self.say("flow linear/00.npy linear/01.npy -floats linear -output linear.flo")
        shown, found = (numpy.fromfile(f"{name}.flo", "<f4")[3:] for name in ("shown", "linear"))
        self.assertLess(rms(found - shown), 0.05)


class Clips(Light):
    def test_paint_keeps_range_and_glow_between_two_keys(self):
        frames = plate(has_alpha=True)
        keep("frames", frames)
        keep("keys", frames, (0, LENGTH - 1))
        made = self.clip(f"video -keys keys {LINEAR}")
        numpy.testing.assert_array_equal(made[::LENGTH - 1], frames[::LENGTH - 1])
        self.assert_range_survives(made)
        self.assert_alpha_survives(made)

    def test_the_edges_of_alpha_get_no_fireflies(self):
        save("frames", landscape(LENGTH, 2 * PAN + 1)[:, ::2, ::2])  # by halves of a pixel
        keys = {}
        for number in 0, LENGTH - 1:
            random = numpy.random.default_rng(number)
            alpha = random.random((HEIGHT // 2, WIDTH // 2, 1)) ** 12
            keys[number] = numpy.dstack([3 * alpha * random.random(3), alpha])
        keep("keys", keys, keys)
        made = self.clip(f"video -keys keys {LINEAR}")
        self.assertLess((made[..., :3] - 3 * 2 * made[..., 3:]).max(), 0.01)

    def test_a_blend_makes_no_light_beyond_its_keys(self):
        save("frames", landscape(LENGTH, PAN))
        keys = {n: 2 * (blobs(WIDTH, HEIGHT, n + 5) / 255) ** 6 for n in (0, LENGTH - 1)}
        keep("keys", keys, keys)
        for flags in "", "-floats linear -match-colours":
            made = self.clip(f"video -keys keys {flags}")
            self.assertGreaterEqual(made.min(), 0)
            self.assertTrue(1 < made[1].max() < 3)
        self.assertIn("clipped", self.say("video -frames frames -keys keys -output out/%d.png"))

    def test_a_painted_png_suits_dark_linear_footage(self):
        frames = (landscape(LENGTH, PAN) / 4).round()
        save("shown", frames)
        keep("frames", linear(frames))
        write("keys/0.png", blobs(WIDTH, HEIGHT, 7))
        self.say("video -frames shown -keys keys -output expected")
        made = self.clip("video -keys keys -floats linear")
        self.assertLess(rms((levels(made) - load("expected"))[:, :, :70]), 2)

    def test_a_png_key_keeps_the_highlights_of_luma_and_light(self):
        frames = plate()
        keep("frames", frames)
        self.say("keys -frames frames -range 0 -floats linear -output keys/%d.png")
        self.assertLess(rms(read("keys/0.png") - levels(frames[0])), 1)
        made = self.clip("video -keys keys -keep-luma -floats linear")
        self.assert_range_survives(made)
        gains = 1.1 ** numpy.arange(LENGTH)
        keep("frames", frames * gains[:, None, None, None])
        numpy.save("key.npy", frames[0])
        made = self.clip("video -key 0 key.npy -relight 1 -floats linear")
        self.assertTrue(1.15 < made[-1][middle(SUN, LENGTH - 1)].mean() / PEAK < 1.5)

    def test_a_retouch_leaves_the_rest_exact(self):
        frames = plate(has_alpha=True)
        keep("frames", frames)
        key = numpy.dstack([levels(frames[0, ..., :3]), 255 * frames[0, ..., 3]]).round()
        key[40:48, 56:64, :3] = 118
        save("keys", [key])
        made = self.clip(f"video -over -keys keys -pass layer layer/%d.npy {LINEAR}")
        numpy.testing.assert_array_equal(made[:, :34], frames[:, :34])
        numpy.testing.assert_allclose(made[2, 44, 56], (0.181, 0.181, 0.181, 1), 0.05)
        numpy.testing.assert_allclose(numpy.load("layer/2.npy")[44, 56], made[2, 44, 56], 1e-4)

    def test_a_removal_brings_back_a_highlight_and_leaves_the_rest_exact(self):
        frames = plate(has_alpha=True)
        holes = numpy.zeros(frames.shape[:3], bool)
        holes[2, 16:48, 12:48] = True
        save("masks", 255 * holes)
        keep("frames", numpy.where(holes[..., None], (1, 0, 1, 1), frames))
        made = self.clip(f"remove -masks masks {LINEAR}")
        numpy.testing.assert_array_equal(made[~holes], frames[~holes])
        self.assert_range_survives(made)

    def test_a_removal_has_no_ring_about_a_highlight(self):
        wall = linear(landscape(1, 0)[0].repeat(2, axis=1))
        wall[20:28, 80:96] = PEAK
        halves = [wall[:, n:n + 2 * 76] for n in range(LENGTH)]  # half a pixel a frame
        keep("frames", [(half[:, ::2] + half[:, 1::2]) / 2 for half in halves])
        holes = numpy.zeros((LENGTH, HEIGHT, 76))
        holes[2, 14:34, 34:54] = 255
        save("masks", holes)
        made = self.clip("remove -masks masks -floats linear")[2]
        self.assertGreaterEqual(made.min(), 0)
        self.assertTrue(0.9 * PEAK < made.max() < 1.1 * PEAK, made.max())

    def test_deflicker_steadies_highlights(self):
        frames = plate(has_alpha=True)
        styled = frames.copy()
        styled[1::2, ..., :3] *= 1.2
        keep("frames", frames)
        keep("styled", styled)
        made = self.clip(f"deflicker -styled styled {LINEAR}")
        suns = [frame[middle(SUN, n)][0] for n, frame in enumerate(made)]
        self.assertTrue(PEAK < min(suns) and max(suns) < 1.1 * min(suns), suns)
        self.assertLess(made.max(), 1.5 * PEAK)
        self.assertFalse(made[2][middle(CLEAR, 2)].any())
        numpy.testing.assert_array_equal(
            self.clip(f"deflicker -styled styled -strength 0 {LINEAR}"), styled)

    def test_a_cut_out_is_the_footage_and_a_matte_is_data(self):
        frames = plate()
        keep("frames", frames)
        drawn = numpy.zeros((HEIGHT, WIDTH))
        drawn[14:50, 14:54], drawn[13, 14:54] = 255, 128
        save("keys", [drawn])
        made = self.clip(f"roto -keys keys -cutout {LINEAR}")
        inside, outside = made[..., 3] == 1, made[..., 3] == 0
        numpy.testing.assert_array_equal(made[inside][:, :3], frames[inside])
        self.assertEqual(made.max(), PEAK)
        self.assertTrue(outside.any() and not made[outside].any())
        self.assertAlmostEqual(self.clip(f"roto -keys keys {LINEAR}")[0, 13, 30].item(), 0.502, 3)

    def test_a_cut_is_found_in_the_dark(self):
        shots = numpy.concatenate([landscape(4, PAN), landscape(4, PAN, seed=9)])
        keep("frames", linear(shots / 8))
        said = self.say("keys -frames frames -output k -dry-run -floats linear")
        self.assertIn("start at 4", said)

    def test_huge_and_nan_floats_stay_finite(self):
        frames = plate()
        frames[:, 20:28, 30:40] *= 1e36
        frames[1, 5, 5] = numpy.nan
        keep("frames", frames)
        keep("keys", frames, (0, LENGTH - 1))
        holes = numpy.zeros(frames.shape[:3])
        holes[2, 16:32, 30:48] = 255
        save("masks", holes)
        for line in "video -keys keys", "remove -masks masks", "deflicker -styled frames":
            for flags in "", "-floats linear":
                made = self.clip(f"{line} {flags}")
                self.assertTrue(numpy.isfinite(made).all(), f"{line} {flags}")
                self.assertGreater(made[1].max(), 1e35)
        self.assertRegex(self.say("keys -frames frames -output k -dry-run"),
                         "(?s)-floats linear.*01.npy: 1 pixel is NaN")
