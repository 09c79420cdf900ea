"""-resume after damage, after inputs that changed during a run, and beside other renders."""

import glob
import json
import os
import pathlib
import random
import shutil
import signal
import subprocess

import numpy

from support import PROGRAM, InFolder, blobs, pause_once_there_is, read, write

LENGTH = 12
VIDEO = "video -frames shot -keys keys".split()
REMOVE = "remove -frames shot -masks masks".split()
DEFLICKER = "deflicker -frames shot -styled guide".split()
HEADER_BYTES = 56


def contents(folder):
    return {path.name: path.read_bytes() for path in pathlib.Path(folder).iterdir()}


def damaged(data, chance, reach=None):
    """With a wrong bit, a run of zeros, a piece missing or no end, within the first `reach`."""
    at = chance.randrange(reach or len(data))
    size = chance.randrange(1, 200)
    flipped = data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1:]
    zeroed = (data[:at] + bytes(size) + data[at + size:])[:len(data)]
    kinds = [flipped] if reach else [flipped, zeroed, data[:at] + data[at + size:], data[:at]]
    return chance.choice([kind for kind in kinds if kind != data])  # zeros may fall on zeros


def damage(path, chance, reach=None):
    file = pathlib.Path(path)
    file.write_bytes(damaged(file.read_bytes(), chance, reach))


class Resume(InFolder):
    def setUp(self):
        super().setUp()
        wide = blobs(128, 32, 1)
        for number in range(LENGTH):
            frame, mask = wide[:, number:number + 48], numpy.zeros((32, 48), numpy.uint8)
            mask[12:20, 2 * number + 4:2 * number + 12] = 255
            for folder, picture in (("shot", frame), ("masks", mask), ("guide", frame // 2)):
                write(f"{folder}/{number:02}.png", picture)
            if number in (0, LENGTH - 1):
                write(f"keys/{number:02}.png", 255 - frame)

    def paused(self, words, once_there_is):
        process = subprocess.Popen([PROGRAM, *words], stderr=subprocess.PIPE, text=True)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        pause_once_there_is(process, *once_there_is)
        return process

    def kill(self, words, *once_there_is):
        process = self.paused([*words, "-checkpoint", "3"], once_there_is)
        process.kill()
        process.wait()

    def test_frames_damaged_anywhere_are_made_again(self):
        words = [*VIDEO, "-output", "out", "-pass", "error", "errors", "-resume"]
        self.fragsynth(*words)
        whole = contents("out"), contents("errors")
        for seed, folder in enumerate(("out", "out", "errors")):
            chance = random.Random(seed)
            for path in sorted(glob.glob(f"{folder}/*.png"))[1:]:
                damage(path, chance)
            self.assertRegex(self.fragsynth(*words).stderr, "keeping 1 finished frame")
            self.assertEqual((contents("out"), contents("errors")), whole)

    def test_damage_to_a_checkpoint_never_reaches_the_frames(self):
        for command, rounds in ((VIDEO, 9), (REMOVE, 3)):
            for folder in ("out", "killed", "whole"):
                shutil.rmtree(folder, ignore_errors=True)
            self.fragsynth(*command, "-output", "whole")
            self.kill([*command, "-output", "out"], "out/05.png", "out/.*.state")
            os.rename("out", "killed")
            for seed in range(rounds):
                with self.subTest(command=command[0], seed=seed):
                    shutil.rmtree("out", ignore_errors=True)
                    shutil.copytree("killed", "out")
                    kind, reach = [("state", HEADER_BYTES), ("state", None),
                                   ("spool", None)][seed % 3]
                    damage(*glob.glob(f"out/.*.{kind}"), random.Random(seed), reach)
                    self.fragsynth(*command, "-output", "out", "-resume")
                    self.assertEqual(contents("out"), contents("whole"))

    def test_damage_to_the_motion_cache_never_reaches_the_frames(self):
        self.fragsynth(*VIDEO, "-output", "whole", "-motion", "motion")
        entries = contents("motion")
        for seed in range(3):
            chance = random.Random(seed)
            for name in sorted(entries):
                damage(f"motion/{name}", chance, 24 if seed == 0 else None)
            self.fragsynth(*VIDEO, "-output", "out", "-motion", "motion")
            self.assertEqual(contents("out"), contents("whole"))
            self.assertEqual(contents("motion"), entries)

    def test_an_input_that_changes_during_the_run_stops_it(self):
        write("keys/06.png", 255 - read("shot/06.png"))
        words = [*VIDEO, "-masks", "masks", "-guide", "guide", "-resume", "-output"]
        self.fragsynth(*words, "whole")
        for path in ("keys/11.png", "shot/11.png", "masks/11.png", "guide/11.png"):
            with self.subTest(path):
                shutil.rmtree("out", ignore_errors=True)
                original = read(path)
                process = self.paused([*words, "out"], ["out/00.png"])
                write(path, original[::-1, ::-1])
                process.send_signal(signal.SIGCONT)
                self.assertEqual(process.wait(120), 1)
                self.assertIn(f"{path}: it was changed during the run", process.stderr.read())
                write(path, original)
                self.fragsynth(*words, "out")
                self.assertEqual(contents("out"), contents("whole"))

    def test_an_input_that_is_saved_again_as_it_was_does_not(self):
        process = self.paused([*VIDEO, "-output", "out"], ["out/00.png"])
        for path in glob.glob("shot/*.png"):
            write("copy.png", read(path))
            os.replace("copy.png", path)
        process.send_signal(signal.SIGCONT)
        self.assertEqual(process.wait(120), 0)

    def test_a_render_leaves_its_neighbours_checkpoints(self):
        for scratch, mine, other in (("out", "out/a%d.png", "out/b%d.png"),
                                     ("scratch", "one/%d.png", "two/%d.png")):
            words = [*VIDEO, "-scratch", scratch, "-output"]
            self.kill([*words, mine], f"{scratch}/.*.state")
            for flags in ([], ["-seed", "1"]):
                self.fragsynth(*words, other, *flags)
            self.assertIn("going on from a checkpoint",
                          self.fragsynth(*words, mine, "-resume").stderr)

    def test_a_render_removes_its_own_stale_checkpoints(self):
        for scratch in ("out", "scratch"):
            words = [*VIDEO, "-scratch", scratch, "-output", "out"]
            self.kill(words, f"{scratch}/.*.state")
            self.fragsynth(*words, "-seed", "1")
            self.assertEqual(glob.glob(f"{scratch}/.*.s*"), [])

    def test_the_scratch_space_foretold_is_enough(self):
        for command in (VIDEO, [*VIDEO, "-pass", "stmap", "maps"], REMOVE, DEFLICKER):
            with self.subTest(command):
                shutil.rmtree("out", ignore_errors=True)
                words = [*command, "-output", "out"]
                told = json.loads(self.fragsynth(*words, "-dry-run", "-json").stdout)
                self.kill(words, "out/.*.state")
                used = os.path.getsize(*glob.glob("out/.*.spool"))
                self.assertTrue(used <= told["scratch_bytes"] < 2 * used, (used, told))
