"""No command destroys a user's work or leaves it for others to read, and each can be run twice."""

import os
import pathlib
import shutil
import subprocess

import numpy
from PIL import Image, PngImagePlugin

from support import PROGRAM, STILL, InFolder, blobs, noise, read, write, write_still, write_video

VIDEO = "video -frames frames -keys keys -preset fast".split()
FORMATS = "png jpg exr tif dpx webp ppm pfm npy".split()
PAINTED = "not as fragsynth wrote"


def contents(folder="."):
    return {str(path): path.read_bytes() for path in pathlib.Path(folder).rglob("*")
            if path.is_file()}


def touch_up(path):
    """Saved as by an editor that copies every text chunk, ours too."""
    with Image.open(path) as image:
        pixels, info = numpy.array(image), PngImagePlugin.PngInfo()
        for key, value in getattr(image, "text", {}).items():
            info.add_text(key, value)
    pixels[4:8, 4:8] ^= 128
    Image.fromarray(pixels).save(path, pnginfo=info)


class Case(InFolder):
    def assert_refused(self, pattern, *words, **environment):
        before = contents()
        self.assertRegex(self.fragsynth(*words, status=1, **environment).stderr, pattern)
        self.assertEqual(contents(), before)


class Pictures(Case):
    def setUp(self):
        super().setUp()
        write_still()

    def test_no_output_replaces_an_input_by_any_name(self):
        os.symlink("style.png", "soft.png")
        os.link("style.png", "hard.png")
        os.symlink(".", "here")
        for name in "style.png", "./target.png", "soft.png", "hard.png", "here/source.png":
            self.assert_refused("is an input", *STILL, "-output", name)
        self.fragsynth("filter", "style.png", "-output", "a.exr")
        for line in ("filter a.exr:R -output a.exr",
                     "inpaint style.png -mask source.png -output source.png",
                     "texture style.png -size 32x32 -output soft.png",
                     "upscale source.png -example style.png -output style.png",
                     "flow source.png style.png -occlusion style.png",
                     "-style a.exr -guide source.png target.png -error a.exr",
                     "filter style.png -output style.png -dry-run"):
            self.assert_refused("is an input", *line.split())

    def test_overwrite_lets_a_picture_replace_its_input(self):
        self.fragsynth("filter", "style.png", "-blur", "2", "-output", "soft.png")
        self.fragsynth("filter", "style.png", "-blur", "2", "-output", "style.png", "-overwrite")
        numpy.testing.assert_array_equal(read("style.png"), read("soft.png"))

    def test_as_ebsynth_other_files_are_replaced_and_inputs_only_on_request(self):
        os.symlink(PROGRAM, "ebsynth")
        write("output.png", noise(4, 4))
        for output, setting, status in ("output", "", 0), ("target", "", 1), ("target", "1", 0):
            done = subprocess.run(["./ebsynth", *STILL, "-output", f"{output}.png"], check=False,
                                  env={**os.environ, "FRAGSYNTH_OVERWRITE": setting},
                                  capture_output=True)
            self.assertEqual(done.returncode, status)
        numpy.testing.assert_array_equal(read("target.png"), read("output.png"))

    def test_a_dump_replaces_no_input(self):
        write("views/contact-sheet.png", read("style.png"))
        self.assert_refused("-dump: .* is an input", "filter", "views/contact-sheet.png",
                            "-output", "a.png", "-dump", "views")

    def test_a_line_of_a_batch_replaces_no_input_of_an_earlier_one(self):
        painting = read("style.png")
        pathlib.Path("jobs").write_text("filter style.png -blur 2 -output soft.png\n"
                                        "filter soft.png -blur 2 -output ./style.png\n")
        for flags in ["-dry-run"], []:
            self.assertRegex(self.fragsynth("batch", "jobs", *flags, status=1).stderr,
                             "line 2: ./style.png is an input of an earlier job")
        numpy.testing.assert_array_equal(read("style.png"), painting)
        self.fragsynth("batch", "jobs", "-overwrite")
        self.assertFalse(numpy.array_equal(read("style.png"), painting))

    def test_a_batch_reuses_a_file_that_it_made_and_runs_twice(self):
        pathlib.Path("jobs").write_text("".join(
            f"filter {name}.png -output step.png\nfilter step.png -blur 2 -output step.png\n"
            f"filter step.png -output {name}_soft.png\n" for name in ("style", "target")))
        for _ in range(2):
            self.assertIn("6 done", self.fragsynth("batch", "jobs").stderr)

    def test_a_sequence_makes_its_folder(self):
        words = "filter style.png -range -1-0 -output new/deep/%03d.png".split()
        self.fragsynth(*words, "-dry-run")
        self.assertFalse(os.path.exists("new"))
        self.fragsynth(*words)
        self.assertEqual(sorted(os.listdir("new/deep")), ["-01.png", "000.png"])


class Clips(Case):
    def setUp(self):
        super().setUp()
        write_video()

    def test_every_format_runs_twice_resumes_and_keeps_a_changed_frame(self):
        for kind in FORMATS:
            with self.subTest(kind):
                words = [*VIDEO, "-output", f"{kind}/%d.{kind}"]
                self.fragsynth(*words)
                self.fragsynth(*words, "-seed", "1")
                self.assertIn("keeping 3", self.fragsynth(*words, "-seed", "1", "-resume").stderr)
                self.fragsynth("filter", "frames/1.png", "-output", f"{kind}/1.{kind}")
                self.assert_refused(f"1.{kind} exists, and is {PAINTED}", *words, "-resume")
                self.fragsynth(*words, "-overwrite")
                whole = pathlib.Path(f"{kind}/1.{kind}").read_bytes()
                pathlib.Path(f"{kind}/1.{kind}").write_bytes(whole[:len(whole) // 2])
                self.assertIn("keeping 2", self.fragsynth(*words, "-resume").stderr)
                self.assertEqual(pathlib.Path(f"{kind}/1.{kind}").read_bytes(), whole)

    def test_a_touched_up_frame_gives_way_only_once_it_is_a_key(self):
        words = [*VIDEO, "-output", "out", "-pass", "trust", "trust"]
        self.fragsynth(*words)
        touch_up("out/1.png")
        for extra in [], ["-resume"], ["-dry-run"]:
            self.assert_refused(f"out/1.png .*{PAINTED}", *words, *extra)
        self.fragsynth(*words, "-range", "2")
        shutil.copy("out/1.png", "keys")
        self.fragsynth(*words, "-resume")
        touch_up("trust/0.png")
        self.assert_refused(f"trust/0.png .*{PAINTED}", *words)

    def test_our_fingerprint_in_its_usual_place_does_not_vouch_for_other_pixels(self):
        self.fragsynth(*VIDEO, "-output", "out")
        ours = pathlib.Path("out/1.png").read_bytes()
        theirs = pathlib.Path("frames/1.png").read_bytes()
        pathlib.Path("out/1.png").write_bytes(theirs[:-12] + ours[ours.rindex(b"tEXt") - 4:])
        self.assert_refused(PAINTED, *VIDEO, "-output", "out", "-resume")

    def test_unmarked_frames_as_of_an_earlier_release_give_way_to_the_same_picture(self):
        self.fragsynth(*VIDEO, "-output", "marked")
        for kind in "jpg", "ppm":
            words = [*VIDEO, "-output", f"{kind}/%d.{kind}"]
            self.fragsynth("filter", "marked/%d.png", "-range", "0-2", *words[-2:])
            self.fragsynth(*words)
            shutil.rmtree(kind)
            self.fragsynth("filter", "frames/%d.png", "-range", "0-2", *words[-2:])
            self.assert_refused(PAINTED, *words)

    def test_overwrite_never_reaches_the_inputs_of_a_clip(self):
        mask = numpy.zeros((32, 48), numpy.uint8)
        mask[10:20, 10:20] = 255
        write("drawn/1.png", mask)
        os.symlink("frames", "link")
        for line in ("remove -frames frames -keys drawn -output drawn",
                     "remove -frames frames -key 1 drawn/1.png -output drawn",
                     "remove -frames frames -keys drawn/%d.png -output drawn/%d.png",
                     "roto -frames frames -keys drawn -output link",
                     "deflicker -frames frames -styled frames -output new/../frames/%d.png",
                     "keys -frames frames/%d.png -output frames/%d.png"):
            self.assert_refused("input", *line.split(), "-overwrite")

    def test_a_dump_does_not_go_among_the_keys(self):
        self.assert_refused("-dump: keys is a folder of inputs",
                            *VIDEO, "-output", "out", "-dump", "keys")

    def test_a_frame_stays_ours_however_often_its_successor_fails_to_arrive(self):
        words = [*VIDEO, "-output", "out/%d.ppm"]
        self.fragsynth(*words)
        frame = pathlib.Path("out/1.ppm")
        first = frame.read_bytes()
        for _ in range(3):
            self.fragsynth(*words, "-key", "1", "frames/0.png")
            self.assertNotEqual(frame.read_bytes(), first)
            frame.write_bytes(first)  # as when the disk had room for the mark alone

    def test_a_batch_keeps_the_keys_and_the_movie_that_an_earlier_line_read(self):
        self.fragsynth(*VIDEO, "-output", "clip.mkv")
        kept = {path: pathlib.Path(path).read_bytes() for path in ("clip.mkv", "keys/0.png")}
        pathlib.Path("jobs").write_text("video -frames clip.mkv -keys keys -range 0 -output out\n"
                                        "filter frames/1.png -output keys/0.png\n"
                                        "video -frames frames -key 1 keys/2.png -output clip.mkv\n"
                                        "filter frames/1.png -output keys/1.png\n")
        self.assertIn("2 done, 2 failed", self.fragsynth("batch", "jobs", status=1).stderr)
        self.assertEqual({path: pathlib.Path(path).read_bytes() for path in kept}, kept)

    def test_a_movie_leaves_the_pictures_in_its_frames_folder(self):
        write("out.mp4.frames/00001.png", blobs(48, 32, 9))
        self.assert_refused(PAINTED, *VIDEO, "-output", "out.mp4")

    def test_extracting_twice_works_until_a_frame_is_painted(self):
        self.fragsynth(*VIDEO, "-output", "clip.mkv")
        words = "video -frames clip.mkv -extract taken".split()
        self.fragsynth(*words)
        first = contents("taken")
        self.fragsynth(*words)
        touch_up("taken/00001.png")
        self.assert_refused("00001.png exists", *words)
        self.fragsynth(*words, "-overwrite")
        self.assertEqual(contents("taken"), first)

    def test_a_movie_keeps_its_permissions_and_the_motion_cache_is_private(self):
        self.addCleanup(os.umask, os.umask(0o022))
        pathlib.Path("old.mp4").touch(0o640)
        for movie, mode in ("old.mp4", 0o640), ("new.mp4", 0o644):
            self.fragsynth(*VIDEO, "-output", movie, "-motion", "cache")
            self.assertEqual(os.stat(movie).st_mode & 0o777, mode)
        self.assertEqual({os.stat(path).st_mode & 0o777 for path in contents("cache")}, {0o600})
