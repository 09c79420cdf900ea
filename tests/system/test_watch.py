"""-watch, and its player on an X server of our own."""

import os
import pathlib
import queue
import shutil
import signal
import subprocess
import threading
import time

from support import (PATIENCE_SECONDS, PROGRAM, OnDisplay, blobs, pause_once_there_is, read,
                     send_signal, write)

FRAMES = 9
SECONDS_BETWEEN_LOOKS = 0.1  # at the keys, by the program
INPUTS = "-frames shot -keys keys".split()


def contents(folder):
    return {path.name: path.read_bytes() for path in pathlib.Path(folder).glob("[!.]*")}


def write_shot(length):
    wide = blobs(160, 48, 1)
    for number in range(length):
        write(f"shot/{number}.png", wide[:, number:number + 64])


def paint(number, shift, path=None):
    write(path or f"keys/{number}.png", read(f"shot/{number}.png") + shift)


class Watch(OnDisplay):
    def setUp(self):
        super().setUp()
        write_shot(FRAMES)
        paint(4, 50)
        os.mkdir("tmp")

    def start(self, *words, command="video"):
        self.job = self.enterContext(subprocess.Popen(
            [PROGRAM, command, *INPUTS, "-watch", "-backend", "cpu", *words],
            stderr=subprocess.PIPE, text=True, env={**self.environment, "TMPDIR": "tmp"}))
        self.lines = queue.Queue()
        self.listener = threading.Thread(target=lambda: list(map(self.lines.put, self.job.stderr)))
        self.listener.start()
        self.addCleanup(self.listener.join)
        self.addCleanup(self.job.kill)

    def await_round(self):
        said = ""
        while "watching the keys" not in said:
            said += self.lines.get(timeout=PATIENCE_SECONDS)
        return said

    def await_plain(self, name="%d.png", command="video"):
        """Until a round leaves what a plain run does. A slow save may take several."""
        said = self.await_round()
        shutil.rmtree("plain", ignore_errors=True)
        self.fragsynth(command, *INPUTS, "-output", f"plain/{name}", "-backend", "cpu")
        while contents("out") != contents("plain"):
            said += self.await_round()
        return said

    def end(self):
        send_signal(self.job, signal.SIGINT)
        self.assertEqual(self.job.wait(PATIENCE_SECONDS), 0)
        self.assertEqual(os.listdir("tmp"), [])

    def test_saved_added_and_removed_keys_redo_only_their_frames(self):
        self.start("-output", "out/%d.ppm")
        self.await_plain("%d.ppm")
        self.assertTrue(list(pathlib.Path("tmp").glob("*/*.motion")))
        paint(6, 90, "new.png")
        os.rename("new.png", "keys/6.png")
        self.assertIn("keeping 5 finished frames", self.await_plain("%d.ppm"))
        paint(4, 130, "new.png")
        os.replace("new.png", "keys/4.png")
        self.assertIn("keeping 3 finished frames", self.await_plain("%d.ppm"))
        os.remove("keys/4.png")
        self.await_plain("%d.ppm")
        self.end()

    def test_a_key_that_does_not_read_is_waited_out(self):
        whole = pathlib.Path("keys/4.png").read_bytes()
        with open("keys/4.png", "wb", buffering=0) as key:
            key.write(whole[:200])
            self.start("-output", "out")
            self.assertRegex(self.await_round(), "keys/4.png: .*cut off")
            key.write(whole[200:])
        self.await_plain()
        before = contents("out")
        os.rename("keys/4.png", "away.png")
        self.assertIn("-keys: ", self.await_round())
        self.assertEqual(contents("out"), before)
        paint(2, 70)
        self.await_plain()
        self.end()

    def test_the_nearest_frames_come_first_on_both_sides(self):
        self.start("-output", "out")
        self.await_plain()
        times = [os.stat(f"out/{number}.png").st_mtime_ns for number in range(FRAMES)]
        self.assertLessEqual(max(times[3:6]), min(times[0], times[8]))
        self.end()

    def test_drafts_come_between_keys_and_are_replaced(self):
        os.remove("keys/4.png")
        paint(0, 20)
        paint(8, 60)
        self.start("-output", "out")
        self.await_plain()
        paint(8, 100)
        # Half of the way to the other key, and the key's own frame, a stretch with one key.
        self.assertIn(f"drafted {4 + 1} frames next to key 8", self.await_plain())
        self.end()

    def test_paint_from_one_key_is_drafted_up_to_twelve_frames_away(self):
        write_shot(19)
        self.start("-output", "out")
        self.assertIn(f"drafted {4 + 1 + 12} frames next to key 4", self.await_plain())
        paint(4, 100, "new.png")
        os.replace("new.png", "keys/4.png")
        self.assertIn(f"drafted {4 + 1 + 12} frames next to key 4", self.await_plain())
        self.end()

    def test_a_save_during_a_round_starts_it_over(self):
        write_shot(32)
        paint(4, 120, "new.png")
        self.fragsynth(*"video -frames shot -key 4 new.png -output plain -backend cpu".split())
        self.start("-output", "out")
        pause_once_there_is(self.job, "out/4.png")
        self.assertFalse(os.path.exists("out/31.png"))
        os.replace("new.png", "keys/4.png")
        time.sleep(2 * SECONDS_BETWEEN_LOOKS)
        self.job.send_signal(signal.SIGCONT)
        # Had the round gone on, it would have ended with the old key's frames.
        self.await_round()
        self.assertEqual(contents("out"), contents("plain"))
        self.end()
        self.listener.join()
        self.assertNotIn("watching the keys", "".join(self.lines.queue))

    def test_a_movie_is_made_again_and_leaves_no_frames(self):
        self.start("-output", "out.mkv")
        self.await_round()
        paint(8, 10, "new.png")
        os.rename("new.png", "keys/8.png")
        self.assertIn("keeping 5 finished frames", self.await_round())
        self.end()
        self.fragsynth("video", *INPUTS, "-output", "plain.mkv", "-backend", "cpu")
        self.assertEqual(*(pathlib.Path(name).read_bytes() for name in ("out.mkv", "plain.mkv")))
        self.assertFalse(os.path.exists("out.mkv.frames"))

    def test_another_command_is_watched_too(self):
        matte = read("shot/4.png")[..., 0]
        write("keys/4.png", (matte > 128) * matte.dtype.type(255))
        self.start("-output", "out", command="roto")
        self.assertNotIn("drafted", self.await_plain(command="roto"))
        write("keys/4.png", (matte < 100) * matte.dtype.type(255))
        self.await_plain(command="roto")
        self.end()

    def test_mistakes_at_the_start_end_it(self):
        for words, cause in (("-frames absent -keys keys", "absent"),
                             ("-frames shot -keys keys -dry-run", "-watch renders"),
                             ("-frames shot -keys keys -preview", "no display")):
            done = self.fragsynth("video", *words.split(), "-output", "out", "-watch", status=1,
                                  DISPLAY="", TMPDIR="tmp")
            self.assertIn(cause, done.stderr)
        self.assertEqual(os.listdir("tmp"), [])

    def test_the_player_plays_pauses_scrubs_and_follows_the_paint(self):
        self.start("-output", "out", "-preview", "-fps", "5")
        self.await_round()
        first = self.await_title(r"frame (\d); 9 of 9 done$")[1]
        self.await_title(f"frame [^{first}];")
        self.press("space", "paused")
        self.press("End", "frame 8;")
        self.press("Left", "frame 7;")
        self.await_picture(read("out/7.png"))
        self.xdotool("mousemove", "700", "300", "mousedown", "1", "mousemove", "200", "300",
                     "mouseup", "1")
        self.await_title("frame 2;.*paused")
        paint(4, 150)
        self.await_plain()
        self.await_picture(read("out/2.png"))
        self.press("space", "frame [^2];.*done$")
        self.xdotool("key", "Escape")
        self.assertEqual(self.job.wait(PATIENCE_SECONDS), 0)
