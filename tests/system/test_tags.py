"""What came in tagged goes out tagged, as Pillow writes and reads it."""

import io
import json
import pathlib
import struct
import subprocess
import zlib

import numpy
from PIL import Image, ImageCms, PngImagePlugin

from support import STILL, VIDEO, InFolder, blobs, read, write, write_still, write_video

MAKE, ORIENTATION, EXIF_DIRECTORY, PIXEL_WIDTH = 0x010F, 0x0112, 0x8769, 0xA002
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
PQ = bytes([9, 16, 0, 1])


def packet(attributes="", elements=""):
    return ('<x:xmpmeta xmlns:x="adobe:ns:meta/">'
            '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description '
            'xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:tiff="http://ns.adobe.com/tiff/1.0/"'
            f' {attributes}>{elements}</rdf:Description></rdf:RDF></x:xmpmeta>')


XMP = packet('tiff:Orientation="6" dc:rights="é"')


def widened(profile):
    """With Adobe RGB's green, and no checksum."""
    at = struct.unpack_from(">I", profile, profile.index(b"gXYZ") + 4)[0] + 8
    green = struct.pack(">3i", *(round(65536 * value) for value in (0.2053, 0.6257, 0.0609)))
    return profile[:84] + bytes(16) + profile[100:at] + green + profile[at + 12:]


WIDE = widened(SRGB)


def chunks(path):
    data, found, at = pathlib.Path(path).read_bytes(), [], 8
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        found.append((kind.decode(), data[at + 8:at + 8 + size]))
        at += size + 12
    return found


def add_chunk(path, kind, data, before=b"IDAT"):
    png, body = pathlib.Path(path).read_bytes(), kind.encode() + data
    at = png.index(before) - 4
    chunk = struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))
    pathlib.Path(path).write_bytes(png[:at] + chunk + png[at:])


def tag(path, text=None, exif=None, **options):
    """Saves a picture again, with tags."""
    options["pnginfo"] = PngImagePlugin.PngInfo()
    for key, value in (text or {}).items():
        options["pnginfo"].add_text(key, value)
    if exif:
        options["exif"] = Image.Exif()
        options["exif"].update(exif)
    Image.fromarray(read(path)).save(path, **options)


def info(path):
    with Image.open(path) as image:
        image.load()
        return {**image.info, "tags": image.getexif(), "size": image.size}


def profile_of(path):
    return ImageCms.ImageCmsProfile(io.BytesIO(info(path)["icc_profile"])).profile


class Pictures(InFolder):
    def convert(self, source, output, *steps):
        return self.fragsynth("filter", source, *steps, "-output", output).stderr

    def test_a_photo_keeps_its_tags_in_either_format(self):
        hole = numpy.zeros((32, 48), numpy.uint8)
        hole[12:18, 20:26] = 255
        write("hole.png", hole)
        for source, output in ("a.png", "b.png"), ("a.png", "b.jpg"), ("a.jpg", "c.png"):
            write(source, blobs(48, 32, 1))
            tag(source, {"Title": "naïve 雪"}, {MAKE: "a camera"}, icc_profile=WIDE,
                dpi=(300, 300))
            done = self.fragsynth("inpaint", source, "-mask", "hole.png", "-output", output)
            self.assertEqual(done.stderr, "")
            self.assertEqual(info(output)["icc_profile"], WIDE)
            self.assertEqual(info(output)["tags"], info(source)["tags"])
            numpy.testing.assert_allclose(info(output)["dpi"], 300, atol=0.01)
        self.assertEqual(info("b.png")["Title"], "naïve 雪")
        self.assertEqual(info("b.jpg")["comment"].decode(), "Title: naïve 雪")

    def test_an_untagged_picture_gains_nothing(self):
        write("a.jpg", blobs(16, 8, 1))
        self.convert("a.jpg", "b.png")
        self.assertEqual([kind for kind, _ in chunks("b.png")], ["IHDR", "IDAT", "IEND"])

    def test_png_colour_chunks_keep_their_bytes(self):
        given = {"cICP": PQ, "gAMA": struct.pack(">I", 55556), "cLLI": struct.pack(">2I", 9, 4),
                 "cHRM": struct.pack(">8I", 31270, 32900, 70800, 29200, 17000, 79700, 13100, 4600),
                 "mDCV": struct.pack(">8H2I", *range(1001, 1009), 10000000, 50),
                 "pHYs": struct.pack(">2IB", 2000, 4000, 1)}
        write("a.png", blobs(16, 8, 1))
        for kind, data in given.items():
            add_chunk("a.png", kind, data)
        self.convert("a.png", "b.png")
        self.assertLessEqual(given.items(), dict(chunks("b.png")).items())
        self.assertIn("tone-mapped to sRGB", self.convert("a.png", "b.jpg"))
        self.assertIn("sRGB".encode("utf-16-be"), info("b.jpg")["icc_profile"])

    def test_chunks_become_a_profile_in_a_jpeg(self):
        write("a.png", blobs(16, 8, 1))
        add_chunk("a.png", "cICP", bytes([12, 13, 0, 1]))
        self.assertEqual(self.convert("a.png", "b.jpg"), "")
        numpy.testing.assert_allclose(profile_of("b.jpg").red_colorant[0], (0.515, 0.241, 0),
                                      atol=0.002)  # Display P3's

    def test_a_picture_is_turned_once_wherever_its_exif_data_lies(self):
        exif = Image.Exif()
        exif.update({ORIENTATION: 6, MAKE: "a camera", EXIF_DIRECTORY: {PIXEL_WIDTH: 16}})
        for place in b"IDAT", b"IEND":
            write("a.png", blobs(16, 8, 1))
            tag("a.png", {"XML:com.adobe.xmp": PngImagePlugin.iTXt(XMP, "", "")}, dpi=(100, 200))
            add_chunk("a.png", "eXIf", exif.tobytes()[6:], before=place)
            self.convert("a.png", "b.jpg")
            self.convert("b.jpg", "c.png")
            got = info("c.png")
            self.assertEqual(got["size"], (8, 16))
            self.assertEqual((got["tags"][ORIENTATION], got["tags"][MAKE]), (1, "a camera"))
            self.assertEqual(got["tags"].get_ifd(EXIF_DIRECTORY)[PIXEL_WIDTH], 8)
            self.assertIn('dc:rights="é"', got["XML:com.adobe.xmp"])
            self.assertNotIn("Orientation", got["XML:com.adobe.xmp"])
            numpy.testing.assert_allclose(got["dpi"], (200, 100), atol=0.01)

    def test_a_thumbnail_of_the_old_picture_is_dropped(self):
        old = b"\xff\xd8what was there\xff\xd9"
        exif = (b"MM" + struct.pack(">HI", 42, 8)
                + struct.pack(">HHHI4sI", 1, MAKE, 2, 4, b"abc", 26)
                + struct.pack(">HHHIIHHIII", 2, 0x201, 4, 1, 56, 0x202, 4, 1, len(old), 0) + old)
        write("a.png", blobs(16, 8, 1))
        add_chunk("a.png", "eXIf", exif)
        self.convert("a.png", "b.png")
        self.assertEqual(info("b.png")["tags"][MAKE], "abc")
        self.assertNotIn(old, info("b.png")["exif"])

    def test_a_profile_fits_the_channels_or_goes_with_the_colours(self):
        write("a.png", blobs(16, 8, 1))
        write("plain.png", blobs(16, 8, 2))
        tag("a.png", icc_profile=WIDE)
        self.convert("a.png", "grey.png", "-grey")
        self.assertEqual(profile_of("grey.png").xcolor_space, "GRAY")
        self.convert("plain.png", "matched.png", "-match", "a.png")
        self.assertEqual(info("matched.png")["icc_profile"], WIDE)
        self.convert("a.png", "edges.png", "-edges")
        self.assertNotIn("icc_profile", info("edges.png"))

    def test_what_is_lost_is_named(self):
        write("a.png", blobs(16, 8, 1))
        tag("a.png", {"XML:com.adobe.xmp": packet(f'dc:title="{"x" * 70000}"')}, {MAKE: "a camera"},
            icc_profile=SRGB)
        self.assertIn("b.ppm: the colour profile, EXIF data and XMP data cannot",
                      self.convert("a.png", "b.ppm"))
        self.assertIn("b.jpg: the XMP data cannot", self.convert("a.png", "b.jpg"))
        tag("a.png", icc_profile=SRGB[:200])
        self.assertIn("a.png: its colour profile is faulty", self.convert("a.png", "b.png"))

    def test_a_still_has_the_colour_of_its_style(self):
        write_still()
        tag("style.png", icc_profile=WIDE)
        tag("target.png", {"Timecode": "01:00:00:07"}, icc_profile=SRGB)
        self.assertEqual(self.fragsynth(*STILL, "-preset", "fast").stderr, "")
        self.assertEqual(info("output.png")["icc_profile"], WIDE)
        self.assertEqual(info("output.png")["Timecode"], "01:00:00:07")


class Clips(InFolder):
    def setUp(self):
        super().setUp()
        write_video()

    def tag_frames(self, **options):
        for frame in range(3):
            tag(f"frames/{frame}.png", {"Timecode": f"01:00:00:0{frame}", "Title": f"n{frame}"},
                **options)

    def paint(self, *flags):
        return self.fragsynth(*VIDEO, "-preset", "fast", *flags).stderr

    def test_paint_has_the_colour_of_the_keys_and_the_rest_of_each_frame(self):
        self.tag_frames(icc_profile=SRGB)
        for key in 0, 2:
            tag(f"keys/{key}.png", {"Title": "a key"}, icc_profile=WIDE)
        said = self.paint("-pass", "stmap", "map")
        self.assertEqual(said.count("colour profile of keys/0.png"), 1)
        self.assertNotIn("keys/2.png", said)
        for frame in range(3):
            got, data = info(f"painted/{frame}.png"), info(f"map/{frame}.png")
            self.assertEqual((got["icc_profile"], got["Title"]), (WIDE, f"n{frame}"))
            self.assertEqual({got["Timecode"], data["Timecode"]}, {f"01:00:00:0{frame}"})
            self.assertFalse({"icc_profile", "Title"} & data.keys())

    def test_spellings_of_srgb_get_no_note(self):
        self.tag_frames(icc_profile=SRGB)
        add_chunk("keys/0.png", "sRGB", b"\0")
        self.assertNotIn("profile", self.paint("-dry-run"))

    def test_an_untagged_key_takes_the_colour_of_the_footage(self):
        self.tag_frames(icc_profile=WIDE)
        self.assertIn("keys/0.png has no colour profile", self.paint())
        self.assertEqual(info("painted/1.png")["icc_profile"], WIDE)

    def test_each_command_takes_the_right_colour(self):
        self.tag_frames(icc_profile=WIDE)
        matte = numpy.zeros((32, 48), numpy.uint8)
        matte[10:20, 16:28] = 255
        write("matte.png", matte)
        for frame in range(3):
            write(f"styled/{frame}.png", 255 - read(f"frames/{frame}.png"))
            tag(f"styled/{frame}.png", icc_profile=SRGB)
        for number, (words, profile) in enumerate([
                ("remove -masks matte.png", WIDE), ("deflicker -styled styled", SRGB),
                ("roto -key 0 matte.png", None), ("roto -key 0 matte.png -cutout", WIDE),
                ("keys -count 3", WIDE)]):
            self.fragsynth(*words.split(), "-frames", "frames", "-output", f"{number}/%d.png")
            self.assertEqual(info(f"{number}/1.png").get("icc_profile"), profile, words)
            self.assertEqual(info(f"{number}/1.png")["Timecode"], "01:00:00:01", words)

    def test_a_fingerprint_is_not_carried(self):
        self.paint()
        self.assertIn("fragsynth stamp 2", info("painted/1.png"))
        self.fragsynth("filter", "painted/1.png", "-output", "copy.png")
        self.assertNotIn("fragsynth stamp 2", info("copy.png"))


class Movies(InFolder):
    def labels(self, path):
        answer = subprocess.check_output(
            f"ffprobe -v error -select_streams v -show_streams -of json {path}".split())
        stream = json.loads(answer)["streams"][0]
        return (stream.get("color_primaries"), stream.get("color_transfer"),
                stream["tags"].get("timecode"), stream.get("sample_aspect_ratio"))

    def join(self, keys, *flags):
        return self.fragsynth("video", "-frames", "frames", "-keys", keys, "-output", "b.mov",
                              *flags).stderr

    def test_labels_go_into_frames_and_back(self):
        subprocess.run("ffmpeg -v error -f lavfi -i testsrc2=s=48x32:r=30000/1001 -frames 3 -vf "
                       "setsar=4/3,setparams=color_primaries=bt2020:color_trc=smpte2084 "
                       "-c:v prores_ks -timecode 00:00:59;29 a.mov".split(), check=True)
        self.fragsynth(*"video -frames a.mov -extract frames".split())
        self.assertEqual(dict(chunks("frames/00001.png"))["cICP"], PQ)
        self.assertEqual(info("frames/00001.png")["Timecode"], "00:01:00;02")
        self.assertNotIn("cannot", self.join("frames", "-fps", "29.97"))
        self.assertEqual(self.labels("b.mov"), ("bt2020", "smpte2084", "00:00:59;29", "4:3"))
        self.assertIn("the timecode cannot", self.join("frames", "-fps", "25"))
        self.fragsynth(*"video -frames a.mov -extract tif/%d.tif".split())
        self.fragsynth(*"video -frames a.mov -keys tif -output b.mov".split())
        self.assertEqual(self.labels("b.mov")[:2], ("bt2020", "smpte2084"))

    def test_a_movie_has_the_colour_of_its_keys_or_is_converted(self):
        write_video()
        for frame in range(3):
            write(f"keys/{frame}.png", read(f"frames/{frame}.png"))
            add_chunk(f"keys/{frame}.png", "cICP", bytes([12, 13, 0, 1]))
        self.join("keys")
        self.assertEqual(self.labels("b.mov")[:2], ("smpte432", "iec61966-2-1"))
        for profile, is_converted in (WIDE, True), (SRGB, False):
            tag("keys/0.png", icc_profile=profile)
            self.assertEqual("converted to BT.709" in self.join("keys"), is_converted)
            self.assertEqual(self.labels("b.mov")[:2], ("bt709", "bt709"))
