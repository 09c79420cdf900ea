"""Long runs of the video command: kills, -resume, shards, a full disk, progress and memory."""

import glob
import os
import pathlib
import pty
import resource
import signal
import struct
import subprocess

from support import PROGRAM, InFolder, blobs, noise, pause_once_there_is, read, send_signal, write

VIDEO = [PROGRAM, "video", "-frames", "shot", "-keys", "keys"]


def write_shot(first, last, keys, seed=1):
    wide = blobs(128, 32, seed)
    for number in range(first, last + 1):
        frame = wide[:, number:number + 48]
        write(f"shot/{number:02}.png", frame)
        if number in keys:
            write(f"keys/{number}.png", 255 - frame + noise(32, 48, 3, seed=number) // 16)


def contents(folder):
    return {path.name: path.read_bytes() for path in pathlib.Path(folder).iterdir()}


def run(*words, **options):
    return subprocess.run([*VIDEO, *words], capture_output=True, text=True, timeout=120,
                          **{"check": True, **options})


class Runs(InFolder):
    def interrupt(self, words, once_there_is, how=signal.SIGKILL):
        with subprocess.Popen([*VIDEO, *words], stderr=subprocess.DEVNULL) as process:
            try:
                pause_once_there_is(process, once_there_is)
            finally:
                send_signal(process, how)
                process.send_signal(signal.SIGCONT)
        self.assertEqual(process.returncode, -how)

    def test_resume_gives_the_bytes_of_an_unbroken_run(self):
        write_shot(0, 47, (12, 30))
        run("-output", "whole", "-checkpoint", "0")
        whole = contents("whole")
        words = ["-output", "out", "-checkpoint", "3", "-resume"]
        # On the way back from the first key, between the keys, and after the last.
        for frame, how in ((6, signal.SIGKILL), (20, signal.SIGKILL), (36, signal.SIGINT)):
            self.interrupt(words, f"out/{frame:02}.png", how)
            for path in pathlib.Path("out").glob("*.png"):
                self.assertEqual(path.read_bytes(), whole[path.name])
        kept = os.stat("out/20.png").st_ino
        self.assertIn("going on from a checkpoint", run(*words).stderr)
        self.assertEqual(os.stat("out/20.png").st_ino, kept)
        self.assertEqual(contents("out"), whole)

    def test_a_wrong_blob_size_in_a_checkpoint_does_no_harm(self):
        write_shot(0, 15, (0, 15))
        run("-output", "whole")
        words = ["-output", "out", "-checkpoint", "3", "-resume"]
        self.interrupt(words, "out/05.png")
        with open(*glob.glob("out/.*.state"), "r+b") as state:
            state.seek(32)
            state.write(struct.pack("Q", 16))
        self.assertIn("going back to key 0", run(*words).stderr)
        self.assertEqual(contents("out"), contents("whole"))

    def test_each_file_is_decoded_once(self):
        write_shot(0, 7, (2, 5))
        self.assertRegex(run("-output", "out", "-profile").stderr, r"\n  decode +10 ")

    def test_a_short_movie_needs_files_only_for_frames_out_of_turn(self):
        write_shot(0, 11, [3])
        for name, interval, files in (("short", "100", 2), ("long", "5", 12)):
            said = run("-output", f"{name}.mkv", "-checkpoint", interval, "-profile").stderr
            self.assertRegex(said, rf"\n  encode +{files} ")
        self.assertEqual(*(pathlib.Path(name).read_bytes() for name in ("short.mkv", "long.mkv")))

    def test_a_movie_resumes_too(self):
        write_shot(0, 23, [0])
        run("-output", "whole.webm")
        self.interrupt(["-output", "out.webm", "-checkpoint", "10"], "out.webm.frames/00008.png")
        self.assertFalse(os.path.exists("out.webm"))
        self.assertIn("keeping", run("-output", "out.webm", "-resume").stderr)
        self.assertEqual(*(pathlib.Path(name).read_bytes() for name in ("out.webm", "whole.webm")))
        self.assertEqual(sorted(os.listdir()), ["keys", "out.webm", "shot", "whole.webm"])

    def test_shards_at_once_give_the_bytes_of_one_run(self):
        write_shot(0, 9, (2, 3, 7))
        write_shot(10, 14, [14], seed=2)
        self.assertIn("new shots start at 10", run("-output", "whole").stderr)
        shards = [subprocess.Popen([*VIDEO, "-quiet", "-output", "out", "-checkpoint", "1",
                                    "-shard", f"{index}/3"]) for index in (1, 2, 3, 1, 2, 3)]
        self.assertEqual([shard.wait(120) for shard in shards], [0] * 6)
        self.assertEqual(contents("out"), contents("whole"))

        plans = [run("-output", "out", "-dry-run", "-shard", f"{index}/3").stdout.splitlines()[1:]
                 for index in (1, 2, 3)]
        self.assertTrue(all(plans))
        self.assertCountEqual(sum(plans, []),
                              run("-output", "out", "-dry-run").stdout.splitlines()[1:])
        self.assertRegex(run("-output", "none", "-shard", "9/9").stderr,
                         "9/9 has no frames to paint: .* keys and cuts, and this one has 4 pieces")

    def test_a_full_disk_is_an_error_and_damages_nothing(self):
        write_shot(0, 3, [0])
        run("-output", "out")
        before = contents("out")
        failed = run("-output", "out", "-seed", "1", check=False,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
        self.assertEqual(failed.returncode, 1)
        self.assertRegex(failed.stderr, r"out/\d+.png: cannot write")
        self.assertEqual(contents("out"), before)

    def test_a_terminal_shows_frames_rate_and_time_left(self):
        write_shot(0, 23, [0])
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        subprocess.run([*VIDEO, "-output", "out"], stderr=terminal, check=True, timeout=120,
                       env={**os.environ, "TERM": "xterm"})
        self.assertRegex(os.read(screen, 1 << 16).decode(),
                         r"(\d+/24 frames written|first of 24 frames), [\d.]+ s left")

    def peak_bytes(self, length):
        """Every frame is a key, so this is quick. The engine's tests count its own textures."""
        for folder in ("shot", "keys"):
            os.makedirs(folder, exist_ok=True)
            for number in range(len(os.listdir(folder)), length):
                os.link("picture.ppm", f"{folder}/{number}.ppm")
        # The sanitizer would hold on to what is freed.
        options = os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
        with subprocess.Popen([*VIDEO, "-quiet", "-output", "out/%d.ppm"],
                              env={**os.environ, "ASAN_OPTIONS": options}) as process:
            _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0)
        return usage.ru_maxrss * 1024

    def test_memory_does_not_grow_with_length(self):
        write("picture.ppm", blobs(256, 256, 1))
        self.peak_bytes(40)  # compiles the shaders
        short = self.peak_bytes(40)
        self.assertLess(self.peak_bytes(240) - short, 200 * read("picture.ppm").nbytes / 3)
