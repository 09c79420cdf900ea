"""The program among other processes: pipes, terminals, signals, full disks and GNU parallel."""

import functools
import json
import os
import pathlib
import pty
import re
import resource
import select
import shutil
import signal
import subprocess
import sys
import time
import unittest

from support import (IS_SANITIZED, PATIENCE_SECONDS, PROGRAM, STILL, InFolder, read, send_signal,
                     write_still)

JOB = " ".join(STILL)
ENDLESS = "-searchvoteiters 1000 -patchmatchiters 1000 -stopthreshold 0"
FARMS_PAGE = pathlib.Path(__file__).resolve().parents[2] / "docs/farms.md"


def contents(path):
    return pathlib.Path(path).read_bytes()


def read_until(screen, pattern):
    text, deadline = b"", time.monotonic() + PATIENCE_SECONDS
    while not re.search(pattern, text):
        assert time.monotonic() < deadline, f"the terminal shows only {text!r}"
        if select.select([screen], [], [], 0.1)[0]:
            text += os.read(screen, 4096)
    return text


class ProcessTest(InFolder):
    def setUp(self):
        super().setUp()
        write_still()
        os.mkdir("out")

    def start(self, *words, **options):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen([PROGRAM, *words], text=True, **{**streams, **options})
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def open_terminal(self):
        ends = pty.openpty()
        for end in ends:
            self.addCleanup(os.close, end)
        return ends

    def batch_after_one_job(self, **options):
        """A job's result comes while standard input is still open."""
        process = self.start("batch", "-", "-json", **options)
        print(JOB, "-output out/first.png", file=process.stdin, flush=True)
        self.assertEqual(json.loads(process.stdout.readline())["status"], "done")
        return process

    def test_a_signal_leaves_earlier_outputs_whole_and_nothing_else(self):
        pathlib.Path("out/old.png").write_bytes(b"old")
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            with self.subTest(number):
                screen, terminal = self.open_terminal()
                process = self.batch_after_one_job(stderr=terminal)
                for name in ("old", "new"):
                    print(JOB, ENDLESS, f"-output out/{name}.png", file=process.stdin, flush=True)
                read_until(screen, rb"% line 2,")  # the progress bar of the first endless job
                send_signal(process, number)
                self.assertEqual(process.wait(30), -number)
                self.assertEqual(sorted(path.name for path in pathlib.Path("out").glob("*.png")),
                                 ["first.png", "old.png"])
                self.assertEqual(contents("out/old.png"), b"old")
                self.assertEqual(read("out/first.png").shape, (48, 64, 3))

    def test_sigint_ends_a_wait_for_input(self):
        process = self.batch_after_one_job()
        send_signal(process, signal.SIGINT)
        self.assertEqual(process.wait(30), -signal.SIGINT)
        self.assertEqual(process.stderr.read(), "fragsynth: 1 done\n")

    def test_a_disk_that_fills_keeps_all_of_a_jobs_old_outputs(self):
        def room_for_the_picture_alone():
            resource.setrlimit(resource.RLIMIT_FSIZE, (12000, 12000))

        for name in ("a.png", "a.flo"):
            pathlib.Path("out", name).write_bytes(b"old")
        process = self.start(*STILL, "-output", "out/a.png", "-field", "out/a.flo",
                             preexec_fn=room_for_the_picture_alone,
                             env={**os.environ, "MESA_SHADER_CACHE_DISABLE": "true"})
        self.assertEqual(process.wait(120), 1)
        self.assertIn("out/a.flo: cannot write", process.stderr.read())
        self.assertEqual([contents(path) for path in pathlib.Path("out").iterdir()], [b"old"] * 2)

    @unittest.skipUnless(sys.platform == "linux", "needs a limit on the address space")
    @unittest.skipIf(IS_SANITIZED, "a sanitizer reserves terabytes of address space")
    def test_a_limit_on_memory_gives_the_picture_or_is_named(self):
        self.fragsynth(*STILL)
        endings = set()
        for kind, megabytes in [*((resource.RLIMIT_AS, n) for n in range(160, 520, 24)),
                                *((resource.RLIMIT_DATA, n) for n in (40, 300)),
                                (resource.RLIMIT_AS, 2000)]:
            limit = functools.partial(resource.setrlimit, kind, (megabytes << 20,) * 2)
            process = self.start(*STILL, "-output", "out/a.png", preexec_fn=limit)
            endings.add(process.wait(120))
            if process.returncode == 0:
                self.assertEqual(contents("out/a.png"), contents("output.png"))
            else:
                self.assertRegex(process.stderr.read(), "^fragsynth: error: .*memory", megabytes)
        self.assertEqual(endings, {0, 1})

    def first_frames(self, lines, shard):
        pathlib.Path("jobs.txt").write_text(lines)
        process = self.start("batch", "jobs.txt", "-dry-run", "-json", "-shard", shard)
        return [json.loads(process.stdout.readline() or "{}").get("frame") for _ in range(3)]

    def test_a_shard_of_a_huge_range_starts_at_once(self):
        huge = f"{JOB} -range 5-999999999 -output out/%d.png\n"
        chained = huge + "filter out/%d.png -blur 1 -range 5-999999999 -output out/soft%d.png\n"
        self.assertEqual(self.first_frames(huge, "1/2"), [5, 7, 9])
        self.assertEqual(self.first_frames(chained, "3/3"), [7, 10, 13])
        for tied in ("filter out/77.png -blur 1 -output soft.png\n",
                     "filter target.png -blur 1 -output style.png\n",
                     "filter out/1%d.png -blur 1 -range 0-9 -output soft%d.png\n"):
            pathlib.Path("jobs.txt").write_text(huge + tied)
            refused = self.fragsynth("batch", "jobs.txt", "-shard", "1/2", status=1)
            self.assertIn("a -range this long", refused.stderr)

    def test_a_batch_or_a_shard_without_work_says_so(self):
        pathlib.Path("jobs.txt").write_text("# nothing\n")
        self.assertIn("jobs.txt: no jobs", self.fragsynth("batch", "jobs.txt").stderr)
        self.assertIn("fewer jobs than shards", self.fragsynth(*STILL, "-shard", "2/2").stderr)

    def test_eight_processes_share_a_device_and_an_empty_cache(self):
        self.fragsynth(*STILL)
        environment = {**os.environ, "FRAGSYNTH_CACHE": os.path.abspath("cache")}
        processes = [self.start(*STILL, "-output", f"out/{n % 7}.png", env=environment)
                     for n in range(8)]
        self.assertEqual([process.wait(120) for process in processes], [0] * 8)
        self.fragsynth(*STILL, "-output", "out/later.png", **environment)
        self.assertEqual([contents(path) for path in pathlib.Path("out").iterdir()],
                         [contents("output.png")] * 8)

    def test_gnu_parallel_as_the_manual_gives_it(self):
        lines = [f"{JOB} -seed {seed} -output out/{seed}.png\n" for seed in range(5)]
        pathlib.Path("jobs.txt").write_text("".join(lines))
        self.fragsynth("batch", "jobs.txt")
        whole = {path.name: contents(path) for path in pathlib.Path("out").iterdir()}
        script = re.search(r"```sh\n(devices=.*?)```", FARMS_PAGE.read_text(), re.DOTALL)[1]
        environment = {**os.environ, "PATH": os.environ["BUILD"] + os.pathsep + os.environ["PATH"],
                       "PARALLEL_HOME": os.getcwd()}
        for devices in ("0", "0 0 0"):
            shutil.rmtree("out")
            os.mkdir("out")
            subprocess.run(["sh", "-ec", re.sub('devices=".*"', f'devices="{devices}"', script)],
                           env=environment, check=True, capture_output=True)
            self.assertEqual({path.name: contents(path) for path in pathlib.Path("out").iterdir()},
                             whole)

    def test_only_a_terminal_gets_a_progress_bar(self):
        def shown(*words):
            screen, terminal = self.open_terminal()
            self.assertEqual(self.start(*STILL, *words, stderr=terminal).wait(120), 0)
            os.write(terminal, b"end")
            return read_until(screen, rb"end$")

        self.assertRegex(shown(), rb"\[[#-]+\] +\d+% +\r {31,}\rend$")
        self.assertEqual(shown("-quiet"), b"end")
        self.assertEqual(self.fragsynth(*STILL).stderr, "")
