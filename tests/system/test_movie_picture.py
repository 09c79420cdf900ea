"""A movie's picture is converted, not just relabelled, where its kind cannot hold the frames."""

import os

import numpy
from movies import MovieCase, decode, distance, ffmpeg, ffprobe, scene, streams, write_movie
from PIL import Image, PngImagePlugin
from support import read, write


def planes(path):
    raw = ffmpeg(f"-i {path} -f rawvideo -pix_fmt yuv444p -")
    return numpy.frombuffer(raw, numpy.uint8).reshape(-1, 3, 32, 48).astype(int)


def write_hole():
    hole = numpy.zeros((32, 48), numpy.uint8)
    hole[:4, :4] = 255
    write("hole.png", hole)


class Picture(MovieCase):
    def remove(self, source, output):
        write_hole()
        words = f"remove -frames {source} -masks hole.png -cuts none -output {output}"
        return self.fragsynth(*words.split()).stderr

    def test_values_past_black_and_white_survive_where_nothing_changed(self):
        stored = numpy.full((6, 3, 32, 48), 128, numpy.uint8)
        stored[:, 0] = numpy.linspace(2, 244, 48) + 2 * numpy.arange(6)[:, None, None]
        stored[:, 1, 16:] = 170
        for name, labels in (("named.mkv", "-colorspace bt709"), ("plain.mkv", "")):
            stored[:, 1, 16:] = 170 if labels else 128
            ffmpeg(f"-f rawvideo -pix_fmt yuv444p -s 48x32 {labels} -i - -c:v ffv1 {name}",
                   stored.tobytes())
            for output, first, most in (("a.mkv", 0, 1), ("b.mov -codec prores -range 2-5", 2, 2)):
                with self.subTest(output, source=name):
                    self.remove(name, f"{name[0]}{output}")
                    change = planes(name[0] + output.split()[0]) - stored[first:]
                    self.assertLessEqual(abs(change[:, :, 12:]).max(), most)

    def test_deflicker_keeps_the_values_past_white_of_the_styled_movie(self):
        stored = numpy.full((6, 3, 32, 48), 128, numpy.uint8)
        stored[:, 0, :, 24:] = 240 + 2 * numpy.arange(6)[:, None, None]
        ffmpeg("-f rawvideo -pix_fmt yuv444p -s 48x32 -i - -c:v ffv1 styled.mkv", stored.tobytes())
        for number in range(6):
            write(f"frames/{number}.png", scene()[0])
        self.fragsynth(*"deflicker -frames frames -styled styled.mkv -output a.mkv "
                       "-range 2-5".split())
        self.assertLessEqual(abs(planes("a.mkv") - stored[2:]).max(), 1)

    def test_a_curve_without_a_label_is_converted(self):
        """Under a gamma of 1.8, 128 is 29% of white's light, which sRGB stores as 146."""
        chunks = PngImagePlugin.PngInfo()
        chunks.add(b"gAMA", (55556).to_bytes(4, "big"))
        os.mkdir("shot")
        for number in range(3):
            Image.new("RGB", (48, 32), (128,) * 3).save(f"shot/{number}.png", pnginfo=chunks)
        for output in ("a.mp4", "b.mkv", "c.gif", "d.apng"):
            with self.subTest(output):
                notes = self.video(f"-frames shot -key 2 shot/2.png -output {output}")
                self.assertIn("converted", notes)
                self.assertLessEqual(abs(decode(output) - 146.0).max(), 1)

    def test_labels_are_applied_where_they_cannot_be_kept(self):
        """PQ's 148 is about 200 nits. The P3 colour is sRGB's red."""
        for colour, labels, low, high in (
                ((148, 148, 148), "bt2020 -color_trc smpte2084", (200,) * 3, (255,) * 3),
                ((234, 51, 35), "smpte432 -color_trc iec61966-2-1", (252, 0, 0), (255, 9, 9))):
            write_movie("in.mkv", numpy.full((2, 32, 48, 3), colour, numpy.uint8),
                        f"-an -c:v ffv1 -color_primaries {labels}")
            for output in ("a.gif", "b.avi -codec ffv1"):
                with self.subTest(output, labels=labels):
                    self.remove("in.mkv", output)
                    shown = decode(output.split()[0])
                    self.assertTrue(((shown >= low) & (shown <= high)).all(), shown[0, 9, 9])

    def test_fields_keep_their_order_or_are_merged(self):
        frames = numpy.full((4, 32, 48, 3), 40, numpy.uint8)
        frames[1::2, ::2] = frames[::2, 1::2] = 200
        for order, is_top_first in (("tff", 1), ("bff", 0)):
            write_movie("in.mkv", frames, f"-an -c:v ffv1 -vf setfield={order}")
            for output in ("a.mp4", "b.mkv", "c.mov -codec prores"):
                with self.subTest(output, order=order):
                    self.remove("in.mkv", output)
                    first = ffprobe("-show_frames", output.split()[0])["frames"][0]
                    self.assertEqual((first["interlaced_frame"], first["top_field_first"]),
                                     (1, is_top_first))
        self.assertIn("deinterlaced", self.remove("in.mkv", "d.webm"))
        merged = decode("d.webm").astype(int)
        self.assertEqual(len(merged), len(frames))
        self.assertLess(abs(numpy.diff(merged[1:3, 8:24], axis=1)).mean(), 20)

    def test_an_odd_side_grows_by_its_edge_except_in_matroska(self):
        frames = scene(47, 31)[:2]
        for number, frame in enumerate(frames):
            write(f"shot/{number}.png", frame)
        for output in ("a.mp4", "b.mov -codec h265"):
            self.assertIn("48x32", self.video(f"-frames shot -keys shot -output {output}"))
            self.assertEqual(streams(output.split()[0])["video"]["pix_fmt"], "yuv420p")
            padded = numpy.pad(frames, [(0, 0), (0, 1), (0, 1), (0, 0)], "edge")
            self.assertLess(distance(decode(output.split()[0]), padded), 4)
        self.video("-frames shot -keys shot -output c.mkv -codec h264")
        self.assertLess(distance(decode("c.mkv", 31, 47), frames), 4)

    def test_apng_is_lossless_and_other_kinds_of_movie_are_no_folders(self):
        frames = numpy.concatenate([scene()[:3], scene()[3:6, ..., :1]], 3)
        for number, frame in enumerate(frames):
            write(f"shot/{number}.png", frame)
        self.video("-frames shot -keys shot -output a.apng")
        self.assertEqual(distance(decode("a.apng", layout="rgba", channels=4), frames), 0)
        self.assertEqual(distance(read("a.apng"), frames[0]), 0)
        for name in ("b.vob", "b.H264", "b.mjpeg"):
            self.assertIn("movies are written as",
                          self.video(f"-frames shot -keys shot -output {name}", status=1))
        self.assertEqual(sorted(os.listdir()), ["a.apng", "shot"])
