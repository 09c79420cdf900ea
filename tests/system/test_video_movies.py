"""Movies in and out of the video command, judged by ffprobe and ffmpeg."""

import os
import pathlib
import shutil

import numpy
from movies import (FRAMES, RATE, MovieCase, decode, distance, ffmpeg, scene, streams, write_keys,
                    write_movie)
from support import read, write


def loudness(path):
    sound = numpy.frombuffer(ffmpeg(f"-i {path} -f f32le -ac 1 -ar 8000 -"), numpy.float32)
    return [round(float(numpy.abs(sound[at:at + 200]).max())) for at in (300, 1100, 1900)]


def write_turned(path, frames, options):
    write_movie(path, frames, f"-an {options}")
    movie = pathlib.Path(path).read_bytes()
    one, minus_one, zero = b"\0\1\0\0", b"\xff\xff\0\0", bytes(4)
    at = movie.index(one + zero * 3 + one, movie.index(b"tkhd"))
    quarter_turn = zero + one + zero + minus_one + zero
    pathlib.Path(path).write_bytes(movie[:at] + quarter_turn + movie[at + 20:])


class Movies(MovieCase):
    def test_keeps_order_rate_and_sound(self):
        frames = scene(speed=2)  # 4:2:0 cannot tell apart frames that are one pixel apart
        write_movie("in.mp4", frames, "-pix_fmt yuv420p -crf 10")
        write_keys(frames, (3, 8))
        self.video("-frames in.mp4 -keys keys -output out.mp4")
        found = streams("out.mp4")
        self.assertEqual(found["video"]["avg_frame_rate"], RATE)
        self.assertEqual(found["video"]["pix_fmt"], "yuv420p")
        sounds = [ffmpeg(f"-i {name} -map a -c copy -f md5 -") for name in ("in.mp4", "out.mp4")]
        self.assertEqual(*sounds)
        result = decode("out.mp4")
        self.assertEqual(len(result), FRAMES)
        for number, frame in enumerate(result):
            distances = [distance(frame, 255 - truth) for truth in frames]
            self.assertEqual(numpy.argmin(distances), number)
            self.assertLess(distances[number], 6)
        self.assertEqual(sorted(os.listdir()), ["in.mp4", "keys", "out.mp4"])

    def test_a_range_takes_its_own_sound(self):
        frames = scene()
        write_movie("in.mkv", frames)
        write_keys(frames)
        self.video("-frames in.mkv -keys keys -output out.mkv -range 3-11")
        self.assertEqual(distance(decode("out.mkv"), 255 - frames[3:]), 0)
        self.assertEqual(loudness("out.mkv"), [0, 1, 0])

    def test_odd_sizes_and_sound_that_players_would_not_know(self):
        frames = scene(47, 31)
        write_movie("in.mkv", frames, "-c:v ffv1 -c:a mp2")
        write_keys(frames)
        self.assertIn("even sides", self.video("-frames in.mkv -keys keys -output out.mp4"))
        self.assertLess(distance(decode("out.mp4")[:, :31, :47], 255 - frames), 4)
        self.assertEqual(loudness("out.mp4"), [0, 0, 1])
        self.assertEqual(streams("out.mp4")["audio"]["codec_name"], "aac")

    def test_a_phone_clip_is_seen_the_right_way_up(self):
        frames = scene()
        write_turned("in.mov", frames, "-c:v png")
        self.video("-frames in.mov -extract keys")
        upright = numpy.rot90(frames, -1, (1, 2))
        self.assertEqual(distance(read("keys/00005.png"), upright[5]), 0)
        self.video("-frames in.mov -keys keys -output out.mkv")
        self.assertEqual(distance(decode("out.mkv", 48, 32), upright), 0)
        write("keys/00005.png", 255 - upright[5])
        self.assertIn("may be painted", self.video("-frames in.mov -extract keys", status=1))

    def test_planes_are_turned_too(self):
        frames = scene()
        for layout in ("yuv420p", "yuvj422p"):
            write_turned("in.mov", frames, f"-crf 10 -pix_fmt {layout}")
            self.video(f"-frames in.mov -extract {layout}")
            self.assertLess(distance(read(f"{layout}/00011.png"), numpy.rot90(frames[11], -1)), 3)

    def test_a_variable_rate_is_evened_out(self):
        frames = scene()
        write_movie("in.mkv", frames, "-c:v ffv1 -an -vf select=not(between(n\\,4\\,5))")
        self.video("-frames in.mkv -extract shot")
        self.assertEqual(len(os.listdir("shot")), FRAMES)
        self.assertEqual(distance(read("shot/00008.png"), frames[8]), 0)

    def test_names_stay_names(self):
        frames = scene()
        write_movie("in.mkv", frames)
        write_keys(frames)
        for source, result in (("-y.mkv", "-i.mkv"), ("concat:a|b.mkv", "pipe:1 $(x) 'é;%d.mkv")):
            shutil.copy("in.mkv", source)
            self.fragsynth("video", "-frames", source, "-keys", "keys", "-output", result)
            self.assertEqual(sorted(streams(result)), ["audio", "video"])
        self.assertEqual(len(os.listdir()), 6)

    def test_alpha_and_depth_are_kept_where_they_can_be(self):
        frames = scene()[:2]
        alpha = numpy.zeros((2, 32, 48, 1), numpy.uint8)
        alpha[:, :16] = 255
        keys = numpy.concatenate([frames, alpha], 3)
        for number in (0, 1):
            write(f"shot/{number}.png", frames[number])
            write(f"keys/{number}.png", keys[number])
            write(f"deep/{number}.png", numpy.full((32, 48), 1000 + number, numpy.uint16))
        self.video("-frames shot -keys keys -output out.mov -fps 29.97")
        self.assertEqual(streams("out.mov")["video"]["avg_frame_rate"], RATE)
        self.assertLess(distance(decode("out.mov", layout="rgba", channels=4), keys), 2)
        self.assertIn("drops transparency", self.video("-frames shot -keys keys -output out.mp4"))
        self.video("-frames shot -keys deep -output deep.mkv")
        deep = decode("deep.mkv", layout="gray16le", channels=1, kind=numpy.uint16)
        self.assertEqual(list(deep[:, 5, 5, 0]), [1000, 1001])

    def test_webm_keeps_alpha_both_ways(self):
        keys = numpy.concatenate([scene()[:2], numpy.zeros((2, 32, 48, 1), numpy.uint8)], 3)
        keys[:, :16, :, 3] = 255
        for number in (0, 1):
            write(f"keys/{number}.png", keys[number])
        self.video("-frames keys -keys keys -output vp9.WebM")
        ffmpeg("-i keys/%d.png -f lavfi -i sine=d=0.08 -c:v libvpx -auto-alt-ref 0 -c:a flac "
               "vp8.mkv")
        for name in ("vp9.WebM", "vp8.mkv"):
            self.video(f"-frames {name} -extract {name[:3]}")
            self.assertLess(distance(read(f"{name[:3]}/00001.png"), keys[1]), 4)

    def test_numbers_start_at_0_unless_told(self):
        frames = scene()
        write_movie("in.mkv", frames)
        write_keys(frames, [1])
        self.assertIn("-start-number 1", self.video("-frames in.mkv -keys keys -output a -dry-run"))
        plan = self.fragsynth(*"video -frames in.mkv -masks in.mkv -keys keys -output a -dry-run "
                              "-start-number 1".split()).stdout
        self.assertIn("frames 1-12: from key 1", plan)

    def test_failures_leave_the_old_movie(self):
        frames = scene()
        write_movie("in.mkv", frames)
        write_keys(frames)
        whole = pathlib.Path("in.mkv").read_bytes()
        pathlib.Path("cut.mkv").write_bytes(whole[:len(whole) // 2])
        pathlib.Path("text.mp4").write_text("no movie")
        pathlib.Path("out.mp4").write_text("old")
        broken = pathlib.Path("broken")
        broken.write_text('#!/bin/sh\ncase "$*" in *pipe:0*) echo no codec >&2; exit 1;; esac\n'
                          'exec ffmpeg "$@"\n')
        broken.chmod(0o755)
        before = sorted(os.listdir())
        for source, program, cause in (("cut.mkv", "", "cut.mkv: the movie is cut off"),
                                       ("text.mp4", "", "text.mp4: cannot be read as a movie"),
                                       ("in.mkv", "./absent", "movies need the ffmpeg program"),
                                       ("in.mkv", "./broken", "out.mp4: ffmpeg failed: no codec")):
            self.assertIn(cause, self.video(f"-frames {source} -keys keys -output out.mp4",
                                            status=1, FRAGSYNTH_FFMPEG=program))
        self.assertIn("is an input",
                      self.video("-frames in.mkv -keys keys -output in.mkv", status=1))
        self.assertEqual(sorted(os.listdir()), before)
        self.assertEqual(pathlib.Path("out.mp4").read_text(), "old")
        self.video("-frames keys -keys keys -output folder", FRAGSYNTH_FFMPEG="./absent")
