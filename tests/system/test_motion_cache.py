"""-motion and -motion-only."""

import os
import pathlib
import re
import resource
import subprocess

import numpy
from support import PROGRAM, InFolder, blobs, read, write

FRAMES = 6
RENDER = "video -frames shot -keys keys -profile".split()


def contents(folder):
    return {path.name: path.read_bytes() for path in pathlib.Path(folder).iterdir()}


def inodes(folder):
    return {entry.name: entry.inode() for entry in os.scandir(folder)}


def flow_passes(profile):
    return sum(map(int, re.findall(r" densify +(\d+)", profile)))


class MotionCache(InFolder):
    def setUp(self):
        super().setUp()
        wide = blobs(128, 48, 1)
        for number in range(FRAMES):
            write(f"shot/{number}.png", wide[:, number:number + 64])
        write("keys/0.png", 255 - read("shot/0.png"))
        # The subject is found by a few flows from the key, which no cache keeps. Without a weight
        # for masks it is not looked for.
        self.subject_passes = (
            flow_passes(self.fragsynth(*RENDER, "-output", "plain").stderr) -
            flow_passes(self.fragsynth(*RENDER, "-output", "other", "-mask-weight", "0").stderr))

    def render(self):
        """Returns whether any flow from frame to frame was estimated."""
        said = self.fragsynth(*RENDER, "-output", "out", "-motion", "cache").stderr
        self.assertEqual(contents("out"), contents("plain"))
        return flow_passes(said) != self.subject_passes

    def test_it_is_filled_used_and_mended(self):
        self.fragsynth(*RENDER, "-motion", "flows", "-motion-only")
        self.assertTrue(self.render())
        whole, before = contents("cache"), inodes("cache")
        self.assertLess(max(map(len, whole.values())), 64 * 48 * 8)
        self.assertFalse(self.render())
        # Each step leaves an entry for drafts too, which every render writes anew.
        flows, after = os.listdir("flows"), inodes("cache")
        self.assertEqual((len(flows), len(after)), (2 * (FRAMES - 1), 3 * (FRAMES - 1)))
        self.assertEqual([after[name] for name in flows], [before[name] for name in flows])
        for index, name in enumerate(whole):
            pathlib.Path("cache", name).write_bytes(whole[name][:index * 9])
        self.assertTrue(self.render())
        self.assertEqual(contents("cache"), whole)

    def test_a_changed_frame_is_noticed(self):
        self.render()
        write("shot/3.png", numpy.roll(read("shot/3.png"), 1, 0))
        self.fragsynth(*RENDER, "-output", "plain")
        self.assertTrue(self.render())

    def test_shards_at_once_fill_it_for_one_stretch_and_any_command(self):
        words = [PROGRAM, *"video -quiet -frames shot -motion cache -motion-only -shard".split()]
        shards = [subprocess.Popen([*words, f"{index}/3"]) for index in (1, 2, 3, 1)]
        self.assertEqual([shard.wait(120) for shard in shards], [0] * 4)
        self.assertEqual(len(os.listdir("cache")), 2 * (FRAMES - 1))
        self.assertFalse(self.render())
        write("mattes/2.png", numpy.pad(numpy.full((16, 16), 255, numpy.uint8), ((16,), (24,))))
        said = self.fragsynth(*"roto -frames shot -keys mattes -output roto -motion cache "
                              "-profile".split()).stderr
        self.assertNotIn(" densify ", said)

    def test_a_filling_reads_the_frames_as_the_render_does(self):
        os.mkdir("light")
        self.fragsynth(*"filter shot/%d.png -range 0-5 -output light/%d.exr".split())
        write("keys/0.png", read("keys/0.png").repeat(2, 0).repeat(2, 1))
        job = [*RENDER, *"-frames light -size key -mask-weight 0 -motion cache".split()]
        for shard in ("1/2", "2/2"):
            self.fragsynth(*job, "-motion-only", "-shard", shard)
        self.assertEqual(flow_passes(self.fragsynth(*job, "-output", "out").stderr), 0)

    def test_a_folder_that_takes_nothing_fails_only_the_filling(self):
        def run(*words):
            return subprocess.run(
                [PROGRAM, *RENDER, "-motion", "cache", *words], text=True, capture_output=True,
                timeout=120, check=False,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)))

        write("keys/0.png", numpy.zeros((48, 64), numpy.uint8))
        done = run("-output", "out")
        self.assertEqual((done.returncode, done.stderr.count("does not take new files")), (0, 1))
        self.assertRegex(run("-motion-only").stderr, r"\.motion: cannot write")
        self.assertIn("needs -motion", self.fragsynth(*RENDER, "-motion-only", status=1).stderr)
