"""EXR, TIFF, DPX, WebP and PSD against other programs: they write what we read, and the reverse."""

import itertools
import pathlib
import re
import struct
import subprocess

import numpy
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image, ImageCms, ImageOps, TiffImagePlugin

from support import InFolder, blobs, noise, read, write

WIDTH, HEIGHT = 37, 21  # no row fills its last word, and no tile its last pixels


def tool(command):
    return subprocess.run(command.split(), check=True, capture_output=True).stdout


def save_deep(path, pixels):
    """As a PAM file of 16 bits, which ImageMagick and ffmpeg read."""
    height, width, channels = pixels.shape
    kind = ["GRAYSCALE", "GRAYSCALE_ALPHA", "RGB", "RGB_ALPHA"][channels - 1]
    header = f"P7\nWIDTH {width}\nHEIGHT {height}\nDEPTH {channels}\nMAXVAL 65535\nTUPLTYPE {kind}"
    pathlib.Path(path).write_bytes(f"{header}\nENDHDR\n".encode() + pixels.astype(">u2").tobytes())


def deep_noise(channels, bits=16):
    codes = numpy.random.default_rng(bits).integers(0, 1 << bits, (HEIGHT, WIDTH, channels))
    return numpy.round(codes * 65535 / ((1 << bits) - 1)).astype(numpy.uint16)


def save_floats(path, plane):
    Image.fromarray(numpy.float32(plane)).save(path)


class Converting(InFolder):
    def convert(self, names, extension):
        pathlib.Path("jobs").write_text(
            "\n".join(f"filter '{name}' -output {index}.{extension}"
                      for index, name in enumerate(names)))
        return self.fragsynth("batch", "jobs").stderr

    def assert_read(self, expected, tolerance=1e-6):
        """Takes the values by file name. Those of integers count from 0 to 1."""
        notes = self.convert(expected, "npy")
        for index, (name, values) in enumerate(expected.items()):
            if values.dtype.kind == "u":
                values = values / numpy.iinfo(values.dtype).max
            with self.subTest(name):
                assert_allclose(numpy.squeeze(numpy.load(f"{index}.npy")), numpy.squeeze(values),
                                atol=tolerance, rtol=0)
        return notes

    def describe(self, path):
        """Without oiiotool's record of its command line, which repeats every tag."""
        listing = tool(f"oiiotool --info -v {path}").decode()
        return re.sub(r"(Software|ImageHistory):.*", "", listing)


class ExrTest(Converting):
    def setUp(self):
        super().setUp()
        smooth = numpy.dstack([blobs(WIDTH, HEIGHT, 1), blobs(WIDTH, HEIGHT, 2)])
        self.light = numpy.float32(numpy.float16(smooth / 64 - 0.25))
        for channel in range(6):
            save_floats(f"c{channel}.tif", self.light[..., channel])
        self.rgb = "c0.tif c1.tif --chappend c2.tif --chappend --chnames R,G,B"

    def assert_same_pixels(self, path, other):
        tool(f"oiiotool {path} {other} --fail 0 --warn 0 --diff")

    def test_every_compression_in_lines_and_tiles(self):
        exact = ["none", "rle", "zips", "zip", "piz", "pxr24"]
        lossy = ["b44", "b44a", "dwaa", "dwab"]
        names, command = [], f"oiiotool {self.rgb}"
        for compression in exact + lossy:
            for kind, layout in [("half", "--scanline"), ("float", "--tile 16 16")]:
                names.append(f"{compression}-{kind}.exr")
                command += f" -d {kind} {layout} --compression {compression} -o {names[-1]}"
        tool(command)
        self.assert_read({name: self.light[..., :3] for name in names[:2 * len(exact)]}, 0)
        self.convert(names, "exr")
        tool("oiiotool " + " ".join(f"{name} {index}.exr --fail 0 --warn 0 --diff"
                                    for index, name in enumerate(names)))
        self.assertIn("3 channel, half openexr", self.describe("0.exr"))
        self.assertIn("3 channel, float openexr", self.describe("1.exr"))

    def test_both_windows_place_the_pixels_and_are_written_back(self):
        tool(f"oiiotool {self.rgb} --origin -3+4 --fullsize 50x30-8-2 -o inside.exr"
             " --fullsize 20x10+2+6 -o overscan.exr")
        inside = numpy.zeros((30, 50, 3), numpy.float32)
        inside[6:6 + HEIGHT, 5:5 + WIDTH] = self.light[..., :3]
        expected = {"inside.exr": inside, "overscan.exr": self.light[2:12, 5:25, :3]}
        self.assertRegex(self.assert_read(expected, 0),
                         "overscan.exr: .*outside the display window")
        self.convert(expected, "exr")
        self.assertRegex(self.describe("0.exr"), r"(?s)37 x +21.*origin: x=-3, y=4"
                         r".*display size: 50 x 30.*display origin: -8, -2")
        self.assert_same_pixels("inside.exr", "0.exr")
        self.assertRegex(self.describe("1.exr"), r"(?s)37 x +21.*display size: 20 x 10")
        self.assert_same_pixels("overscan.exr", "1.exr")

    def test_layers_and_channels_by_name(self):
        more = "c3.tif --chappend c4.tif --chappend c5.tif --chappend"
        tool(f"oiiotool {self.rgb} {more} --chnames R,G,B,Z,pass.uv.V,pass.uv.U -d half -d Z=float"
             " -o layers.exr")
        tool(f"oiiotool {self.rgb} --attrib oiio:subimagename first c3.tif --chnames Z"
             " --attrib oiio:subimagename depth --siappend -o parts.exr")
        light = self.light
        notes = self.assert_read({
            "layers.exr": light[..., :3],
            "layers.exr:Z": light[..., 3],
            "layers.exr:UV": numpy.dstack([light[..., 5], light[..., 4], 0 * light[..., 0]]),
            "layers.exr:B,Z*-2,uv.u": light[..., [2, 3, 5]] * [1, -2, 1],
            "parts.exr": light[..., :3],
            "parts.exr:depth": light[..., 3],
            "parts.exr:first.G,Z,R": light[..., [1, 3, 0]],
        }, 0)
        self.assertRegex(notes, "layers.exr: only its main picture is worked on, not Z, pass.uv")
        failure = self.fragsynth("filter", "layers.exr:normal", "-output", "a.exr", status=1)
        self.assertRegex(failure.stderr, "no layer or channel 'normal'.*B, G, R, Z, pass.uv")

    def test_tags_go_through(self):
        tool(f"oiiotool {self.rgb} --attrib:type=float[8] chromaticities"
             " 0.713,0.293,0.165,0.83,0.128,0.044,0.32168,0.33767"
             " --attrib:type=timecode smpte:TimeCode 10:20:30:12 --attrib Copyright Studio"
             " --attrib:type=rational FramesPerSecond 24000/1001 --attrib lens 35mm"
             " --attrib:type=float focalLength 35 --attrib:type=matrix worldToCamera"
             " 1,0,0,0,0,1,0,0,0,0,1,0,7,8,9,1 --attrib:type=float PixelAspectRatio 2"
             " --compression dwaa --tile 16 16 -o in.exr")
        self.convert(["in.exr"], "exr")
        for line in ["0.713, 0.293, 0.165, 0.83, 0.128, 0.044, 0.32168, 0.33767", "10:20:30:12",
                     'Copyright: "Studio"', "24000/1001", 'lens: "35mm"', "PixelAspectRatio: 2",
                     "focalLength: 35", "1, 0, 7, 8, 9, 1"]:
            self.assertIn(line, self.describe("0.exr"))
        self.assertNotRegex(self.describe("0.exr"), "dwa|tile")
        self.assertNotIn("cannot", self.convert(["in.exr:G"], "exr"))
        self.assertIn("the text, timecode and EXR attributes cannot be carried into TIFF",
                      self.convert(["in.exr"], "tif"))

    def test_a_movie_takes_the_rate_of_its_frames(self):
        tool(f"oiiotool {self.rgb} --attrib:type=rational FramesPerSecond 25/1 -o 0.exr -o 1.exr")
        for flags, rate in ("", b"25/1"), ("-fps 30", b"30/1"):
            self.fragsynth(*f"video -frames %d.exr -keys %d.exr -output a.mkv {flags}".split())
            self.assertIn(b"r_frame_rate=" + rate, tool("ffprobe -show_streams a.mkv"))


def save_tiff(path, pages, hung=False, planes=False):
    """Pages of 8 bits with further tags. With `hung` the last is the first one's SubIFD."""
    file, following = bytearray(b"II*\0\0\0\0\0"), 0
    for pixels, more in reversed(pages):
        height, width, count = pixels.shape
        strips = list(pixels.transpose(2, 0, 1)) if planes else [pixels]
        tags = {256: [width], 257: [height], 258: [8] * count, 262: [2 if count > 2 else 1],
                273: [len(file) + index * strips[0].size for index in range(len(strips))],
                277: [count], 279: [strip.size for strip in strips], 284: [1 + planes],
                **more, **({330: [following]} if hung and following else {})}
        file += b"".join(strip.tobytes() for strip in strips)
        entries = b""
        for tag, values in sorted(tags.items()):
            entries += struct.pack("<HHII", tag, 4, len(values),
                                   len(file) if len(values) > 1 else values[0])
            file += struct.pack(f"<{len(values)}I", *values)
        place = len(file)
        file += struct.pack("<H", len(tags)) + entries + struct.pack("<I", 0 if hung else following)
        following = place
    file[4:8] = struct.pack("<I", following)
    pathlib.Path(path).write_bytes(file)


class TiffTest(Converting):
    def test_thumbnails_are_passed_over(self):
        picture = noise(HEIGHT, WIDTH, 3)
        page, small = (picture, {}), (noise(3, 5, 3), {254: [1]})
        save_tiff("before.tif", [small, page, small])
        save_tiff("above.tif", [(small[0], {254: [1], 274: [6]}), page], hung=True)
        save_tiff("alone.tif", [small])
        notes = self.assert_read({"before.tif": picture, "above.tif": numpy.rot90(picture, -1),
                                  "alone.tif": small[0]})
        self.assertNotIn("page", notes)
        save_tiff("book.tif", [page, small, page])
        self.assertIn("only its first page", self.assert_read({"book.tif": picture}))
        save_tiff("raw.nef", [small, (noise(8, 8, 1), {259: [34713], 262: [32803]})], hung=True)
        save_tiff("small.tif", [small, small])
        for name, cause in ("raw.nef", "raw file"), ("small.tif", "only thumbnails"):
            failure = self.fragsynth("filter", name, "-output", "a.png", status=1)
            self.assertIn(cause, failure.stderr)

    def test_transparency_is_told_from_a_saved_selection(self):
        samples, expected = noise(HEIGHT, WIDTH, 5), {}
        for planes in False, True:
            for name, count, kinds, kept in [("selected", 4, [0], [0, 1, 2]), ("grey", 2, [0], [0]),
                                             ("first", 5, [2, 0], [0, 1, 2, 3]),
                                             ("last", 5, [0, 2], [0, 1, 2, 4]),
                                             ("unlisted", 4, None, [0, 1, 2, 3])]:
                page = samples[..., :count], {338: kinds} if kinds else {}
                save_tiff(f"{name}-{planes}.tif", [page], planes=planes)
                expected[f"{name}-{planes}.tif"] = samples[..., kept]
        self.assertRegex(self.assert_read(expected), "selected-False.tif: .*saved selections")

    def test_strips_tiles_planes_and_depths(self):
        layouts = {
            "strips": "-compress none -define tiff:rows-per-strip=4 -define tiff:endian=msb",
            "tiles": "-compress zip -define tiff:tile-geometry=16x16",
            "planes": "-compress lzw -interlace plane",
        }
        expected = {}
        for channels, bits in [(1, 16), (2, 8), (3, 8), (3, 16), (4, 16)]:
            save_deep("in.pam", deep_noise(channels, bits))
            for name, layout in layouts.items():
                path = f"{name}-{channels}-{bits}.tif"
                tool(f"convert in.pam -depth {bits} {layout} {path}")
                expected[path] = deep_noise(channels, bits)
        tool("convert in.pam TIFF64:big.tif")
        save_deep("in.pam", deep_noise(3, 12))
        tool("convert in.pam in.png")
        tool("oiiotool in.png -d uint12 -o twelve.tif")
        self.assert_read({**expected, "big.tif": deep_noise(4), "twelve.tif": deep_noise(3, 12)},
                         1.1 / 65535)

    def test_floats_of_each_size(self):
        values = numpy.float32(numpy.float16(noise(HEIGHT, WIDTH) / 10 - 3))
        save_floats("single.tif", values)
        tool("oiiotool single.tif -d double --tile 16 16 -o double.tif"
             " --attrib tiff:half 1 -d half --scanline -o half.tif")
        self.assert_read({f"{kind}.tif": values for kind in ("single", "double", "half")}, 0)
        self.convert(["half.tif"], "tif")
        assert_array_equal(read("0.tif"), values)

    def test_a_profile_says_whether_values_are_light(self):
        save_floats("plain.tif", numpy.full((2, 2), 0.5))
        tool("oiiotool plain.tif --ch 0,0,0 -o rgb.tif --attrib:type=float[8] chromaticities"
             " 0.708,0.292,0.17,0.797,0.131,0.046,0.3127,0.329 -o wide.exr")
        self.convert(["wide.exr"], "tif")  # which gets a linear profile
        tool("convert 0.tif -define quantum:format=unsigned -depth 16 whole.tif")
        pathlib.Path("srgb.icc").write_bytes(
            ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
        tool("oiiotool rgb.tif --iccread srgb.icc -o shown.tif")
        notes = self.convert(["rgb.tif", "0.tif", "whole.tif", "shown.tif"], "exr")
        self.assertRegex(notes, "shown.tif: its floats are taken as display values")
        assert_allclose([self.floats_of(f"{index}.exr").mean() for index in range(4)],
                        [0.5, 0.5, 0.5, 0.214], atol=1e-3)

    def floats_of(self, path):
        tool(f"oiiotool {path} --ch 0 -d float -o floats.tif")
        return read("floats.tif")

    def test_palettes_bits_inks_and_orientations(self):
        picture = Image.fromarray(blobs(40, 24, 1))
        picture.quantize(50).save("palette.tif")
        picture.convert("1").save("fax.tif", compression="group4")
        picture.convert("CMYK").save("inks.tif", compression="packbits")
        picture.convert("YCbCr").save("ycbcr.tif", compression="jpeg")
        picture.convert("L").save("negative.tif", tiffinfo={262: 0})
        names = ["palette.tif", "fax.tif", "inks.tif", "ycbcr.tif", "negative.tif"]
        self.convert(names, "png")
        for index, name in enumerate(names):
            with self.subTest(name), Image.open(name) as given, Image.open(f"{index}.png") as ours:
                assert_allclose(numpy.int32(ours.convert("RGB")), numpy.int32(given.convert("RGB")),
                                atol=1 if name == "ycbcr.tif" else 0)
        expected = {}
        for orientation in range(1, 9):
            picture.save(f"turned{orientation}.tif", tiffinfo={274: orientation})
            upright = picture.copy()
            upright.getexif()[274] = orientation
            expected[f"turned{orientation}.tif"] = numpy.asarray(ImageOps.exif_transpose(upright))
        self.assert_read(expected)

    def test_others_read_ours_with_its_tags(self):
        profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        Image.fromarray(noise(HEIGHT, WIDTH, 4)).save(
            "in.tif", icc_profile=profile, dpi=(300, 150), artist="A painter")
        save_deep("deep.pam", deep_noise(3))
        tool("convert deep.pam deep.tif")
        tool("oiiotool deep.tif --attrib Make Acme --attrib:type=float ExposureTime 0.004"
             " --attrib:type=float Exif:ExposureBiasValue -0.5 --attrib Exif:WhiteBalance 1"
             " --attrib Exif:DateTimeOriginal 2001:02:03_04:05:06 -o photo.tif")
        self.convert(["in.tif", "photo.tif"], "tif")
        with Image.open("0.tif") as ours:
            assert_array_equal(ours, read("in.tif"))
            self.assertEqual((ours.info["icc_profile"], ours.info["dpi"]), (profile, (300, 150)))
            self.assertEqual(ours.tag_v2[TiffImagePlugin.ARTIST], "A painter")
        self.assertEqual(tool("convert 1.tif -endian msb rgb:-"),
                         deep_noise(3).astype(">u2").tobytes())
        with Image.open("1.tif") as ours:
            exif = ours.getexif().get_ifd(0x8769)
            self.assertEqual((ours.getexif()[271], exif[0x9003]), ("Acme", "2001:02:03_04:05:06"))
            assert_allclose([float(exif[0x829A]), float(exif[0x9204])], [0.004, -0.5], rtol=1e-5)


DPX_CHANNELS = {4: 1, 6: 1, 50: 3, 51: 4, 52: 4}  # by descriptor


def save_dpx_of_noise(path, order, descriptor, bits, packing, creator):
    """Any words are a picture, in any packing. The top two bits, which may be spare, are zero."""
    samples = WIDTH * DPX_CHANNELS[descriptor]
    samples_a_word = {8: 4, 10: 3, 12: 2 if packing else 32 / 12, 16: 2}[bits]
    shape = HEIGHT, int(numpy.ceil(samples / samples_a_word))
    words = numpy.random.default_rng(bits).integers(0, 1 << (30 if packing == 2 else 32), shape)
    header = bytearray(2048)
    struct.pack_into(order + "2I8sI", header, 0, 0x53445058, 2048, b"V2.0", 2048 + 4 * words.size)
    struct.pack_into("100s", header, 160, creator)
    struct.pack_into(order + "H2I", header, 770, 1, WIDTH, HEIGHT)
    struct.pack_into(order + "B2xBH", header, 800, descriptor, bits, packing)
    pathlib.Path(path).write_bytes(header + words.astype(order + "u4").tobytes())


def read_dpx_with_ffmpeg(path, channels, bits):
    """From 0 to 1. These are the forms to which it converts without changing a sample."""
    decode = f"ffmpeg -i {path} -f rawvideo -pix_fmt {{}} -"
    if bits % 8 == 0:
        form = {8: {1: "gray", 3: "rgb24", 4: "rgba"},
                16: {1: "gray16le", 3: "rgb48le", 4: "rgba64le"}}[bits][channels]
        codes = numpy.frombuffer(tool(decode.format(form)), f"<u{bits // 8}")
    else:
        form = {1: "gray", 3: "gbrp", 4: "gbrap"}[channels] + f"{bits}le"
        planes = numpy.frombuffer(tool(decode.format(form)), "<u2").reshape(channels, -1)
        codes = planes[[2, 0, 1, 3][:channels] if channels > 1 else [0]].T
    return codes.reshape(HEIGHT, WIDTH, channels) / (2**bits - 1)


class DpxTest(Converting):
    def test_each_depth_in_both_byte_orders(self):
        expected, command = {}, "oiiotool --no-autopremult"
        for index, bits in enumerate([8, 10, 12, 16]):
            for channels in (3, 4) if bits == 10 else (1, 3, 4):
                name, order = f"{bits}-{channels}", ["big", "little"][(index + channels) % 2]
                save_deep(f"{name}.pam", deep_noise(channels, bits))
                tool(f"convert {name}.pam {name}.png")
                command += f" {name}.png -d uint{bits} --attrib oiio:Endian {order} -o {name}.dpx"
                expected[f"{name}.dpx"] = deep_noise(channels, bits)
        tool(command)
        self.assert_read(expected)

    def test_grey_keeps_its_order_within_a_word(self):
        grey = deep_noise(1, 10)
        grey[:, -1] = 0  # ImageMagick misplaces a sample that is alone in its word
        save_deep("in.pam", grey)
        tool("convert in.pam -depth 10 -endian msb -write big.dpx -endian lsb little.dpx")
        self.assert_read({"big.dpx": grey, "little.dpx": grey}, 2.1 / 1023)  # and rounds down twice

    def test_others_read_ours_with_its_depth_and_timecode(self):
        for bits, order in [(8, "big"), (10, "little"), (12, "big"), (16, "big")]:
            save_deep("in.pam", deep_noise(3, bits))
            tool("convert in.pam in.png")
            tool(f"oiiotool in.png -d uint{bits} --attrib oiio:Endian {order}"
                 " --attrib dpx:TimeCode 01:02:03:04 --attrib oiio:ColorSpace KodakLog"
                 f" --attrib:type=float dpx:FrameRate 25 -o {bits}.dpx")
        self.convert(["8.dpx", "10.dpx", "12.dpx", "16.dpx"], "dpx")
        for index, bits in enumerate([8, 10, 12, 16]):
            self.assertRegex(self.describe(f"{index}.dpx"), f"(?s)uint{bits} dpx.*FrameRate: 25"
                             ".*01:02:03:04.*Logarithmic")
            # Under one code of 12 bits, which it stretches in one packing and shifts in the other.
            tool(f"oiiotool {bits}.dpx {index}.dpx --fail 0.00024 --warn 1 --diff")
        self.convert(["10.dpx"], "png")
        self.fragsynth(*"video -frames 10.dpx -key 10 0.png -output painted".split())
        self.assertRegex(self.describe("painted/10.dpx"), "(?s)01:02:03:04.*Logarithmic")

    def test_every_packing_is_read_as_ffmpeg_reads_it(self):
        expected = {}
        for order, (descriptor, bits, packing, creator) in itertools.product("<>", [
                *((kind, 8, 0, b"") for kind in (4, 6, 50, 51, 52)),
                *itertools.product((6, 50, 51), [10], (1, 2), (b"", b"Lasergraphics Inc.")),
                *itertools.product((6, 50, 51), [12], (0, 1, 2), [b""]),
                *((kind, 16, 0, b"") for kind in (6, 50, 51))]):
            name = f"{len(expected)}.dpx"
            save_dpx_of_noise(name, order, descriptor, bits, packing, creator)
            expected[name] = read_dpx_with_ffmpeg(name, DPX_CHANNELS[descriptor], bits)
        self.assert_read(expected, 0.51 / 65535)

    def test_no_other_program_is_needed(self):
        write("in.png", noise(HEIGHT, WIDTH, 3))
        for source, result in ("in.png", "a.dpx"), ("a.dpx", "out.png"):
            self.fragsynth("filter", source, "-output", result, FRAGSYNTH_FFMPEG="./absent")
        assert_array_equal(read("out.png"), read("in.png"))


class WebpTest(Converting):
    def test_both_ways_with_hidden_colour_and_tags(self):
        pixels = noise(HEIGHT, WIDTH, 4)
        pixels[:9, :, 3] = 0
        profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        pixels[9:, :, 3] |= 1  # Pillow drops the colour of what is clear
        Image.fromarray(pixels).save("in.png")
        Image.fromarray(pixels[9:]).save("exact.webp", lossless=True, icc_profile=profile)
        Image.fromarray(blobs(40, 24, 1)).save("lossy.webp", quality=70)
        self.assert_read({"exact.webp": pixels[9:], "lossy.webp": read("lossy.webp")})
        self.convert(["in.png", "exact.webp"], "webp")
        assert_array_equal(read("0.webp"), pixels)
        with Image.open("1.webp") as ours:
            self.assertEqual(ours.info["icc_profile"], profile)

    def test_tags_that_the_header_does_not_announce(self):
        pixels, exif = noise(HEIGHT, WIDTH, 3), Image.Exif()
        exif[274] = 3
        Image.fromarray(pixels).save("a.webp", lossless=True, exif=exif)
        file = bytearray(pathlib.Path("a.webp").read_bytes())
        file[file.index(b"VP8X") + 8] = 0
        pathlib.Path("a.webp").write_bytes(file)
        self.assert_read({"a.webp": pixels[::-1, ::-1]})

    def test_an_animation_is_refused(self):
        frames = [Image.fromarray(noise(8, 8, 3, seed=seed)) for seed in range(2)]
        frames[0].save("moving.webp", save_all=True, append_images=frames[1:])
        self.assertIn("animated", self.fragsynth("filter", "moving.webp", "-output", "a.png",
                                                 status=1).stderr)


def psd(planes, layer_count, resources=b""):
    """An RGB file of 8 bits, as Photoshop lays it out, whose layers are left out."""
    header = struct.pack(">4sH6xHIIHH", b"8BPS", 1, *planes.shape, 8, 3)
    layers = struct.pack(">IhI", 2, layer_count, 0)
    sections = b"".join(struct.pack(">I", len(part)) + part for part in (b"", resources, layers))
    return header + sections + b"\0\0" + planes.tobytes()


class PsdTest(Converting):
    def test_the_flattened_picture(self):
        expected = {}
        for channels, bits, packing in [(3, 8, "rle"), (3, 16, "none"), (3, 16, "rle"),
                                        (1, 8, "none"), (4, 8, "rle")]:
            name = f"{channels}-{bits}-{packing}.psd"
            save_deep("in.pam", deep_noise(channels, bits))
            tool(f"convert in.pam -depth {bits} -compress {packing} {name}")
            expected[name] = deep_noise(channels, bits)
        self.assert_read(expected)

    def test_transparency_is_told_from_a_saved_selection(self):
        planes = noise(5, HEIGHT, WIDTH)
        planes[3] |= 128
        alpha = planes[3] / 255
        over_white = numpy.uint8(numpy.round(planes[:3] * alpha + 255 * (1 - alpha)))
        pathlib.Path("clear.psd").write_bytes(psd(numpy.vstack([over_white, planes[3:]]), -1))
        pathlib.Path("selected.psd").write_bytes(psd(planes, 1))
        notes = self.assert_read({"clear.psd": numpy.dstack(planes[:4]),
                                  "selected.psd": numpy.dstack(planes[:3])}, 1.5 / 255)
        self.assertRegex(notes, "selected.psd: its saved selections")

    def test_a_file_without_one_is_refused(self):
        version = b"8BIM" + struct.pack(">HHIIBx", 1057, 0, 5, 1, 0)
        pathlib.Path("a.psd").write_bytes(psd(noise(3, 4, 4), 1, version))
        failure = self.fragsynth("filter", "a.psd", "-output", "a.png", status=1)
        self.assertIn("Maximize Compatibility", failure.stderr)
