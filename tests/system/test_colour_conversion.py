"""Colours look the same after a change of format, or beside a picture with another profile."""

import io
import pathlib
import struct
import subprocess

import numpy
from numpy.testing import assert_allclose
from PIL import Image, ImageCms

from support import InFolder, blobs, read, write, write_video
from test_tags import PQ, SRGB, WIDE, add_chunk, info, tag

GREEN = (90, 170, 70)


def convert(picture, source, target):
    return ImageCms.profileToProfile(picture, io.BytesIO(source), io.BytesIO(target),
                                     outputMode="RGB")


def shown(path):
    """In sRGB, as a viewer that obeys profiles shows it."""
    with Image.open(path) as picture:
        return numpy.asarray(convert(picture, picture.info.get("icc_profile", SRGB), SRGB))


def save_wide(path, pixels):
    convert(Image.fromarray(pixels), SRGB, WIDE).save(path, icc_profile=WIDE)


def flat(colour):
    return numpy.full((32, 48, 3), colour, numpy.uint8)


def save_dpx(path, codes, transfer, reference=(0, 1023)):
    """Grey columns of those 10-bit codes."""
    row = numpy.repeat(codes, 48 // len(codes)).astype(numpy.uint32)
    header = bytearray(2048)
    struct.pack_into(">4sI8xI", header, 0, b"SDPX", 2048, 2048 + 4 * 48 * 32)
    struct.pack_into(">2H2I4xI4xI4x4BH", header, 768, 0, 1, 48, 32, *reference, 50, transfer,
                     transfer, 10, 1)
    pathlib.Path(path).parent.mkdir(exist_ok=True)
    pathlib.Path(path).write_bytes(header + 32 * (row * 0x401004).astype(">u4").tobytes())


def ink_profile():
    """A CMYK profile in which only cyan counts, and prints as a grey of L* 50."""
    corners = b"".join(bytes([128 if corner >= 8 else 255, 128, 128]) for corner in range(16))
    table = (b"mft1" + struct.pack(">4x3Bx9i", 4, 3, 2, *numpy.eye(3, dtype=int).ravel() << 16)
             + 4 * bytes(range(256)) + corners + 3 * bytes(range(256)))
    header = struct.pack(">I4xI12s12x4s88x", 144 + len(table), 0x02000000, b"prtrCMYKLab ", b"acsp")
    return header + struct.pack(">I4s2I", 1, b"A2B0", 144, len(table)) + table


class Converting(InFolder):
    def run_line(self, line):
        return self.fragsynth(*line.split()).stderr

    def columns(self, path, count):
        """The stored values of the columns that save_dpx() makes."""
        self.run_line(f"filter {path} -output values.npy")
        return numpy.load("values.npy")[0, ::48 // count, 0]


class Results(Converting):
    def test_a_wide_gamut_is_converted_for_a_format_without_profiles(self):
        save_wide("a.png", flat(GREEN))
        self.assertIn("converted to sRGB", self.run_line("filter a.png -output b.ppm"))
        assert_allclose(read("b.ppm"), flat(GREEN), atol=2)
        self.run_line("filter a.png -output b.pfm")
        assert_allclose(self.columns("b.pfm", 1) * 255, GREEN[0], atol=2)

    def test_any_curve_becomes_linear_light(self):
        write("a.png", flat(128))
        add_chunk("a.png", "gAMA", struct.pack(">I", round(1e5 / 1.8)))
        write("pq.png", flat(148))
        add_chunk("pq.png", "cICP", PQ)
        save_dpx("log.dpx", [95, 685, 1023], 1)
        for name, light in ("a.png", [0.289]), ("pq.png", [0.997]), ("log.dpx", [0, 1, 13.52]):
            self.run_line(f"filter {name} -output b.exr")
            assert_allclose(self.columns("b.exr", len(light)), light, atol=0.01, err_msg=name)
        self.run_line("filter log.dpx -output b.exr -floats plain")
        assert_allclose(self.columns("b.exr", 3) * 1023, [95, 685, 1023], atol=0.1)

    def test_hdr_is_tone_mapped_for_a_jpeg(self):
        for code, wanted in (109, 124), (192, 255):  # 43 and 1,000 nits
            write("a.png", flat(code))
            add_chunk("a.png", "cICP", PQ)
            self.assertIn("tone-mapped", self.run_line("filter a.png -output b.jpg"))
            assert_allclose(shown("b.jpg"), wanted, atol=4)

    def test_log_keeps_its_codes_in_deep_files_and_is_converted_for_others(self):
        save_dpx("a.dpx", [95, 685, 900], 1)
        for kind in "png", "tif":
            self.run_line(f"filter a.dpx -output b.{kind}")
            assert_allclose(shown(f"b.{kind}")[0, ::16, 0], [0, 255, 255], atol=2)
            self.run_line(f"filter b.{kind} -output c.dpx")
            assert_allclose(self.columns("c.dpx", 3) * 1023, [95, 685, 900], atol=0.1)
            self.assertEqual(pathlib.Path("c.dpx").read_bytes()[801], 1)
        self.run_line("filter a.dpx -output b.webp")
        assert_allclose(read("b.webp")[0, ::16, 0], [0, 255, 255], atol=1)

    def test_a_narrow_range_is_labelled_or_expanded(self):
        save_dpx("in/0.dpx", [64, 940], 6, (64, 940))
        self.run_line("filter in/0.dpx -output b.dpx")
        self.assertEqual(struct.unpack_from(">I4xI", pathlib.Path("b.dpx").read_bytes(), 784),
                         (64, 940))
        assert_allclose(self.columns("b.dpx", 2) * 1023, [64, 940], atol=0.1)
        for kind in "png", "tif", "jpg", "exr", "ppm", "pfm":
            self.run_line(f"filter in/0.dpx -output b.{kind}")
            assert_allclose(self.columns(f"b.{kind}", 2), [0, 1], atol=0.004, err_msg=kind)
        self.run_line("keys -frames in -count 1 -output keys/%d.png")
        assert_allclose(self.columns("keys/0.png", 2) * 1023, [64, 940], atol=0.1)
        self.run_line("video -frames in -keys keys -output b.mov")
        rgb = subprocess.check_output(
            "ffmpeg -v error -i b.mov -f rawvideo -pix_fmt rgb24 -".split())
        assert_allclose([rgb[0], rgb[-1]], [0, 255], atol=2)


class Inputs(Converting):
    def test_inks_are_converted_by_their_profile(self):
        for kind in "jpg", "tif":
            Image.new("CMYK", (8, 8), (255, 0, 0, 0)).save(f"a.{kind}", icc_profile=ink_profile())
            self.assertEqual(self.run_line(f"filter a.{kind} -output b.png"), "")
            assert_allclose(read("b.png"), shown(f"a.{kind}"), atol=3)
            self.assertLess(numpy.ptp(read("b.png")), 3)

    def test_a_cameras_mark_for_adobe_rgb_counts(self):
        write("a.png", flat((0, 200, 0)))
        directories = [(0x8769, 4, 1, struct.pack(">I", 26)), (0xA005, 4, 1, struct.pack(">I", 44)),
                       (1, 2, 4, b"R03")]
        add_chunk("a.png", "eXIf", b"MM\0*\0\0\0\10" + b"".join(
            struct.pack(">3HI4s4x", 1, *entry) for entry in directories))
        self.run_line("filter a.png -output b.jpg")
        self.assertIn("Adobe RGB".encode("utf-16-be"), info("b.jpg")["icc_profile"])

    def test_keys_with_two_profiles_paint_one_colour(self):
        write_video()
        write("keys/0.png", flat(GREEN))
        for is_tagged in False, True:
            if is_tagged:
                tag("keys/0.png", icc_profile=SRGB)
            save_wide("keys/2.png", flat(GREEN))
            self.run_line(f"video -frames frames -keys keys -output {is_tagged}")
            for frame in range(3):
                assert_allclose(shown(f"{is_tagged}/{frame}.png"), flat(GREEN), atol=3)

    def test_styled_frames_with_two_profiles_blend_to_one_colour(self):
        for wide in range(2):
            for frame in range(2):
                write(f"frames/{frame}.png", flat(GREEN))
                write(f"styled/{frame}.png", flat(GREEN))
            save_wide(f"styled/{wide}.png", flat(GREEN))
            self.run_line(f"deflicker -frames frames -styled styled -output out{wide}")
            for frame in range(2):
                assert_allclose(shown(f"out{wide}/{frame}.png"), flat(GREEN), atol=3)

    def test_a_new_profile_on_a_key_redoes_its_frames(self):
        write_video()
        for key in 0, 2:
            write(f"keys/{key}.png", flat(GREEN))
            tag(f"keys/{key}.png", icc_profile=SRGB)
        self.run_line("video -frames frames -keys keys -output out")
        tag("keys/2.png", icc_profile=WIDE)
        self.run_line("video -frames frames -keys keys -output out -resume")
        assert_allclose(shown("out/2.png"), shown("keys/2.png"), atol=3)

    def test_an_edit_takes_the_colour_of_its_footage(self):
        write_video()
        for frame in range(3):
            save_wide(f"frames/{frame}.png", read(f"frames/{frame}.png"))
        layer = numpy.zeros((32, 48, 4), numpy.uint8)
        layer[8:24, 16:32] = (*GREEN, 255)
        write("edit.png", layer)
        tag("edit.png", icc_profile=SRGB)
        self.run_line("video -over -frames frames -key 0 edit.png -output out")
        self.assertEqual(info("out/0.png")["icc_profile"], WIDE)
        assert_allclose(shown("out/0.png")[16, 24], GREEN, atol=3)

    def test_an_edit_in_linear_light_goes_back_into_a_scan(self):
        for frame in range(2):
            save_dpx(f"scan/{frame}.dpx", [300, 500, 800], 1)
        self.run_line("keys -frames scan -count 1 -output keys/%d.exr")
        key = next(pathlib.Path("keys").glob("*.exr"))
        subprocess.run(f"oiiotool {key} --fill:color=1,1,1 8x8+20+12 -o {key}".split(), check=True)
        self.run_line("video -over -frames scan -keys keys -output out/%d.dpx")
        self.run_line(f"filter out/{key.stem}.dpx -output values.npy")
        assert_allclose(numpy.load("values.npy")[16, (4, 24, 44), 0] * 1023, [300, 685, 800],
                        atol=2)

    def test_a_style_takes_the_colour_of_the_picture_that_it_repaints(self):
        save_wide("style.png", flat(GREEN))
        write("photo.png", blobs(48, 32, 1))
        hole = numpy.zeros((32, 48), numpy.uint8)
        hole[4:28, 8:40] = 255
        write("hole.png", hole)
        self.run_line("-style style.png -guide photo.png photo.png -init photo.png"
                      " -target-mask hole.png -output out.png")
        assert_allclose(shown("out.png")[16, 24], GREEN, atol=3)
