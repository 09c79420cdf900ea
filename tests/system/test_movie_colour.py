"""A movie's colour, labels and codec."""

import os
import pathlib

import numpy
from movies import (MovieCase, decode, distance, ffmpeg, ffprobe, scene, streams, write_keys,
                    write_movie)
from support import read, write

LABELS = ("color_primaries", "color_transfer", "color_space", "color_range")
MASTERING = "G(13250,34500)B(7500,3000)R(34000,16000)WP(15635,16450)L(10000000,50)"


def labels(path):
    return [streams(path)["video"].get(name) for name in LABELS]


def hdr_levels(path):
    found = ffprobe("-select_streams v -show_streams -show_frames -read_intervals %+#1", path)
    levels = {}
    for side in [side for part in (*found["streams"], *found["frames"])
                 for side in part.get("side_data_list", [])]:
        levels.update(side)
    return [round(numpy.divide(*map(int, levels[name].split("/"))), 4)
            for name in ("red_x", "white_point_y", "min_luminance", "max_luminance")] + [
                levels["max_content"], levels["max_average"]]


class Colour(MovieCase):
    def test_an_unlabelled_movie_is_read_by_its_size(self):
        """The same green, by each standard's sums. The tall one is not planar."""
        for name, width, height, codes, layout in (("hd", 1280, 8, (150, 83, 63), "yuv420p"),
                                                   ("sd", 720, 8, (133, 90, 68), "yuv420p"),
                                                   ("tall", 8, 720, (150, 83, 63), "uyvy422")):
            ffmpeg(f"-f rawvideo -pix_fmt yuv444p -s {width}x{height} -i - -c:v rawvideo "
                   f"-pix_fmt {layout} {name}.nut", numpy.uint8(codes).repeat(width * height).data)
            self.video(f"-frames {name}.nut -extract {name}")
            self.assertLessEqual(abs(read(f"{name}/00000.png") - [40.0, 200, 60]).max(), 1, name)

    def test_frames_come_back_with_their_own_samples(self):
        # ffmpeg puts the chroma in the centre, and would label it as on the left.
        write_movie("in.mp4", scene()[:2], "-an -pix_fmt yuv420p -colorspace smpte170m "
                    "-chroma_sample_location center")
        self.video("-frames in.mp4 -extract keys")
        self.assertLess(distance(read("keys/00001.png"), scene()[1]), 3)
        self.video("-frames in.mp4 -keys keys -output out.mp4 -quality 100")
        before, after = (numpy.frombuffer(ffmpeg(f"-i {name} -f rawvideo -"), numpy.uint8)
                         for name in ("in.mp4", "out.mp4"))
        self.assertLess(abs(after.mean() - before.mean()), 0.1)
        self.assertLess(distance(after, before), 0.5)

    def test_labels_and_timecode_go_out_as_they_came_in(self):
        frames = scene()[:4]
        write_movie("in.mov", frames, "-an -pix_fmt yuvj420p -colorspace bt470bg "
                    "-color_trc gamma28 "
                    "-color_primaries smpte432 -timecode 01:00:59;28")
        write_keys(frames, range(4))
        for name in ("out.mp4", "out.mkv", "out.webm"):
            self.video(f"-frames in.mov -keys keys -output {name} -range 2-3")
            self.assertEqual(labels(name), labels("in.mov"))
            self.assertLess(distance(decode(name), 255 - frames[2:]), 3)
        self.assertEqual(streams("out.mp4")["video"]["tags"]["timecode"], "01:01:00;02")

    def test_ffv1_is_lossless_under_the_footages_matrix(self):
        frames = scene()[:2]
        write_movie("in.mp4", frames, "-an -pix_fmt yuv420p -colorspace bt709")
        write_keys(frames, range(2))
        self.video("-frames in.mp4 -keys keys -output out.mkv")
        self.assertEqual(labels("out.mkv")[2:], ["bt709", "tv"])
        self.assertEqual(distance(decode("out.mkv"), 255 - frames), 0)

    def test_hdr_stays_hdr_even_from_keys_of_8_bits(self):
        frames = scene()[:2]
        write_movie("in.mp4", frames, "-an -c:v libx265 -pix_fmt yuv420p10le -colorspace bt2020nc "
                    "-color_primaries bt2020 -color_trc smpte2084 -x265-params "
                    f"log-level=0:aq-mode=0:cutree=0:master-display={MASTERING}:max-cll=900,300")
        write_keys(frames, range(2))
        for output in ("out.mp4", "out.mov", "out.mkv", "out.webm", "h264.mkv -codec h264"):
            with self.subTest(output):
                self.video(f"-frames in.mp4 -keys keys -output {output}")
                name = output.split()[0]
                self.assertEqual(labels(name), ["bt2020", "smpte2084", "bt2020nc", "tv"])
                self.assertRegex(streams(name)["video"]["pix_fmt"], "p1[02]le")
                self.assertEqual(hdr_levels(name), [0.68, 0.329, 0.005, 1000, 900, 300])
                self.assertLess(distance(decode(name), 255 - frames), 3)
        self.assertIn("cannot hold HDR", self.video("-frames in.mp4 -keys keys -output out.gif"))


class Codecs(MovieCase):
    def setUp(self):
        super().setUp()
        alpha = numpy.broadcast_to(numpy.arange(0, 240, 5, numpy.uint8)[:, None], (2, 32, 48, 1))
        self.frames = numpy.concatenate([scene()[:2], alpha], 3)
        for number, frame in enumerate(self.frames):
            write(f"keys/{number}.png", frame)

    def encode(self, output, **options):
        return self.video(f"-frames keys -keys keys -output {output}", **options)

    def test_each_codec_keeps_alpha_or_says_that_it_does_not(self):
        for name, codec, stored, has_alpha in (("a.mkv", "H.264", "h264", False),
                                               ("b.mp4", "hevc", "hevc", False),
                                               ("c.mkv", "ProRes", "prores", True),
                                               ("d.avi", "ffv1", "ffv1", True),
                                               ("e.mp4", "vp9", "vp9", False),
                                               ("f.webm", "av1", "av1", False)):
            with self.subTest(codec):
                notes = self.encode(f"{name} -codec {codec}")
                self.assertEqual("drops transparency" in notes, not has_alpha)
                self.assertEqual(streams(name)["video"]["codec_name"], stored)
                kept = decode(name, layout="rgba", channels=4)[..., :3 + has_alpha]
                over_black = self.frames[..., :3] * (self.frames[..., 3:] / 255)
                self.assertLess(distance(kept, self.frames if has_alpha else over_black), 3)

    def test_more_quality_is_closer_and_larger(self):
        self.encode("low.mp4 -quality 20")
        self.encode("high.mp4 -quality 90")
        over_black = self.frames[..., :3] * (self.frames[..., 3:] / 255)
        low, high = (distance(decode(name), over_black) for name in ("low.mp4", "high.mp4"))
        self.assertLess(2 * high, low)
        self.assertLess(os.path.getsize("low.mp4"), os.path.getsize("high.mp4"))

    def test_choices_that_cannot_be_met_are_refused(self):
        for output, cause in (("a.mp4 -codec prores", "prores movies are written as .mov, .mkv"),
                              ("a.mp4 -codec divx", "'divx' is not one of h264|"),
                              ("a.mp4 -quality 101", "-quality"),
                              ("folder -codec h265", "folder is not one")):
            self.assertIn(cause, self.encode(output, status=1))
        self.assertEqual(os.listdir(), ["keys"])

    def test_a_missing_encoder_names_the_ways_out(self):
        real = os.environ.get("FRAGSYNTH_FFMPEG") or "ffmpeg"
        lean = pathlib.Path("lean")
        lean.write_text(f'#!/bin/sh\ncase "$*" in *libx264*) exit 1;;\n'
                        f'*-encoders*) "{real}" "$@" | grep -v libx264; exit;; esac\n'
                        f'exec "{real}" "$@"\n')
        lean.chmod(0o755)
        for output in ("a.mp4", "a.mp4 -dry-run"):
            self.assertRegex(self.encode(output, status=1, FRAGSYNTH_FFMPEG="./lean"),
                             r"lacks libx264.*-codec h265.*\.mkv.*FRAGSYNTH_FFMPEG")
        self.assertEqual(sorted(os.listdir()), ["keys", "lean"])
