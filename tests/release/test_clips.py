"""What the second release stored of clips is kept and built on. README.md describes the files."""

import json
import os
import pathlib
import shutil
import subprocess
import tarfile
import tempfile

import numpy
from support import InFolder, read

ARCHIVE = pathlib.Path(__file__).resolve().parent / "clips.tar.xz"
LENGTH, GAP = 10, 6  # the frame that a finished run has lost
# These filled masks that were traced and then not stored. Today's masks differ, so they start over.
TRACED_ANEW = {"remove_movie"}

# The mean difference from the truth in the worst frame, in grey levels, by the job's scene.
# README.md gives what lies either side.
TOLERANCES = {"wall": 16, "large": 10, "discs": 15, "post": 20, "flicker": 7}
MAP_TOLERANCE = 1.5  # pixels

with tarfile.open(ARCHIVE) as archive:
    JOBS = json.load(archive.extractfile("jobs.json"))


def identities(paths):
    return {path: (path.stat().st_ino, path.read_bytes()) for path in paths}


def numbered(folder):
    return {int(path.stem): path for path in pathlib.Path(folder).glob("[0-9]*")}


class Clips(InFolder):
    @classmethod
    def setUpClass(cls):
        cls.stored = pathlib.Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run(["tar", "-xJf", ARCHIVE, "-m", "-C", cls.stored], check=True)

    def lay_out(self, name, run):
        self.name, self.job = name, JOBS[name]
        for folder in (f"scenes/{self.job['scene']}", f"runs/{name}/{run}"):
            shutil.copytree(self.stored / folder, ".", dirs_exist_ok=True)

    def resume(self, *words):
        """Returns how many frames were kept, and the notes."""
        done = self.fragsynth(*self.job["words"].split(), "-resume", "-json", *words)
        report = json.loads(done.stdout.splitlines()[-1])
        self.assertEqual(report["kept"] + report["frames"], LENGTH)
        return report["kept"], done.stderr

    def picture(self, path):
        if path.suffix in (".exr", ".dpx", ".tif"):  # which Pillow does not read
            self.fragsynth("filter", path, "-output", "converted.png")
            path = "converted.png"
        return numpy.atleast_3d(read(path)).astype(int)

    def pictures(self, folder):
        files = numbered(folder)
        self.assertEqual(sorted(files), list(range(LENGTH)))
        return [self.picture(files[number]) for number in range(LENGTH)]

    def results(self, run):
        if not (run / "out.mkv").exists():
            return self.pictures(run / "out")
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["ffmpeg", "-v", "error", "-i", run / "out.mkv", "-start_number", "0",
                            f"{folder}/%d.png"], check=True)
            return self.pictures(folder)

    def assert_near(self, results, truths, judged, tolerance):
        errors = [abs(result - truth)[where].mean()
                  for result, truth, where in zip(results, truths, judged)]
        self.assertLess(max(errors), tolerance, numpy.round(errors, 1))

    def assert_true(self):
        results, truth = self.results(pathlib.Path()), self.job["truth"]
        truths = (self.pictures(truth) if truth else
                  self.results(self.stored / "runs" / self.name / "finished"))
        # What no key shows is made up, and differently by each revision of the method.
        masks = f"{truth or 'painted'}_judged"
        judged = ([...] * LENGTH if self.job["scene"] == "flicker" else
                  [mask[..., 0] > 0 for mask in self.pictures(masks)])
        self.assertEqual(results[0].shape, truths[0].shape)
        if "-cutout" in self.job["words"]:  # that release left colours under clear pixels
            results, truths = ([picture * (picture[..., 3:] > 0) for picture in pictures]
                               for pictures in (results, truths))
        self.assert_near(results, truths, judged, TOLERANCES[self.job["scene"]])
        if "-pass stmap" in self.job["words"]:
            self.assert_mapped(judged)

    def assert_mapped(self, judged):
        """The map points into either key. The wall moves 2 to the left and 1 up in each frame."""
        height, width = judged[0].shape
        y, x = numpy.mgrid[:height, :width] + 0.5
        errors = []
        for number, (stmap, where) in enumerate(zip(self.pictures("stmap"), judged)):
            u, v = stmap[..., 0] / 255 * width, (1 - stmap[..., 1] / 255) * height
            distances = [numpy.hypot(u - x - 2 * (number - key), v - y - (number - key))
                         for key in (0, LENGTH - 1)]
            errors.append(numpy.minimum(*distances)[where].mean())
        self.assertLess(max(errors), MAP_TOLERANCE, numpy.round(errors, 1))
        for trust, where in zip(self.pictures("trust"), judged):
            self.assertGreater(trust[where].mean(), 128)

    def check_finished(self, name):
        self.lay_out(name, "finished")
        if GAP in numbered("out"):
            numbered("out")[GAP].unlink()
        files = identities(numbered("out").values())
        self.assertGreaterEqual(len(files), 3)
        self.assertEqual(self.resume()[0], len(files))
        self.assertEqual(identities(files), files)
        self.assert_true()

    def check_killed(self, name, run):
        self.lay_out(name, run)
        files = identities(numbered("out").values())
        waiting = numbered("out.mkv.frames")
        kept, said = self.resume("-dump", "dump")
        if name in TRACED_ANEW:
            self.assertEqual(kept, 0)
            self.assertEqual(list(pathlib.Path().rglob(".fragsynth-*")), [])
            self.assert_true()
            return
        self.assertEqual(kept, len(files) + len(waiting))
        self.assertEqual(identities(files), files)
        self.assertIn("going on from a checkpoint", said)
        self.assertNotIn("going back", said)
        # The dump shows each step's flow, so a walk that started over would leave more of them.
        flows = len(list(pathlib.Path("dump").glob("frame*-flow*")))
        self.assertTrue(0 < flows <= self.job["flows_left"][run] < self.job["flows"], flows)
        self.assertEqual(list(pathlib.Path().rglob(".fragsynth-*")), [])
        self.assert_true()

    def test_a_motion_cache_serves_or_is_rebuilt(self):
        self.lay_out("video_motion", "finished")
        shutil.rmtree("out")
        self.assertEqual(len(os.listdir("motion")), 3 * (LENGTH - 1) - 1)
        self.assertEqual(self.resume()[0], 0)
        self.assert_true()


def add_test(name, check, *arguments):
    setattr(Clips, f"test_{name}", lambda self: check(self, *arguments))


for name, job in JOBS.items():
    if "-output out.mkv" not in job["words"]:
        add_test(f"{name}_keeps_finished_frames", Clips.check_finished, name)
    for run in job["flows_left"]:
        add_test(f"{name}_goes_on_from_{run}", Clips.check_killed, name, run)
