"""The filter command, against files that NumPy and Pillow write and results that they compute."""

import pathlib

import numpy
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from support import InFolder, blobs, noise, read, write


def weights(*shape):
    return numpy.random.default_rng(5).normal(0, 0.2, shape).astype(numpy.float32)


def convolve(image, kernel):
    size = kernel.shape[-1]
    padded = numpy.pad(image, [(size // 2,) * 2] * 2 + [(0, 0)], mode="edge")
    windows = numpy.lib.stride_tricks.sliding_window_view(padded, (size, size), axis=(0, 1))
    return numpy.einsum("yxirc,oirc->yxo", windows, kernel)


class FilterTest(InFolder):
    def setUp(self):
        super().setUp()
        self.picture = noise(13, 17, 3)
        write("in.png", self.picture)

    def filtered(self, words):
        self.fragsynth("filter", *words.split(), "-output", "out.npy")
        return numpy.load("out.npy")

    def assert_refused(self, words, pattern):
        done = self.fragsynth("filter", "-output", "out.png", *words.split(), status=1)
        self.assertRegex(done.stderr, pattern)
        self.assertFalse(pathlib.Path("out.png").exists())

    def test_no_steps_convert_the_file(self):
        self.fragsynth("filter", "in.png", "-output", "out.ppm")
        assert_array_equal(read("out.ppm"), self.picture)
        floats = self.filtered("in.png")
        self.assertEqual(floats.dtype, numpy.float32)
        assert_allclose(floats, self.picture / 255, atol=1e-7)

    def test_steps_run_in_the_order_given(self):
        turned = numpy.rot90(self.picture, -1) / 255
        assert_allclose(self.filtered("in.png -rotate 90 -grey")[..., 0],
                        turned @ [0.299, 0.587, 0.114], atol=1e-6)
        self.assertEqual(self.filtered("in.png -resize 34x -rotate -90").shape, (34, 26, 3))
        self.assertEqual(self.filtered("in.png -rotate -90 -resize 26x").shape, (34, 26, 3))

    def test_resize_is_pillows_lanczos(self):
        plane = (self.picture[..., 0] / 255).astype(numpy.float32)
        numpy.save("plane.npy", plane)
        expected = Image.fromarray(plane).resize((40, 5), Image.LANCZOS)
        assert_allclose(self.filtered("plane.npy -resize 40X5")[..., 0], expected, atol=1e-5)

    def test_match_undoes_a_change_of_tone(self):
        write("dim.png", self.picture // 2 + 20)
        write("reference.png", self.picture // 2 * 2)
        self.fragsynth("filter", "dim.png", "-match", "reference.png", "-output", "out.png")
        assert_array_equal(read("out.png"), read("reference.png"))

    def test_layers_chain(self):
        first, bias, second = weights(10, 3, 5, 5), weights(10), weights(6, 10, 3, 3)
        numpy.save("first.npy", numpy.asfortranarray(first))
        numpy.save("bias.npy", bias.astype(">f4"))
        numpy.save("second.npy", second)
        hidden = numpy.maximum(convolve(self.picture / 255, first) + bias, 0)
        found = self.filtered("in.png -conv first.npy -relu -bias bias.npy -conv second.npy")
        assert_allclose(found, convolve(hidden, second), atol=1e-5)

    def test_an_opaque_alpha_does_not_stop_a_layer_for_rgb(self):
        numpy.save("k.npy", weights(2, 3, 3, 3))
        write("opaque.png", numpy.dstack([self.picture, numpy.full((13, 17), 255, numpy.uint8)]))
        assert_array_equal(self.filtered("opaque.png -conv k.npy"),
                           self.filtered("in.png -conv k.npy"))

    def test_arrays_as_people_save_them(self):
        values = noise(5, 7, 6)
        unit = values / 255
        forms = [(values, 1e-7), (values.astype(">u2") * 257, 1e-7), (unit, 1e-7),
                 (unit.astype(numpy.float16), 5e-4), (unit[None], 1e-7),
                 (numpy.asfortranarray(unit.astype(">f4")), 1e-7)]
        for index, (array, tolerance) in enumerate(forms):
            with self.subTest(index), open("array.NPY", "wb") as file:
                numpy.lib.format.write_array(file, array, version=(1 + index % 3, 0))
                file.flush()
                assert_allclose(self.filtered("array.NPY"), unit, atol=tolerance)
        numpy.save("mask.npy", values[..., 0] > 99)
        assert_array_equal(self.filtered("mask.npy"), values[..., :1] > 99)

    def test_features_guide_a_synthesis(self):
        write("in.png", blobs(32, 24, 1))
        numpy.save("k.npy", weights(6, 3, 3, 3))
        self.filtered("in.png -conv k.npy")
        self.fragsynth(*"-style in.png -guide out.npy out.npy -weight 100 -output out.png".split())
        self.assertLess(numpy.abs(read("out.png") - read("in.png").astype(int)).mean(), 4)

    def test_wrong_layers_are_refused_with_both_shapes(self):
        for array, pattern in [
            (weights(2, 3, 3, 3).astype(float), "k.npy: expected float32, but found float64"),
            (numpy.array(["text"]), "expected .*float32, but found .*text"),
            (weights(2, 3, 3), r"expected the shape \(out, in, k, k\), but found \(2, 3, 3\)"),
            (weights(2, 3, 3, 5), r"\(out, in, k, k\), but found \(2, 3, 3, 5\)"),
            (weights(2, 4, 3, 3), r"\(out, 3, k, k\).* found \(2, 4, 3, 3\)"),
            (weights(2, 3, 4, 4), r"k odd.* found \(2, 3, 4, 4\)"),
            (weights(0, 3, 3, 3), r"found \(0, 3, 3, 3\)"),
            (weights(5, 3, 1, 1), "5 channels.*npy"),
        ]:
            numpy.save("k.npy", array)
            self.assert_refused("in.png -conv k.npy", pattern)
        numpy.save("b.npy", weights(4))
        self.assert_refused("in.png -conv k.npy -bias b.npy", r"shape \(5,\), but found \(4,\)")
        numpy.savez("k.npz", weights(1, 3, 1, 1))
        self.assert_refused("in.png -conv k.npz", "archive")

    def test_wrong_arrays_and_flags_are_refused(self):
        for array, pattern in [(weights(3, 70, 80), r"found \(3, 70, 80\); put the channels last"),
                               (weights(9), r"found \(9,\)"),
                               (numpy.zeros((2, 2), numpy.int64), "found int64")]:
            numpy.save("array.npy", array)
            self.assert_refused("array.npy", pattern)
        whole = pathlib.Path("array.npy").read_bytes()
        for length in (7, 40, len(whole) - 1):
            pathlib.Path("array.npy").write_bytes(whole[:length])
            self.assert_refused("array.npy", "cut short")
        self.assert_refused("in.png -blur 1 -relu", "-relu.*after a -conv")
        self.assert_refused("in.png -resize 100", "-resize.*640x480")
        self.assert_refused("-edges", "needs a file")
