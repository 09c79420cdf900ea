"""A movie's timing and sound, damaged files, and runs that get in each other's way."""

import fcntl
import os
import pathlib
import subprocess

import numpy
from movies import (FRAMES, MovieCase, decode, distance, ffmpeg, ffprobe, scene, streams,
                    write_keys, write_movie)
from support import PROGRAM, read, write

SAMPLE_RATE = 8000
FLASH = 6  # the frame at which the tone starts


def write_clapper(path, picture_start, sound_start, options):
    tone = picture_start + FLASH / 25 - sound_start
    ffmpeg(f"-itsoffset {picture_start} -f rawvideo -pix_fmt rgb24 -s 48x32 -i - -f lavfi "
           f"-itsoffset {sound_start} -i aevalsrc=sin(4000*t)*gte(t\\,{tone}):d=1:s=48000 "
           f"-fps_mode passthrough {options} {path}", scene().tobytes())


def sound_lag(path, flash):
    """Seconds from that frame to the tone."""
    frames = ffprobe("-show_entries frame=media_type,best_effort_timestamp_time", path)["frames"]
    sound, picture = ([float(frame["best_effort_timestamp_time"]) for frame in frames
                       if frame["media_type"] == kind] for kind in ("audio", "video"))
    samples = numpy.frombuffer(ffmpeg(f"-i {path} -f f32le -ac 1 -ar {SAMPLE_RATE} -"), "f4")
    return sound[0] + numpy.argmax(abs(samples) > 0.3) / SAMPLE_RATE - picture[flash]


class Time(MovieCase):
    def test_sound_stays_in_step_and_fits_the_container(self):
        write_keys(scene())
        for source, starts, options, outputs in (
                ("late.ts", (0.4, 0), "-c:v libx264 -c:a aac",
                 (("a.mp4", "aac"), ("b.avi", "pcm_s16le"), ("c.mkv -range 2-11", "flac"))),
                ("late.mkv", (0.32, 0), "-c:v ffv1 -c:a libvorbis",
                 (("d.mov", "aac"), ("e.webm", "vorbis"))),
                ("early.mkv", (0, 0.2), "-c:v ffv1 -c:a flac",
                 (("f.mov", "pcm_s24le"), ("g.avi", "pcm_s24le"), ("h.webm", "opus")))):
            write_clapper(source, *starts, options)
            for output, codec in outputs:
                with self.subTest(output):
                    name, first = output.split()[0], 2 * ("-range" in output)
                    self.video(f"-frames {source} -keys keys -output {output}")
                    found = ffprobe("-count_packets -show_streams", name)["streams"]
                    self.assertEqual(int(found[0]["nb_read_packets"]), FRAMES - first)
                    self.assertEqual(found[1]["codec_name"], codec)
                    self.assertLess(abs(sound_lag(name, FLASH - first)), 0.025)

    def test_a_track_that_never_comes_is_passed_over(self):
        write_keys(scene())
        write_clapper("both.ts", 0.4, 0, "-map 0 -map 1 -map 1 -c:v libx264 -c:a aac")
        packets = numpy.fromfile("both.ts", numpy.uint8).reshape(-1, 188)
        packets[(packets[:, 1] & 0x1f != 1) | (packets[:, 2] != 1)].tofile("in.ts")  # stream 0x101
        self.assertNotIn("damaged", self.video("-frames in.ts -keys keys -output out.mp4"))
        self.assertEqual(len(ffprobe("-show_streams", "out.mp4")["streams"]), 2)
        self.assertLess(abs(sound_lag("out.mp4", FLASH)), 0.025)

    def test_sound_that_cannot_be_read_is_refused_before_the_work(self):
        write_movie("in.mkv", scene(), "-c:v ffv1 -c:a ac3")
        whole = pathlib.Path("in.mkv").read_bytes()
        pathlib.Path("in.mkv").write_bytes(whole.replace(b"A_AC3", b"A_XYZ"))
        write_keys(scene(), [0])
        self.assertIn("sound of in.mkv",
                      self.video("-frames in.mkv -keys keys -output out.mp4", status=1))
        self.assertEqual(sorted(os.listdir()), ["in.mkv", "keys"])

    def test_frames_that_jitter_are_each_read_once(self):
        frames = scene()
        write_movie("in.mkv", frames, "-an -c:v ffv1 -vf settb=1/1000,setpts=N*40+14*cos(N*N) "
                    "-fps_mode passthrough -enc_time_base 1/1000 -r 1000")
        self.assertIn("unevenly timed", self.video("-frames in.mkv -extract shot"))
        found = numpy.stack([read(path) for path in sorted(pathlib.Path("shot").iterdir())])
        self.assertEqual(distance(found, frames), 0)

    def test_a_fast_gif_keeps_its_length(self):
        write_keys(scene())
        self.assertIn("50 frames a second",
                      self.video("-frames keys -keys keys -fps 120 -output out.gif"))
        packets = ffprobe("-min_delay 0 -show_packets", "out.gif")["packets"]
        self.assertEqual([packet["duration"] for packet in packets], [2] * 5)

    def test_interlacing_gets_a_note(self):
        write_movie("in.ts", scene(), "-an -c:v mpeg2video -vf setfield=bff -flags +ildct+ilme")
        self.assertIn("in.ts is interlaced", self.video("-frames in.ts -extract a -dry-run"))

    def test_a_cut_off_movie_is_named(self):
        for name, options, status in (("a.mp4", "-g 1 -movflags +faststart", 1), ("a.gif", "", 0),
                                      ("a.ts", "-g 1", 0), ("a.y4m", "-pix_fmt yuv420p", 0)):
            with self.subTest(name):
                write_movie(name, scene(), f"-an {options}")
                self.assertEqual(self.video(f"-frames {name} -extract whole-{name[2:]}"),
                                 f"fragsynth: saved frames 0-11 in whole-{name[2:]}\n")
                os.truncate(name, os.path.getsize(name) * 3 // 4 + 1)
                self.assertIn("is cut off", self.video(f"-frames {name} -extract cut-{name[2:]}",
                                                       status=status))

    def test_a_cut_off_tape_is_named(self):
        write_movie("a.dv", scene()[:2], "-an -target ntsc-dv")
        self.assertNotIn("cut off", self.video("-frames a.dv -extract whole"))
        os.truncate("a.dv", os.path.getsize("a.dv") - 1000)
        self.assertIn("is cut off", self.video("-frames a.dv -extract cut"))


class Processes(MovieCase):
    def test_a_movie_has_one_writer(self):
        write("keys/0.png", scene()[0])
        write("out.mkv.frames/00000.png", scene()[1])
        with open("out.mkv.frames/.fragsynth-lock", "w", encoding="ascii") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.assertIn("another run is writing it",
                          self.video("-frames keys -keys keys -output out.mkv", status=1))
            self.assertEqual(distance(read("out.mkv.frames/00000.png"), scene()[1]), 0)
        self.assertIn("may be painted",
                      self.video("-frames keys -keys keys -output out.mkv", status=1))
        os.remove("out.mkv.frames/00000.png")
        self.video("-frames keys -keys keys -output out.mkv")
        self.assertEqual(sorted(os.listdir()), ["keys", "out.mkv"])

    def test_a_limit_that_stops_ffmpeg_is_named(self):
        write_movie("in.mkv", scene())
        pathlib.Path("limited").write_text('#!/bin/sh\nulimit -v 40000\nexec ffmpeg "$@"\n')
        os.chmod("limited", 0o755)
        self.assertIn("ulimit -v", self.video("-frames in.mkv -extract shot", status=1,
                                              FRAGSYNTH_FFMPEG="./limited"))

    def test_closed_streams_leave_the_movie_alone(self):
        frames = scene()
        write_movie("in.mkv", frames)
        write_keys(frames)
        subprocess.run(["sh", "-c", '"$0" video -frames in.mkv -keys keys -fps 9 -output out.mkv '
                        "<&- >&- 2>&-", PROGRAM], check=True)
        self.assertEqual(distance(decode("out.mkv"), 255 - frames), 0)
        self.assertIn("audio", streams("out.mkv"))
