"""A result keeps credits and what is not worked on, and tells nothing private unless asked to."""

import pathlib
import struct
import subprocess

import numpy
from PIL import Image, IptcImagePlugin

from support import STILL, InFolder, blobs, write, write_still, write_video
from test_tags import EXIF_DIRECTORY, MAKE, ORIENTATION, info, packet, tag

GPS_DIRECTORY, COPYRIGHT, SERIAL_NUMBER, EXPOSURE_TIME = 0x8825, 0x8298, 0xA431, 0x829A
WINDOWS_COMMENT = 0x9C9C
SECRETS = [b"secret-datum", b"secret-serial", b"secret-city", b"secret-path", b"secret-town"]
EXIF = {MAKE: "a camera", COPYRIGHT: "A studio", GPS_DIRECTORY: {18: "secret-datum"},
        EXIF_DIRECTORY: {SERIAL_NUMBER: "secret-serial", EXPOSURE_TIME: 0.25}}
XMP = packet('xmlns:ps="http://ns.adobe.com/photoshop/1.0/" ps:City="secret-city" '
             'xmlns:g="http://ns.google.com/photos/1.0/image/" g:Data="old-picture" '
             'xmlns:hdrgm="http://ns.adobe.com/hdr-gain-map/1.0/" hdrgm:Version="1.0"',
             '<dc:creator><rdf:Seq><rdf:li>A &amp; B</rdf:li></rdf:Seq></dc:creator>'
             '<own:From xmlns:own="urn:own"><dc:title>secret-path</dc:title></own:From>')


def tool(command):
    return subprocess.run(command.split(), check=True, capture_output=True, text=True).stdout


def content(path):
    return pathlib.Path(path).read_bytes()


def resources(datasets):
    """Photoshop's: a thumbnail, then IPTC data."""
    iptc = b"".join(struct.pack(">3BH", 28, 2, number, len(text)) + text
                    for number, text in datasets.items())
    return b"".join(b"8BIM" + struct.pack(">HHI", number, 0, len(data)) + data
                    + bytes(len(data) % 2)
                    for number, data in [(1036, b"old-picture"), (1028, iptc)])


def write_photo(path):
    write(path, blobs(48, 32, 1))
    tag(path, exif=EXIF)
    iptc = resources({116: b"An agency", 90: b"secret-town"})
    markers = b"".join(struct.pack(">BBH", 255, code, len(data) + 2) + data for code, data in [
        (0xE1, b"http://ns.adobe.com/xap/1.0/\0" + XMP.encode()),
        (0xED, b"Photoshop 3.0\0" + iptc)])
    jpeg = content(path)
    pathlib.Path(path).write_bytes(jpeg[:2] + markers + jpeg[2:])


def raw_profile(name, data):
    return {f"Raw profile type {name}": f"\n{name}\n{len(data):8}\n{data.hex()}\n"}


class Photos(InFolder):
    def convert(self, source, output, *flags):
        return self.fragsynth("filter", source, "-output", output, *flags).stderr

    def secrets_in(self, path):
        return [secret for secret in SECRETS
                if secret in content(path) or secret.hex().encode() in content(path)]

    def test_credits_stay_and_secrets_go_in_every_format(self):
        write_photo("a.jpg")
        for kind in "jpg", "png", "tif", "webp", "exr", "dpx":
            with self.subTest(kind):
                said = self.convert("a.jpg", f"b.{kind}")
                self.assertIn("-metadata all", said)
                self.assertIn("gain map", said)
                self.assertEqual(self.secrets_in(f"b.{kind}"), [])
                self.assertRegex(content(f"b.{kind}"), b"A studio|An agency")
                self.assertNotRegex(content(f"b.{kind}"), b"old-picture|gain-map")
        self.assertEqual(info("b.jpg")["tags"].get_ifd(EXIF_DIRECTORY), {EXPOSURE_TIME: 0.25})
        self.assertIn(b"<rdf:li>A &amp; B</rdf:li>", content("b.jpg"))

    def test_all_keeps_the_rest_but_no_old_picture(self):
        write_photo("a.jpg")
        self.assertNotIn("-metadata", self.convert("a.jpg", "b.jpg", "-metadata", "all"))
        self.assertEqual(self.secrets_in("b.jpg"), SECRETS)
        self.assertNotRegex(content("b.jpg"), b"old-picture|gain-map")

    def test_none_keeps_nothing(self):
        write_photo("a.jpg")
        self.convert("a.jpg", "b.jpg", "-metadata", "none")
        self.assertNotRegex(content("b.jpg"), b"secret|camera|studio|agency|xmpmeta")

    def test_iptc_data_goes_round_the_formats(self):
        write_photo("a.jpg")
        for source, output in ("a.jpg", "b.png"), ("b.png", "c.tif"), ("c.tif", "d.jpg"):
            self.convert(source, output)
        with Image.open("d.jpg") as last:
            self.assertEqual(IptcImagePlugin.getiptcinfo(last), {(2, 116): b"An agency"})

    def test_blocks_in_png_text_are_read_like_any_others(self):
        exif = Image.Exif()
        exif.update({**EXIF, ORIENTATION: 6})
        for data in exif.tobytes(), exif.tobytes()[6:]:
            write("a.png", blobs(16, 8, 1))
            tag("a.png", {**raw_profile("exif", data), **raw_profile("xmp", XMP.encode()),
                          **raw_profile("8bim", resources({116: b"An agency"})),
                          "workflow": "secret-path", "Title": "A title", "parameters": "a prompt"})
            self.convert("a.png", "b.jpg")
            self.assertEqual(info("b.jpg")["size"], (8, 16))
            self.assertEqual(self.secrets_in("b.jpg"), [])
            for kept in b"An agency", b"A title", b"a prompt", b"A &amp; B", b"a camera":
                self.assertIn(kept, content("b.jpg"))
        self.convert("a.png", "b.png", "-metadata", "all")
        self.assertEqual(info("b.png")["workflow"], "secret-path")
        self.assertNotIn(b"old-picture".hex(), str(info("b.png")).replace("\\n", ""))

    def test_a_safe_field_may_not_tell_a_position_a_path_or_a_command(self):
        for words, is_safe in [("secret 48.85837, 2.29448", False), ("/home/secret/a.psd", False),
                               ("from C:\\secret", False), ("tool secret.exr -o b.exr", False),
                               ("No secret -- 1/50 s, https://example.org/a/b", True)]:
            exif = Image.Exif()
            exif.update({COPYRIGHT: words, WINDOWS_COMMENT: words.encode("utf-16-le")})
            xmp = packet(f'dc:rights="{words}"', f"<dc:title>{words}</dc:title>")
            write("a.png", blobs(16, 8, 1))
            tag("a.png", {**raw_profile("exif", exif.tobytes()), **raw_profile("xmp", xmp.encode()),
                          **raw_profile("8bim", resources({120: words.encode()})),
                          "Comment": words})
            self.convert("a.png", "b.jpg")
            letters = content("b.jpg").replace(b"\0", b"")
            self.assertEqual(letters.count(b"secret"), 6 * is_safe, words)

    def test_a_style_does_not_say_where_it_was_photographed(self):
        write_still()
        tag("style.png", exif=EXIF)
        self.fragsynth(*STILL, "-preset", "fast")
        self.assertEqual(self.secrets_in("output.png"), [])

    def test_frames_obey_the_flag_even_when_they_are_resumed(self):
        write_video()
        for frame in range(3):
            tag(f"frames/{frame}.png", exif=EXIF)
        for flags, count in (["-metadata", "all"], 2), ([], 0):
            self.fragsynth(*"video -frames frames -keys keys -output out -resume".split(), *flags)
            self.assertEqual(len(self.secrets_in("out/1.png")), count)


class Plates(InFolder):
    def setUp(self):
        super().setUp()
        hole = numpy.zeros((32, 48), numpy.uint8)
        hole[12:18, 20:26] = 255
        write("hole.png", hole)

    def write_renders(self, more=""):
        pathlib.Path("in").mkdir()
        for frame in range(2):
            tool(f"oiiotool --pattern noise:type=uniform:seed={frame} 56x40 6"
                 " --chnames R,G,B,Z,id,spec.R --origin -4-4 --fullsize 48x32+0+0"
                 " -d half -d Z=float -d id=uint --attrib input/filename secret-path"
                 " --attrib:type=float latitude 48 --attrib:type=float focus 3"
                 f" --attrib cryptomatte/0/name objects {more} -o in/{frame}.exr")

    def assert_same(self, a, b, steps):
        tool(f"oiiotool {a} {steps} {b} {steps} --fail 0 --warn 0 --diff")

    def test_a_removal_keeps_overscan_and_other_channels(self):
        self.write_renders()
        self.fragsynth(*"remove -frames in -masks hole.png -output out".split())
        for steps in "--ch Z,id,spec.R", "--crop 56x8-4-4", "--crop 8x40+44-4":
            self.assert_same("in/1.exr", "out/1.exr", steps)
        with self.assertRaises(subprocess.CalledProcessError):
            self.assert_same("in/1.exr", "out/1.exr", "--ch R")
        listing = tool("oiiotool --info -v out/1.exr")
        self.assertRegex(listing, r"(?s)Z \(float\).*id \(uint\).*cryptomatte.*focus: 3")
        self.assertNotRegex(listing, "latitude|secret")

    def test_paint_keeps_them_unless_it_is_cut_out_or_larger(self):
        self.write_renders()
        write("key.png", blobs(48, 32, 1))
        write("large.png", blobs(96, 64, 1))
        video = "video -frames in -cuts none -preset fast -key 0"
        self.fragsynth(*f"{video} key.png -masks hole.png -output whole".split())
        self.assert_same("in/1.exr", "whole/1.exr", "--ch Z,id,spec.R")
        self.fragsynth(*f"{video} key.png -masks hole.png -cutout -output cut".split())
        self.assertNotIn(b"spec.R", content("cut/1.exr"))
        self.assertIn("other channels or overscan cannot be carried",
                      self.fragsynth(*f"{video} large.png -size key -output large".split()).stderr)

    def test_other_parts_are_copied_without_their_secrets(self):
        self.write_renders("--attrib oiio:subimagename rgba --dup --ch Z"
                           " --attrib oiio:subimagename depth --compression piz --siappend")
        self.fragsynth(*"inpaint in/0.exr -mask hole.png -output out.exr".split())
        self.assert_same("in/0.exr", "out.exr", "--subimage depth")
        self.assertNotRegex(content("out.exr"), b"latitude|secret")

    def test_what_would_not_line_up_or_would_show_the_background_is_not_copied(self):
        self.write_renders()
        for words, path in [("roto -frames in -key 0 hole.png -cuts none -cutout -output cut",
                             "cut/1.exr"),
                            ("filter in/0.exr -rotate 180 -output turned.exr", "turned.exr"),
                            ("filter in/0.exr:R,G,B -output bare.exr", "bare.exr")]:
            self.fragsynth(*words.split())
            self.assertNotRegex(tool(f"oiiotool --info -v {path}"), r"spec\.R|x=-4")
        self.assertIn("other channels or overscan cannot be carried",
                      self.fragsynth(*"filter in/0.exr -output a.tif".split()).stderr)

    def test_a_scan_keeps_its_header_in_either_byte_order(self):
        for order, sign in ("big", ">"), ("little", "<"):
            tool(f"oiiotool --pattern noise 48x32 3 -d uint10 --attrib oiio:Endian {order}"
                 " -o a.dpx")
            scan = bytearray(content("a.dpx"))
            for at, text in (1588, b"secret-serial"), (1664, b"0279011234567890"), (1764, b"slate"):
                scan[at:at + len(text)] = text
            for at, number in (784, 4), (792, 1019), (1712, 77), (1924, 0x1234):
                struct.pack_into(sign + "I", scan, at, number)
            pathlib.Path("a.dpx").write_bytes(scan)
            for choice in "safe", "all":
                self.fragsynth("filter", "a.dpx", "-output", "b.dpx", "-metadata", choice)
                got = content("b.dpx")
                self.assertEqual(got[1664:1680] + got[1764:1769], b"0279011234567890slate")
                self.assertEqual([struct.unpack_from(">I", got, at)[0]
                                  for at in (784, 792, 1712, 1924)], [4, 1019, 77, 0x1234])
                self.assertEqual(b"secret" in got, choice == "all")
