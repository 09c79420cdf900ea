"""Movies that are not one even run of like frames, labels in odd places, and animated pictures."""

import os
import pathlib
import re
import shutil

import numpy
from movies import FRAMES, MovieCase, decode, distance, ffmpeg, ffprobe, scene, write_movie
from PIL import Image
from support import read

ORANGE = (220, 120, 30)


def pictures(folder):
    return numpy.stack([read(path) for path in sorted(pathlib.Path(folder).glob("*.png"))])


def numbered(count, width=48, height=32):
    """Each frame shows its number in binary, as bars."""
    bits = numpy.arange(count)[:, None] >> numpy.arange(width) // 4 & 1
    return numpy.uint8(40 + 170 * bits)[:, None, :, None].repeat(height, 1).repeat(3, 3)


def numbers_in(frames):
    bits = frames[:, frames.shape[1] // 2, 2:48:4, 1] > 128
    return [int(number) for number in bits @ (1 << numpy.arange(12))]


def encode(path, frames, options, rate=25):
    height, width = frames.shape[1:3]
    ffmpeg(f"-f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {rate} -i - {options} {path}",
           frames.tobytes())


def join(path, *parts):
    """A bare H.264 stream of parts that have their own frames and options."""
    with open(path, "wb") as whole:
        for frames, options in parts:
            encode("part.h264", frames, f"-pix_fmt yuv420p -bf 0 -crf 5 {options}")
            whole.write(pathlib.Path("part.h264").read_bytes())


def flat(width, height, count=3):
    return numpy.full((count, height, width, 3), ORANGE, numpy.uint8)


class Reading(MovieCase):
    def extract(self, path):
        shutil.rmtree("shot", ignore_errors=True)
        said = self.video(f"-frames {path} -extract shot")
        return pictures("shot"), said


class Timing(Reading):
    def test_a_short_quick_part_near_the_end_loses_no_frame(self):
        times = "if(lt(N\\,260)\\,N/25\\,260/25+(N-260)/100)/TB"
        encode("in.mkv", numbered(285), f"-c:v ffv1 -vf settb=1/1000,setpts={times} "
               "-fps_mode passthrough -enc_time_base 1/1000")
        found, said = self.extract("in.mkv")
        self.assertEqual(sorted(set(numbers_in(found))), list(range(285)))
        self.assertIn("read at 100 frames a second", said)

    def test_pictures_that_vp8_never_shows_are_not_frames(self):
        frames = numpy.concatenate([scene(), scene()[::-1]] * 2)
        for number in 1, 2:
            encode("in.webm", frames, "-c:v libvpx -pix_fmt yuv420p -b:v 30k -auto-alt-ref 1 "
                   f"-lag-in-frames 8 -pass {number}")
        self.assertGreater(len(ffprobe("-show_packets", "in.webm")["packets"]), len(frames))
        found, said = self.extract("in.webm")
        self.assertEqual(len(found), len(frames))
        self.assertNotIn("uneven", said)

    def test_joined_broadcasts_follow_one_another(self):
        for name, part in ("a.ts", numbered(40)[:20]), ("b.ts", numbered(40)[20:]):
            encode(name, part, "-pix_fmt yuv420p -bf 0")
        pathlib.Path("in.ts").write_bytes(b"".join(pathlib.Path(name).read_bytes()
                                                   for name in ("a.ts", "b.ts")))
        self.assertEqual(numbers_in(self.extract("in.ts")[0]), list(range(40)))

    def test_a_bare_stream_keeps_its_rate(self):
        encode("in.h264", scene(), "-pix_fmt yuv420p", rate=30)
        self.video("-frames in.h264 -extract keys")
        self.video("-frames in.h264 -keys keys -output out.mkv")
        stream = ffprobe("-count_packets -show_streams", "out.mkv")["streams"][0]
        self.assertEqual((stream["r_frame_rate"], stream["nb_read_packets"]), ("30/1", str(FRAMES)))


class Changes(Reading):
    def test_frames_of_another_shape_are_fitted_into_the_largest(self):
        join("in.h264", (flat(32, 16), ""), (flat(64, 32), ""), (flat(16, 32), ""))
        found, said = self.extract("in.h264")
        self.assertIn("64x32", said)
        wanted = flat(64, 32, 9)
        wanted[6:, :, :24] = wanted[6:, :, 40:] = 0
        self.assertLessEqual(abs(found.astype(int) - wanted).max(), 3)

    def test_a_change_of_size_loses_none_of_the_uneven_frames(self):
        frames = numbered(24)
        join("both.h264", (frames[:12], ""), (frames[12:], "-s 24x16"))
        ffmpeg("-r 25 -i both.h264 -c copy even.mkv")
        ffmpeg("-i even.mkv -c copy -bsf:v setts=ts=(N+gte(N\\,6)*5)*40 in.mkv")
        found, said = self.extract("in.mkv")
        self.assertIn("at 25 frames a second", said)
        found = numbers_in(found)
        self.assertEqual((sorted(set(found)), len(found)), (list(range(24)), 29))

    def test_each_part_is_read_by_its_own_matrix_and_range(self):
        join("in.h264", *((flat(48, 32), f"-vf scale=out_color_matrix={matrix}:out_range={span} "
                           f"-colorspace {matrix} -color_range {span}")
                          for matrix, span in (("smpte170m", "tv"), ("bt709", "tv"),
                                               ("bt709", "pc"))))
        self.assertLessEqual(abs(self.extract("in.h264")[0].astype(int) - flat(48, 32, 9)).max(), 3)

    def test_a_movie_that_is_partly_hdr_is_refused(self):
        join("in.h264", (flat(48, 32), "-color_trc bt709"), (flat(48, 32), "-color_trc smpte2084"))
        self.assertIn("part of it is HDR", self.video("-frames in.h264 -extract shot", status=1))


class Labels(Reading):
    def test_the_default_track_is_read(self):
        write_movie("in.mkv", scene(), "-map 0 -map 0 -c:v ffv1 -filter:v:0 negate "
                    "-disposition:v:0 0 -disposition:v:1 default")
        self.assertEqual(distance(self.extract("in.mkv")[0], scene()), 0)

    def test_the_container_says_what_the_frames_do_not(self):
        encode("in.mov", flat(48, 32), "-vf scale=out_color_matrix=bt2020 -c:v prores_ks "
               "-pix_fmt yuv444p10le -colorspace bt2020nc -color_primaries bt2020 "
               "-color_trc smpte2084 -movflags +write_colr")
        movie = pathlib.Path("in.mov")
        movie.write_bytes(re.sub(b"(?s)(?<=icpf.{14})...", b"\x02" * 3, movie.read_bytes()))
        self.video("-frames in.mov -extract shot")
        self.assertIn(b"cICP\x09\x10", pathlib.Path("shot/00000.png").read_bytes())
        self.assertLessEqual(abs(decode("shot/00000.png").astype(int) - ORANGE).max(), 2)

    def write_planes(self, path, planes, layout, options):
        ffmpeg(f"-f rawvideo -pix_fmt {layout} -s 48x32 {options} -i - -c:v ffv1 {options} {path}",
               b"".join(numpy.uint8(plane).tobytes() for plane in planes))

    def test_ycgco_is_converted_and_an_unknown_matrix_refused(self):
        planes = [numpy.full((32, 48), code) for code in (120, 118, 208)]
        self.write_planes("in.mkv", planes, "yuv444p", "-colorspace ycgco -color_range pc")
        self.assertEqual(list(self.extract("in.mkv")[0][0, 9, 9]), [210, 110, 50])
        self.write_planes("other.mkv", planes, "yuv444p", "-colorspace ictcp")
        self.assertIn("matrix ictcp", self.video("-frames other.mkv -extract other", status=1))

    def test_chroma_lies_where_the_movie_says_however_it_is_turned(self):
        """Cr rises by 1 a pixel to the right and by 2 downward, from 60 at the first sample."""
        y, x = numpy.mgrid[:32, :48]
        planes = [numpy.full((32, 48), 126), numpy.full((16, 24), 128), (60 + x + 2 * y)[::2, ::2]]
        for site, left, top, turns in (("left", 0, 0.5, 0), ("center", 0.5, 0.5, 0),
                                       ("topleft", 0, 0, 0), ("left", 0, 0.5, 1),
                                       ("topleft", 0, 0, 2), ("left", 0, 0.5, 3)):
            with self.subTest(f"{site} {turns}"):
                ffmpeg(f"-f rawvideo -pix_fmt yuv420p -s 48x32 -i - -c:v libx264 -qp 0 "
                       f"-chroma_sample_location {site} flat.mp4",
                       b"".join(numpy.uint8(plane).tobytes() for plane in planes))
                ffmpeg(f"-i flat.mp4 -c copy -metadata:s:v rotate={90 * turns} in.mp4")
                red = numpy.rot90(self.extract("in.mp4")[0][0, ..., 0], -turns)
                wanted = 255 * (110 / 219 + 1.402 * (x - left + 2 * (y - top) - 68) / 224)
                self.assertLess(abs((red - wanted)[4:-4, 4:-4].mean()), 0.2)


class Animations(Reading):
    def save(self, path, frames, **options):
        first, *others = map(Image.fromarray, frames)
        first.save(path, save_all=True, append_images=others, lossless=True, **options)

    def test_an_animated_picture_is_a_clip_and_not_a_still(self):
        for name in "in.png", "in.webp":
            with self.subTest(name):
                self.save(name, scene(), duration=40)
                self.assertEqual(distance(self.extract(name)[0][..., :3], scene()), 0)
                self.assertIn("animated", self.fragsynth("filter", name, "-output", "out.png",
                                                         status=1).stderr)

    def test_a_webp_keeps_its_rate_and_the_frames_that_it_holds(self):
        frames = scene()[[0, 0, 0, 1, 2, 2, 3, 3]]
        self.save("in.webp", frames, duration=41)
        self.assertEqual(distance(self.extract("in.webp")[0], frames), 0)
        self.video("-frames in.webp -keys shot -output out.mkv")
        self.assertEqual(ffprobe("-show_streams", "out.mkv")["streams"][0]["r_frame_rate"], "24/1")

    def test_a_webp_keeps_its_alpha(self):
        frames = numpy.concatenate([scene(), scene()[..., :1]], axis=-1)
        self.save("in.webp", frames, duration=50)
        self.assertEqual(distance(self.extract("in.webp")[0], frames), 0)

    def test_a_cut_off_webp_is_refused(self):
        self.save("in.webp", scene())
        os.truncate("in.webp", os.path.getsize("in.webp") // 2)
        self.assertIn("cut off", self.video("-frames in.webp -extract shot", status=1))


class Programs(Reading):
    def test_ffprobe_is_taken_from_beside_ffmpeg(self):
        write_movie("in.mkv", scene())
        os.mkdir("bin")
        os.symlink(shutil.which("ffmpeg"), "bin/ffmpeg7")
        alone = {"FRAGSYNTH_FFMPEG": "bin/ffmpeg7", "PATH": "/absent"}
        self.assertIn("needs the ffprobe program",
                      self.video("-frames in.mkv -extract shot", status=1, **alone))
        os.symlink(shutil.which("ffprobe"), "bin/ffprobe7")
        self.video("-frames in.mkv -extract shot", **alone)
        self.assertEqual(distance(pictures("shot"), scene()), 0)
