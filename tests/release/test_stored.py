"""What the first release stored opens whole. README.md describes the files."""

import json
import os
import pathlib
import shutil
import struct
import subprocess

import numpy
from support import PROGRAM, InFolder, read

STORED = pathlib.Path(__file__).resolve().parent / "stored"
CLIENT = pathlib.Path(PROGRAM).parent / "tests/release/ebsynth_client"
WIDTH, HEIGHT, FRAMES, PIXELS_A_FRAME = 56, 24, range(10), 2
TWO_KEYS, ONE_KEY = ["-keys", "keys"], ["-key", "0", "keys/0.png"]
STATE_HEADER = struct.Struct("<20s3i2Q")

# The mean difference from the painting, in grey levels. README.md gives what lies either side.
TOLERANCE = 14


def frames_in(folder):
    return {path.name: path.read_bytes() for path in pathlib.Path(folder).glob("*.png")}


class Stored(InFolder):
    def setUp(self):
        super().setUp()
        shutil.copytree(STORED, ".", dirs_exist_ok=True)

    def assert_painted(self, frame, picture):
        """Over the part of the scene that both keys show."""
        left, right = PIXELS_A_FRAME * FRAMES[-1], WIDTH
        shift = PIXELS_A_FRAME * frame
        truth = read("painting.png")[:, left:right].astype(int)
        error = abs(picture[:, left - shift:right - shift] - truth).mean()
        self.assertLess(error, TOLERANCE, f"frame {frame}")

    def resume(self, folder, keys):
        kept = frames_in(folder)
        inodes = [os.stat(f"{folder}/{name}").st_ino for name in kept]
        said = self.fragsynth("video", "-frames", "frames", *keys, "-output", folder,
                              "-resume").stderr
        self.assertEqual([os.stat(f"{folder}/{name}").st_ino for name in kept], inodes)
        self.assertEqual({name: frames_in(folder)[name] for name in kept}, kept)
        self.assertEqual(sorted(os.listdir(folder)), [f"{frame}.png" for frame in FRAMES])
        for frame in FRAMES:
            self.assert_painted(frame, read(f"{folder}/{frame}.png"))
        return said

    def go_on(self, folder, keys):
        said = self.resume(folder, keys)
        self.assertIn("going on from a checkpoint", said)
        self.assertNotIn("going back", said)

    def test_finished_frames_are_kept(self):
        self.resume("finished", TWO_KEYS)

    def test_a_gap_among_finished_frames_is_filled(self):
        os.remove("finished/4.png")
        self.resume("finished", TWO_KEYS)

    def test_a_run_killed_on_the_way_back_goes_on(self):
        self.go_on("way_back", TWO_KEYS)

    def test_a_run_killed_on_the_way_forward_goes_on(self):
        self.go_on("way_forward", TWO_KEYS)

    def test_a_killed_run_from_one_key_goes_on(self):
        self.go_on("one_key", ONE_KEY)

    def resume_from_movie(self, folder, *words):
        """Each release made other pixels of the movie, and so other fingerprints."""
        shutil.copytree(STORED.parent / "from_movie", ".", dirs_exist_ok=True)
        pathlib.Path(folder, "00007.png").unlink(missing_ok=True)
        kept = frames_in(folder)
        command = "video", "-frames", "clip.mp4", *TWO_KEYS, *words, "-output", folder, "-resume"
        done = self.fragsynth(*command, "-json")
        self.assertEqual(json.loads(done.stdout)["kept"], len(kept))
        self.assertEqual({name: frames_in(folder)[name] for name in kept}, kept)
        self.assertEqual(sorted(os.listdir(folder)), [f"{frame:05}.png" for frame in FRAMES])
        for frame in FRAMES:
            self.assert_painted(frame, read(f"{folder}/{frame:05}.png"))
        self.assertEqual(json.loads(self.fragsynth(*command, "-json").stdout)["kept"], len(FRAMES))
        reseeded = self.fragsynth(*command, "-seed", "5", "-dry-run", "-json")
        self.assertEqual(json.loads(reseeded.stdout)["kept"], 0)
        return done.stderr

    def test_frames_from_a_movie_are_kept(self):
        self.resume_from_movie("first_finished")

    def test_a_killed_run_from_a_movie_goes_on(self):
        said = self.resume_from_movie("first_way_forward")
        self.assertIn("going on from a checkpoint", said)
        self.assertNotIn("going back", said)

    def test_frames_with_colours_matched_to_a_movie_are_kept(self):
        self.resume_from_movie("second_matched", "-match-colours")

    def resume_in_library(self, folder, first_step, written):
        for kind in ("frame", "key"):
            for path in pathlib.Path(f"{kind}s").iterdir():
                read(path).tofile(kind + path.stem)
        state = next(pathlib.Path(folder).glob(".*.state")).read_bytes()
        blob_size = STATE_HEADER.unpack_from(state)[4]
        pathlib.Path("state0").write_bytes(state[STATE_HEADER.size:])
        for spool in pathlib.Path(folder).glob(".*.spool"):
            for slot, blob in enumerate(numpy.fromfile(spool, numpy.uint8).reshape(-1, blob_size)):
                blob.tofile(f"blob{slot + 1}")
        steps = subprocess.check_output([CLIENT, str(int(blob_size > 0)), str(blob_size)],
                                        text=True, timeout=120)
        self.assertEqual(steps.split()[0], first_step)
        self.assertEqual(sorted(map(str, pathlib.Path().glob("result*"))),
                         [f"result{frame}" for frame in written])
        for frame in written:
            picture = numpy.fromfile(f"result{frame}", numpy.uint8).reshape(HEIGHT, WIDTH, 3)
            self.assert_painted(frame, picture)

    def test_the_library_goes_on_from_the_way_back(self):
        self.resume_in_library("way_back", "5/16", FRAMES[1:])

    def test_the_library_goes_on_from_the_way_forward(self):
        self.resume_in_library("way_forward", "13/16", FRAMES[5:])

    def test_the_library_goes_on_from_one_key(self):
        self.resume_in_library("one_key", "5/9", FRAMES[5:])

    def test_a_batch_gives_the_same_json_and_error_file(self):
        os.remove("error.bin")
        lines = self.fragsynth("batch", "jobs.txt", "-json", status=1,
                               FRAGSYNTH_ERROR_BIN="1").stdout.splitlines()
        released = (STORED / "jobs.json").read_text().splitlines()
        self.assertEqual(len(lines), len(released))
        for old, new in zip(map(json.loads, released), map(json.loads, lines)):
            for key, value in old.items():
                if key in ("seconds", "error"):
                    self.assertIsInstance(new[key], type(value))
                else:
                    self.assertEqual(new[key], value)
            self.assertEqual(os.path.exists(old["output"]), old["status"] == "done")

        layout = numpy.dtype([("count", "<i8"), ("errors", "<f4", WIDTH * HEIGHT)])
        old, new = (numpy.frombuffer((folder / "error.bin").read_bytes(), layout)
                    for folder in (STORED, pathlib.Path()))
        self.assertEqual([*old["count"], *new["count"]], [WIDTH * HEIGHT] * 2)
        numpy.testing.assert_allclose(new["errors"], old["errors"], rtol=0.01)
