"""Layers, subjects, fixes, holds and unkeyed shots, on a shot whose true painting is known."""

import json
import os
import pathlib
import shutil
import signal
import subprocess

import numpy

from shots import HEIGHT, WIDTH, landscape, load, rms, save
from support import PROGRAM, InFolder, blobs, pause_once_there_is, write

LENGTH, PAN, SPEED = 9, 1, 4
VIDEO = "video -frames frames -cuts none".split()
LAYERS = "-layer set -layer actor".split()
GREEN, BLUE, RED = (30, 220, 60), (40, 60, 230), (255, 0, 0)

ACTOR = numpy.zeros((LENGTH, HEIGHT, WIDTH), bool)
for n, mask in enumerate(ACTOR):
    mask[18:40, 10 + SPEED * n:28 + SPEED * n] = True
WALL = landscape(LENGTH, PAN)
SET = 255 - landscape(LENGTH, PAN, seed=5)  # which the wall says nothing of
FRAMES = numpy.where(ACTOR[..., None], (250, 70, 40), WALL)
PAINTED = numpy.where(ACTOR[..., None], GREEN, SET)
IN_KEY = numpy.s_[:, :, :WIDTH - PAN * LENGTH]


def layer(colours, alpha):
    return numpy.dstack([numpy.broadcast_to(colours, (HEIGHT, WIDTH, 3)),
                         255 * alpha]).astype(numpy.uint8)


def spot(frame):
    """A place on the wall that the actor never passes."""
    mask = numpy.zeros((HEIGHT, WIDTH), bool)
    mask[45:53, 40 - PAN * frame:52 - PAN * frame] = True
    return mask


def contents(folder):
    return {path.name: path.read_bytes() for path in pathlib.Path(folder).glob("*.png")}


class Shot(InFolder):
    def setUp(self):
        super().setUp()
        save("frames", FRAMES)
        write("set/0.png", SET[0].astype(numpy.uint8))
        write("keys/0.png", PAINTED[0].astype(numpy.uint8))
        write("actor/4.png", layer(GREEN, ACTOR[4]))
        write("subject/4.png", 255 * ACTOR[4].astype(numpy.uint8))
        write("fixes/2.png", layer(RED, spot(2)))

    def render(self, *words, output="out"):
        self.fragsynth(*VIDEO, *words, "-output", output)
        return load(output)


class Layers(Shot):
    def test_each_layer_has_its_own_keys_and_the_lower_keeps_its_paint(self):
        for stage in ("fragment", "compute"):
            result = self.render(*LAYERS, "-pass", "layer", "each", "-stage", stage)
            self.assertLess(rms((result - PAINTED)[IN_KEY]), 14)
            self.assertLess(rms((load("each/layer1")[..., :3] - SET)[ACTOR]), 10)
            self.assertLess(((load("each/layer2")[..., 3] > 127) != ACTOR).mean(), 0.005)
            self.assertEqual([name for name in os.listdir("out") if name[0] == "."], [])

    def test_a_background_shows_exactly_where_the_paint_is_clear(self):
        alone = self.render("-layer", "actor")
        clear = alone[..., 3] == 0
        self.assertGreater(clear.mean(), 0.85)
        picture = blobs(88, 64, 7)[:HEIGHT, :WIDTH]
        write("picture.png", picture)
        save("clip", SET)
        for word, under in (("footage", FRAMES), ("283ce6", BLUE), ("picture.png", picture),
                            ("clip", SET)):
            result = self.render("-layer", "actor", "-background", word)
            under = numpy.broadcast_to(under, result.shape)
            numpy.testing.assert_array_equal(result[clear], under[clear])
            cover = alone[..., 3:] / 255
            self.assertLess(abs(result - cover * alone[..., :3] - (1 - cover) * under).max(), 1.01)

    def test_a_subject_is_traced_as_by_roto(self):
        self.fragsynth(*"roto -frames frames -cuts none -keys subject -tight -output masks".split())
        traced = self.render("-keys", "keys", "-subject", "subject", "-pass", "matte", "matte")
        numpy.testing.assert_array_equal(load("matte"), load("masks"))
        given = self.render("-keys", "keys", "-masks", "masks", output="given")
        numpy.testing.assert_array_equal(traced, given)

    def test_an_opaque_upper_layer_is_refused_before_anything_renders(self):
        said = self.fragsynth(*VIDEO, *"-layer actor -layer set -output out".split(), status=1)
        self.assertRegex(said.stderr, r"set/0\.png is opaque.*bottom layer first")
        self.assertFalse(contents("out"))


class Fixes(Shot):
    def test_a_fix_changes_only_what_it_covers_and_ends_at_a_key(self):
        write("keys/7.png", PAINTED[7].astype(numpy.uint8))
        plain = self.render("-keys", "keys", output="plain")
        fixed = self.render("-keys", "keys", "-fixes", "fixes")
        numpy.testing.assert_array_equal(fixed[2][spot(2)], numpy.tile(RED, (96, 1)))
        self.assertLess(rms(fixed[3][spot(3)] - RED), 12)
        numpy.testing.assert_array_equal(fixed[[0, 7, 8]], plain[[0, 7, 8]])
        numpy.testing.assert_array_equal(fixed[:, :42], plain[:, :42])

    def test_a_fix_among_the_keys_and_a_key_among_the_fixes_are_refused(self):
        job = *VIDEO, "-output", "out", "-keys", "keys"
        self.assertIn("clear layer", self.fragsynth(*job, "-fixes", "set", status=1).stderr)
        shutil.copy("fixes/2.png", "keys")
        self.assertRegex(self.fragsynth(*job, status=1).stderr, r"2\.png.*-fixes")


class Timing(Shot):
    def test_a_hold_repeats_each_picture_and_a_key_takes_its_group(self):
        os.rename("keys/0.png", "first.png")
        write("keys/4.png", PAINTED[4].astype(numpy.uint8))
        result = self.render("-keys", "keys", "-hold", "3")
        self.assertEqual(len(result), LENGTH)
        for first, shown in ((0, 0), (3, 4), (6, 6)):
            numpy.testing.assert_array_equal(result[first:first + 3], result[[first] * 3])
            errors = [rms(result[first] - truth) for truth in PAINTED]
            self.assertEqual(numpy.argmin(errors), shown)
        numpy.testing.assert_array_equal(result[3], PAINTED[4])

    def test_a_shot_without_a_key_is_refused_passed_or_left_clear(self):
        job = "video -frames frames -cuts 5 -keys keys -output out".split()
        self.assertIn("-unkeyed", self.fragsynth(*job, status=1).stderr)
        self.fragsynth(*job, "-unkeyed", "pass")
        numpy.testing.assert_array_equal(load("out")[5:], FRAMES[5:])
        numpy.testing.assert_array_equal(load("out")[0], PAINTED[0])
        self.fragsynth(*job, "-unkeyed", "clear")
        self.assertEqual([frame[..., 3].mean() for frame in load("out")[4:6]], [255, 0])


class LongRuns(Shot):
    JOB = *LAYERS, "-fixes", "fixes", "-hold", "2"

    def test_ranges_and_shards_give_the_frames_of_a_whole_run(self):
        self.render(*self.JOB, output="whole")
        for part in ("3-5", "0-2", "6-8"):
            self.render(*self.JOB, "-range", part, output="ranges")
        for shard in ("2/2", "1/2"):
            self.fragsynth(*VIDEO, *self.JOB, "-shard", shard, "-output", "shards")
        for folder in ("ranges", "shards"):
            self.assertEqual(contents(folder), contents("whole"))
            self.assertEqual(len(os.listdir(folder)), LENGTH)

    def test_a_killed_run_keeps_the_layers_that_it_finished(self):
        self.render(*self.JOB, output="whole")
        with subprocess.Popen([PROGRAM, *VIDEO, *self.JOB, "-output", "out"],
                              stderr=subprocess.DEVNULL) as run:
            pause_once_there_is(run, "out/.fragsynth-interim-*/b*.png")
            run.send_signal(signal.SIGKILL)
        done = self.fragsynth(*VIDEO, *self.JOB, "-output", "out", "-resume", "-json")
        self.assertIn(f"keeping {LENGTH} finished frames", done.stderr)
        self.assertEqual(json.loads(done.stdout)["status"], "done")
        self.assertEqual(contents("out"), contents("whole"))
        self.assertEqual(len(os.listdir("out")), LENGTH)


class Over(Shot):
    SIGN = numpy.zeros((HEIGHT, WIDTH), bool)
    SIGN[22:36, 40:56] = True

    def test_a_holdout_keeps_the_edit_off_what_passes_in_front(self):
        write("sign/0.png", layer(BLUE, self.SIGN))
        save("holdout", 255 * ACTOR)
        result = self.render("-over", "-keys", "sign", "-holdout", "holdout")
        numpy.testing.assert_array_equal(result[ACTOR], FRAMES[ACTOR])
        self.assertLess(rms(result[3, 24:34, 44:50] - BLUE), 15)

    def test_the_edit_takes_on_the_grain_and_no_more(self):
        write("sign/0.png", layer((128, 128, 128), self.SIGN))
        wall = blobs(88, 64, 7)[:HEIGHT, :WIDTH] * 0.5 + 60
        for grain in (0, 5):
            noise = numpy.random.default_rng(1).normal(0, grain, (4, HEIGHT, WIDTH, 1))
            save("frames", wall + noise)
            result = self.render("-over", "-keys", "sign", "-range", "0-3")
            self.assertAlmostEqual(result[1:, 25:33, 43:53, 1].std(), grain, delta=1.5)

    def test_the_edit_takes_on_the_motion_blur(self):
        wide = blobs(168, 64, 7)[:HEIGHT] * 0.5 + 60
        wide += 40 * (numpy.arange(168) // 7 % 2)[:, None]
        write("sign/0.png", layer(BLUE, self.SIGN))
        edges = []
        for taps in (1, 5):
            smear = numpy.arange(taps) - taps // 2
            save("frames", [numpy.mean([wide[:, x:x + WIDTH] for x in lefts], 0)
                            for lefts in ([10], 16 + smear, 22 + smear)])
            self.render("-over", "-keys", "sign", "-range", "0-2", "-pass", "layer", "layer")
            alpha = load("layer")[2, 29, :, 3]
            edges.append(((alpha > 20) & (alpha < 235)).sum() / 2)
        self.assertLess(edges[0], 2)
        self.assertAlmostEqual(edges[1], 4.5, delta=1.5)
