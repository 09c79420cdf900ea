"""HEIC, AVIF, GIF and BMP, which are only read, as other programs write them."""

import itertools
import pathlib
import struct

import numpy
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image, ImageCms

from support import blobs, noise, read, write
from test_production_formats import Converting, save_deep, tool

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
AV1 = "-c:v libaom-av1 -cpu-used 8 -aom-params lossless=1"
XMP = (b'<x:xmpmeta xmlns:x="adobe:ns:meta/">'
       b'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
       b'<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/">'
       b"<dc:rights>A studio</dc:rights></rdf:Description></rdf:RDF></x:xmpmeta>")
GRID_WIDTH = 150  # of two tiles of 96x64, the second being cut


def box(kind, *parts):
    return struct.pack(">I4s", 8 + sum(map(len, parts)), kind) + b"".join(parts)


def save_grid(name, tile, properties, exif, xmp):
    """Lays a HEIC file's picture out twice, as phones lay out their tiles (ISO/IEC 23008-12)."""
    file = pathlib.Path(tile).read_bytes()

    def copy_of(kind):
        start = file.index(kind) - 4
        return file[start:start + int.from_bytes(file[start:start + 4], "big")]

    items = [(b"grid\0", struct.pack(">4B2H", 0, 0, 0, 1, GRID_WIDTH, 64)),
             *[(b"hvc1\0", copy_of(b"mdat")[8:])] * 2,
             (b"Exif\0", exif), (b"mime\0application/rdf+xml\0", xmp)]
    start = box(b"ftyp", b"heic\0\0\0\0mif1heic")
    names, places, data = b"", b"", b""
    for number, (kind, content) in enumerate(items, 1):
        names += box(b"infe", struct.pack(">B3xH2x", 2, number), kind)
        places += struct.pack(">H2xHII", number, 1, len(start) + 8 + len(data), len(content))
        data += content
    properties = [copy_of(b"hvcC"), copy_of(b"ispe"),
                  box(b"ispe", struct.pack(">4xII", GRID_WIDTH, 64)), *properties]
    uses = [range(3, len(properties) + 1), [1, 2], [1, 2]]
    meta = box(
        b"meta", bytes(4), copy_of(b"hdlr"), box(b"pitm", struct.pack(">4xH", 1)),
        box(b"iloc", struct.pack(">4xBxH", 0x44, len(items)), places),
        box(b"iinf", struct.pack(">4xH", len(items)), names),
        box(b"iref", bytes(4), box(b"dimg", struct.pack(">4H", 1, 2, 2, 3)),
            *(box(b"cdsc", struct.pack(">3H", number, 1, 1)) for number in (4, 5))),
        box(b"iprp", box(b"ipco", *properties),
            box(b"ipma", struct.pack(">4xI", len(uses)),
                *(struct.pack(">HB", number, len(used)) + bytes(used)
                  for number, used in enumerate(uses, 1)))))
    pathlib.Path(name).write_bytes(start + box(b"mdat", data) + meta)


def patch(name, old, new):
    file = pathlib.Path(name).read_bytes()
    start = file.index(old)
    pathlib.Path(name).write_bytes(file[:start] + new + file[start + len(new):])


class Reading(Converting):
    def refusal(self, name):
        return self.fragsynth("filter", name, "-output", "never.png", status=1).stderr


class HeifTest(Reading):
    def setUp(self):
        super().setUp()
        down, across = numpy.mgrid[:64, :96]
        self.picture = numpy.uint8(numpy.dstack([30 + 2 * across, 40 + 2 * down, 200 - across]))
        write("in.png", self.picture)

    def test_depths_ranges_and_matrices(self):
        save_deep("in.pam", self.picture * numpy.uint16(257))
        names = []
        for layout, matrix, span in [("yuv420p", "bt601", "tv"), ("yuv444p", "bt709", "pc"),
                                     ("yuv422p10", "bt709", "tv"), ("yuv444p12", "bt601", "pc")]:
            names.append(f"{layout}.avif")
            tool(f"ffmpeg -i in.pam -vf scale=out_color_matrix={matrix}:out_range={span} {AV1}"
                 f" -pix_fmt {layout} -colorspace {matrix.replace('bt601', 'smpte170m')}"
                 f" -color_range {span} {names[-1]}")
        self.assert_read({name: self.picture for name in names}, 6 / 255)

    def test_deep_samples_and_hdr_labels_are_kept(self):
        codes = numpy.random.default_rng(1).integers(0, 1024, (3, 16, 24), numpy.uint16)
        codes.astype("<u2").tofile("planes")
        tool(f"ffmpeg -f rawvideo -pix_fmt gbrp10le -s 24x16 -i planes {AV1} -colorspace rgb"
             " -color_range pc -color_primaries bt2020 -color_trc smpte2084 hdr.avif")
        self.convert(["hdr.avif"], "png")
        self.assertIn(b"cICP\x09\x10\x00\x01", pathlib.Path("0.png").read_bytes())
        samples = numpy.frombuffer(tool("convert 0.png -endian lsb rgb:-"), "<u2")
        assert_allclose(samples.reshape(16, 24, 3) / 65535, numpy.dstack(codes[[2, 0, 1]]) / 1023,
                        atol=1e-5)

    def test_alpha(self):
        alpha = 255 - self.picture[..., 0]
        write("alpha.png", alpha)
        tool(f"ffmpeg -i in.png -i alpha.png -map 0 -map 1 {AV1} -color_range pc -colorspace:0 rgb"
             " clear.avif")
        self.assert_read({"clear.avif": numpy.dstack([self.picture, alpha])})

    def test_a_phones_photo_is_turned_once_and_keeps_its_tags(self):
        """Both the container and the EXIF data say that it lies on its side."""
        exif = Image.Exif()
        exif[0x013B], exif[0x0112] = "A painter", 6
        tool("convert in.png -quality 95 tile.heic")
        save_grid("photo.heic", "tile.heic", [box(b"colr", b"prof", PROFILE), box(b"irot", b"\3")],
                  struct.pack(">I", 6) + exif.tobytes(), XMP)
        self.convert(["photo.heic"], "png")
        with Image.open("0.png") as ours:
            whole = numpy.hstack([self.picture, self.picture])[:, :GRID_WIDTH]
            assert_allclose(numpy.int32(ours), numpy.rot90(whole, -1), atol=8)
            self.assertEqual(ours.info["icc_profile"], PROFILE)
            self.assertEqual((ours.getexif()[0x013B], ours.getexif().get(0x0112, 1)),
                             ("A painter", 1))
            self.assertIn("A studio", ours.info["XML:com.adobe.xmp"])

    def test_cut_huge_and_moving_files_are_refused(self):
        tool("convert in.png a.heic")
        tool(f"ffmpeg -i in.png {AV1} a.avif")
        for name in "a.heic", "a.avif":
            pathlib.Path(f"cut-{name}").write_bytes(pathlib.Path(name).read_bytes()[:-20])
            self.assertRegex(self.refusal(f"cut-{name}"), "cut off|cannot read it")
            patch(name, b"ispe", b"ispe" + struct.pack(">III", 0, 20000, 64))
            self.assertIn("20000x64; the limit", self.refusal(name))
        tool(f"ffmpeg -loop 1 -i in.png -frames:v 2 {AV1} moving.avif")
        self.assertIn("an animation", self.refusal("moving.avif"))


class GifTest(Reading):
    def test_one_picture_with_its_transparency(self):
        picture = Image.fromarray(blobs(40, 24, 1)).quantize(60)
        picture.save("plain.gif", interlace=False, comment=b",;!" * 100)
        picture.save("clear.gif", interlace=True, transparency=3)
        colours = numpy.asarray(picture.convert("RGB"))
        clear = numpy.dstack([colours, numpy.full((24, 40), 255, numpy.uint8)])
        clear[numpy.asarray(picture) == 3] = 0
        self.assert_read({"plain.gif": colours, "clear.gif": clear})
        pathlib.Path("cut.gif").write_bytes(pathlib.Path("plain.gif").read_bytes()[:-30])
        self.assertIn("cut off", self.refusal("cut.gif"))


class GifInClipsTest(Reading):
    def test_an_animation_is_a_movie_and_never_a_frame(self):
        frames = [Image.fromarray(blobs(40, 24, seed)).quantize(60) for seed in range(2)]
        for index, frame in enumerate(frames):
            write(f"frames/{index}.png", numpy.asarray(frame.convert("RGB")))
        frames[1].save("frames/0.gif")
        frames[0].save("frames/preview7.gif", save_all=True, append_images=frames[1:], duration=40)
        self.assertIn("animated GIF", self.refusal("frames/preview7.gif"))
        mask = numpy.zeros((24, 40), numpy.uint8)
        mask[8:12, 8:12] = 255
        write("mask.png", mask)
        write("mask.gif", mask)
        self.fragsynth(*"remove -frames frames -masks mask.png -output a".split())
        self.fragsynth(*"remove -frames frames/preview7.gif -masks mask.gif -output b".split())
        for folder in "a", "b":
            results = sorted(pathlib.Path(folder).glob("*.png"))
            self.assertEqual(len(results), 2)
            for result, frame in zip(results, frames):
                same = (read(result)[..., :3] == numpy.asarray(frame.convert("RGB"))).all(2)
                self.assertTrue(same[:, 24:].all() and not same[mask > 0].all())


def save_bmp(name, size, shape, bits, compression, table, rows, gap=0):
    """`table` is the masks or the palette. A header that has room for masks holds them."""
    header = (struct.pack("<IHHHH", size, *shape[::-1], 1, bits) if size == 12 else
              struct.pack("<IiiHHI20x", size, *shape[::-1], 1, bits, compression)[:size])
    header = (header + table).ljust(size, b"\0") if bits > 8 else header.ljust(size, b"\0") + table
    start = 14 + len(header) + gap
    pathlib.Path(name).write_bytes(
        b"BM" + struct.pack("<I4xI", start + len(rows), start) + header + bytes(gap) + rows)


class BmpTest(Reading):
    def test_masks_under_every_header(self):
        pixels, expected = noise(5, 7, 4), {}
        masks = struct.pack("<4I", 0xff00, 0xff0000, 0xff000000, 0xff)
        rows = pixels[::-1, :, [3, 0, 1, 2]].tobytes()
        for (size, compression, count), gap in itertools.product(
                [(40, 3, 3), (40, 6, 4), (52, 3, 3), (56, 3, 4), (108, 3, 4), (124, 3, 4)], (0, 6)):
            name = f"{size}-{compression}-{gap}.bmp"
            save_bmp(name, size, (5, 7), 32, compression, masks[:4 * count], rows, gap)
            expected[name] = pixels[..., :count]
        save_bmp("top-first.bmp", 56, (-1, 2), 16, 3, struct.pack("<4I", 0xf800, 0x7e0, 0x1f, 0),
                 struct.pack("<2H", 0xf800, 0x07ff))
        self.assert_read({**expected, "top-first.bmp": numpy.uint8([[255, 0, 0], [0, 255, 255]])})

    def test_palettes_and_runs(self):
        palette = noise(256, 4)
        colours = palette[:, 2::-1]
        indices = numpy.uint8([[0, 255, 253, 7]])
        save_bmp("core.bmp", 12, (1, 4), 8, 0, palette[:, :3].tobytes(), indices.tobytes())
        save_bmp("short.bmp", 16, (1, 4), 8, 0, palette.tobytes(), indices.tobytes())
        # A run, listed pixels, a row's end, a jump, a run and the picture's end.
        save_bmp("runs8.bmp", 40, (3, 5), 8, 1, palette.tobytes(),
                 bytes([2, 9, 0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 3, 1, 2, 5, 0, 1]))
        save_bmp("runs4.bmp", 40, (1, 8), 4, 2, palette[:16].tobytes(),
                 bytes([0, 5, 0x12, 0x34, 0x50, 0, 3, 0x67, 0, 1]))
        self.assert_read({"core.bmp": colours[indices], "short.bmp": colours[indices],
                          "runs8.bmp": colours[[[0, 0, 0, 5, 5], [0] * 5, [9, 9, 1, 2, 3]], :],
                          "runs4.bmp": colours[[1, 2, 3, 4, 5, 6, 7, 6]]})
        save_bmp("cut.bmp", 40, (3, 5), 8, 1, palette.tobytes(), bytes([2, 9, 0, 3, 1]))
        self.assertIn("cut off", self.refusal("cut.bmp"))

    def test_imagemagicks_with_runs_or_a_profile(self):
        Image.fromarray(blobs(40, 24, 1)).quantize(60).save("few.png")
        Image.fromarray(noise(9, 11, 3)).save("tagged.png", icc_profile=PROFILE)
        tool("convert few.png -compress rle few.bmp")
        tool("convert tagged.png tagged.bmp")
        self.convert(["few.bmp", "tagged.bmp"], "png")
        with Image.open("few.png") as few, Image.open("1.png") as tagged:
            assert_array_equal(read("0.png"), few.convert("RGB"))
            assert_array_equal(tagged, noise(9, 11, 3))
            self.assertEqual(tagged.info["icc_profile"], PROFILE)
