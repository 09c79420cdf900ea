"""The stand-ins for ebsynth, called as Ezsynth, Rerender and FRESCO call it."""

import concurrent.futures
import ctypes
import os
import pathlib
import struct
import subprocess
import sys
import unittest
from unittest import mock

import numpy
from numpy.testing import assert_allclose, assert_array_equal

from support import STILL, InFolder, blobs, read, write_still

BUILD = pathlib.Path(os.environ["BUILD"])
EBSYNTH = ctypes.CDLL(str(BUILD / "libebsynth.so"))
EZSYNTH = ctypes.CDLL(str(BUILD / "libezsynth.so"))


def call(library, target, **changes):
    """Paints the scene of write_still() with default settings. Gives image, field and error."""
    source = blobs(56, 48, 1)
    height, width, _ = target.shape
    third = numpy.full(3, 1 / 3, numpy.float32)
    arguments = dict(
        backend=0, styles=3, guides=3, source_width=56, source_height=48, style=255 - source,
        source=source, width=width, height=height, target=target, modulation=None,
        style_weights=third, guide_weights=third, uniformity=ctypes.c_float(3500), patch=5, vote=1,
        levels=3, rounds=numpy.int32([6] * 3), searches=numpy.int32([4] * 3),
        thresholds=numpy.int32([5] * 3), extra=0, field=numpy.zeros((height, width, 2), "i4"),
        image=numpy.zeros((height, width, 3), "u1"), error=numpy.zeros((height, width), "f4"))
    arguments.update(changes)
    values = [ctypes.c_void_p(value.ctypes.data) if isinstance(value, numpy.ndarray) else value
              for value in arguments.values()]
    library.ebsynthRun(*values[:24 if library is EZSYNTH else 23])
    return arguments["image"], arguments["field"], arguments["error"]


def patch_error(image, target, field, x, y):
    source = blobs(56, 48, 1).astype(float)
    u, v = field[y, x]
    theirs = numpy.dstack([255 - source, source])[v - 2:v + 3, u - 2:u + 3]
    return ((numpy.dstack([image, target])[y - 2:y + 3, x - 2:x + 3] - theirs) ** 2).sum() / 3


def in_new_process(code):
    here = pathlib.Path(__file__).resolve().parent
    return subprocess.run([sys.executable, "-c", "from test_drop_in import *\n" + code], cwd=here,
                          text=True, capture_output=True, timeout=120, check=True)


class LibraryTest(InFolder):
    target = blobs(64, 48, 2)

    def test_both_libraries_give_what_the_program_gives(self):
        write_still()
        self.fragsynth(*STILL)
        image, field, untouched = call(EBSYNTH, self.target)
        other_image, other_field, error = call(EZSYNTH, self.target)
        assert_array_equal(image, read("output.png"))
        assert_array_equal(other_image, image)
        assert_array_equal(other_field, field)
        self.assertFalse(untouched.any())
        self.assertTrue((field >= 2).all() and (field < [54, 46]).all())
        points = [(x, y) for x in range(2, 62, 7) for y in range(2, 46, 7)]
        expected = [patch_error(image, self.target, field, x, y) for x, y in points]
        assert_allclose([error[y, x] for x, y in points], expected, rtol=0.02)

    def test_optional_arguments(self):
        plain = call(EZSYNTH, self.target)[0]
        assert_array_equal(call(EZSYNTH, self.target, field=None, error=None, backend=2)[0], plain)
        for change in (dict(vote=2), dict(extra=1), dict(modulation=self.target),
                       dict(rounds=numpy.int32([6, 6, 0]))):
            with self.subTest(list(change)):
                self.assertTrue((call(EZSYNTH, self.target, **change)[0] != plain).any())
        self.assertEqual([EBSYNTH.ebsynthBackendAvailable(n) for n in range(4)], [1, 1, 1, 0])

    def test_threads_get_what_calls_in_turn_get(self):
        calls = [((EBSYNTH, EZSYNTH)[n % 2], blobs(32, 24 + 8 * (n % 3), n)) for n in range(8)]
        with concurrent.futures.ThreadPoolExecutor(8) as pool:
            together = list(pool.map(lambda arguments: call(*arguments)[0], calls))
        for arguments, image in zip(calls, together):
            assert_array_equal(image, call(*arguments)[0])

    def test_a_failed_call_says_why_and_leaves_the_image(self):
        done = in_new_process("""
for change in (dict(patch=4), dict(guides=25), dict(levels=0), dict(vote=7), dict(backend=9),
               dict(rounds=None), dict(style=None), dict(uniformity=ctypes.c_float(-1))):
    assert not call(EBSYNTH, LibraryTest.target, **change)[0].any()
""")
        self.assertRegex(done.stderr,
                         "^ebsynth: error: .*patch size is 4.*\n.*25.*\n.*0 pyramid.*\n"
                         ".*vote mode 7.*\n.*backend 9.*\n.*NULL\n.*style.*\n.*uniformity.*\n$")

    def test_a_forked_child_is_told_rather_than_hung(self):
        done = in_new_process("""
EBSYNTH.ebsynthBackendAvailable(0)
if os.fork() == 0:
    call(EBSYNTH, LibraryTest.target)
    os._exit(0)
os.wait()
""")
        self.assertIn("forked", done.stderr)

    def test_a_fork_while_another_thread_is_in_a_call(self):
        done = in_new_process("""
import signal, threading
EBSYNTH.ebsynthBackendAvailable(0)
worker = threading.Thread(target=call, args=(EBSYNTH, LibraryTest.target))
worker.start()
worker.join(0.02)
if os.fork() == 0:
    signal.alarm(20)
    os._exit(EBSYNTH.ebsynthBackendAvailable(0))
assert os.wait()[1] == 0
""")
        self.assertEqual(done.stderr, "")

    @unittest.skipUnless(sys.platform == "linux", "needs EGL")
    def test_a_context_that_the_host_ends_is_replaced(self):
        done = in_new_process("""
first = call(EBSYNTH, LibraryTest.target)[0]
egl, pointer = ctypes.CDLL("libEGL.so.1"), ctypes.c_void_p
egl.eglGetProcAddress.restype = egl.eglGetPlatformDisplay.restype = pointer
devices, count = (pointer * 64)(), ctypes.c_int()
query = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int, pointer, pointer)
query(egl.eglGetProcAddress(b"eglQueryDevicesEXT"))(64, devices, ctypes.addressof(count))
PLATFORM_DEVICE, NONE = 0x313F, 0x3038
for device in devices[:count.value]:
    for attributes in None, (ctypes.c_long * 1)(NONE):
        display = egl.eglGetPlatformDisplay(PLATFORM_DEVICE, pointer(device), attributes)
        assert egl.eglTerminate(pointer(display))
assert_array_equal(call(EBSYNTH, LibraryTest.target)[0], first)
""")
        self.assertEqual(done.stderr, "")


class ProgramTest(InFolder):
    def ebsynth(self, words, **environment):
        write_still()
        return subprocess.run([BUILD / "ebsynth", *STILL, *words.split()], text=True, check=True,
                              env={**os.environ, **environment}, capture_output=True).stdout

    def test_it_prints_the_settings_and_always_writes_png(self):
        self.assertRegex(
            self.ebsynth("-searchvoteiters 12 -patchmatchiters 6 -output 0001.jpg"),
            "^uniformity: 3500\npatchsize: 5\npyramidlevels: 3\nsearchvoteiters: 12\n"
            "patchmatchiters: 6\nstopthreshold: 5\nextrapass3x3: no\nbackend: (cpu|cuda)\n"
            "result was written to 0001.jpg\n$")
        self.assertEqual(pathlib.Path("0001.jpg").read_bytes()[:4], b"\x89PNG")
        self.assertFalse(os.path.exists("0001.bin"))

    def test_the_environment_chooses_the_preset(self):
        with mock.patch.dict(os.environ, FRAGSYNTH_PRESET="fast"):
            self.ebsynth("-output tool.png")
            fast = call(EBSYNTH, read("target.png"))[0]
        self.fragsynth(*STILL, "-preset", "fast")
        assert_array_equal(read("tool.png"), read("output.png"))
        assert_array_equal(fast, read("output.png"))
        self.assertTrue((call(EBSYNTH, read("target.png"))[0] != fast).any())
        with mock.patch.dict(os.environ, FRAGSYNTH_PRESET="quick"):
            self.assertRaises(subprocess.CalledProcessError, self.ebsynth, "")
            self.assertFalse(call(EBSYNTH, read("target.png"))[0].any())

    def test_the_error_file_lies_beside_the_output(self):
        os.mkdir("v1.2")
        self.ebsynth("-output v1.2/0001.jpg", FRAGSYNTH_ERROR_BIN="1")
        contents = pathlib.Path("v1.2/0001.bin").read_bytes()
        self.assertEqual(struct.unpack("<q", contents[:8]), (64 * 48,))
        assert_array_equal(numpy.frombuffer(contents[8:], "<f4"),
                           call(EZSYNTH, read("target.png"))[2].ravel())
