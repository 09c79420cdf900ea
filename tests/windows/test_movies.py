"""Pipes to a real ffmpeg.exe."""

import glob
import os
import pathlib
import shutil

import numpy

from support import noise, read, write
from wine import TOOLS, UnderWine, drive_path

NAMES = ("a b", "-y", "%PATH% & echo ^ !x!", "Zoë's 映像 😀", "a;b,c=[d]", "%20d")


def pictures(folder):
    return numpy.array([read(path) for path in sorted(glob.glob(f"{folder}/*.png"))])


class Movies(UnderWine):
    def setUp(self):
        super().setUp()
        # Text mode would mangle line ends, and stop at the byte 26.
        for number in range(3):
            frame = noise(96, 128, 3, seed=number)
            frame[0, :2] = (13, 10, 26), (10, 26, 13)
            write(f"frames/{number}.png", frame)

    def encode(self, movie, **options):
        """Every frame is a key, so the movie holds them as they are."""
        return self.windows("video", "-frames", "frames", "-keys", "frames", f"-output={movie}",
                            **options)

    def test_names_stay_names_and_bytes_stay_bytes(self):
        deep = os.path.join(*["x" * 60] * 5)
        os.makedirs(deep)
        for index, name in enumerate((*NAMES, drive_path(f"{deep}/long"))):
            with self.subTest(name):
                self.encode(f"{name}.mkv")
                self.windows("video", f"-frames={name}.mkv", "-extract", f"out{index}")
                numpy.testing.assert_array_equal(pictures(f"out{index}"), pictures("frames"))
        self.assertCountEqual(glob.glob("*.mkv"), [f"{name}.mkv" for name in NAMES])
        self.assertEqual(os.listdir(deep), ["long.mkv"])
        self.assertEqual(glob.glob(".*"), [])
        self.fragsynth("video", "-frames", "a b.mkv", "-extract", "linux")
        numpy.testing.assert_array_equal(pictures("linux"), pictures("frames"))

    def test_frames_that_no_pipe_can_hold(self):
        for number in range(3):
            write(f"frames/{number}.png", noise(360, 640, 3, seed=number))
        self.encode("large.mkv")
        self.windows("video", "-frames", "large.mkv", "-extract", "back")
        numpy.testing.assert_array_equal(pictures("back"), pictures("frames"))

    def test_ffmpeg_can_be_named(self):
        os.mkdir("my 工具")
        shutil.copy(TOOLS / "ffmpeg/ffmpeg.exe", "my 工具/coder.exe")
        self.encode("a.mkv", WINEPATH="", FRAGSYNTH_FFMPEG=drive_path("my 工具/coder"))
        named = {"WINEPATH": "", "FRAGSYNTH_FFMPEG": drive_path("my 工具/coder")}
        words = "video", "-frames", "a.mkv", "-extract", "out"
        self.assertIn("needs the ffprobe program", self.windows(*words, status=1, **named).stderr)
        shutil.copy(TOOLS / "ffmpeg/ffprobe.exe", "my 工具")
        self.windows(*words, **named)
        numpy.testing.assert_array_equal(pictures("out"), pictures("frames"))

    def test_neither_a_script_nor_the_current_folder_stands_in_for_ffmpeg(self):
        shutil.copy(TOOLS / "ffmpeg/ffmpeg.exe", ".")
        os.mkdir("bin")
        pathlib.Path("bin/ffmpeg.bat").write_text("echo > ran")
        said = self.encode("a.mkv", status=1, WINEPATH=drive_path("bin")).stderr
        self.assertIn("movies need the ffmpeg program", said)
        self.assertCountEqual(os.listdir(), ["bin", "ffmpeg.exe", "frames"])
