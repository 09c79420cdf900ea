"""Clips whose frames are numbered from below 0, or apart from a movie's."""

import os

import numpy

from support import InFolder, blobs, read, write

VIDEO = "video -frames shot -keys keys".split()
NUMBERS = range(-3, 2)


class Numbers(InFolder):
    def setUp(self):
        super().setUp()
        scene = blobs(64, 32, 3)
        self.frames = {n: scene[:, 2 * n + 6:2 * n + 54] for n in NUMBERS}
        for number, frame in self.frames.items():
            write(f"shot/a.{number:04}.png", frame)
        for number in -2, 1:
            write(f"keys/a.{number:04}_v3.png", 255 - self.frames[number])

    def assert_painted(self, path, number):
        self.assertLess(numpy.abs(read(path).astype(int) - (255 - self.frames[number])).mean(), 6)

    def test_negative_frames_are_painted_in_their_order(self):
        self.fragsynth(*VIDEO, "-output", "out", "-checkpoint", "1")
        for number in NUMBERS:
            self.assert_painted(f"out/a.{number:04}.png", number)
        self.fragsynth(*"video -frames shot/a.####.png -key -2 keys/a.-002_v3.png".split(),
                       *"-key 1 keys/a.0001_v3.png -range -2--1 -output part".split())
        self.assertEqual(sorted(os.listdir("part")), ["a.-001.png", "a.-002.png"])
        numpy.testing.assert_array_equal(read("part/a.-001.png"), read("out/a.-001.png"))

    def test_a_movie_has_them_in_order_and_its_own_numbers_are_explained(self):
        self.fragsynth(*VIDEO, "-output", "clip.mkv", "-codec", "ffv1")
        self.fragsynth(*"video -frames clip.mkv -extract taken -start-number 1".split())
        for place, number in enumerate(NUMBERS, 1):
            self.assert_painted(f"taken/{place:05}.png", number)
        words = "deflicker -frames clip.mkv -styled taken -output out -dry-run".split()
        self.assertIn("add -start-number 1", self.fragsynth(*words, status=1).stderr)
        self.fragsynth(*words, "-start-number", "1")

    def test_the_other_clip_commands_take_them(self):
        mask = numpy.zeros((32, 48), numpy.uint8)
        mask[10:20, 20:30] = 255
        write("drawn/-1.png", mask)
        for line in ("roto -keys drawn", "remove -keys drawn", "deflicker -styled shot",
                     "video -keys keys -over"):
            name = line.split()[0]
            self.fragsynth(*line.split(), "-frames", "shot", "-output", name)
            self.assertEqual(sorted(os.listdir(name)), sorted(os.listdir("shot")))
        self.fragsynth(*"keys -frames shot -range -3--3 -output picked".split())
        numpy.testing.assert_array_equal(read("picked/-0003.png"), self.frames[-3])
