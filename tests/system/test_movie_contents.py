"""What a movie keeps of its footage's file: sound, subtitles, chapters, tags and labels."""

import pathlib
import re
import struct

import numpy
from movies import MovieCase, ffmpeg, ffprobe, scene, streams, write_keys

CUES = ((0, 60, "one"), (100, 240, "two"), (280, 320, "three"), (420, 460, "four"))
TITLE = "a=b; #1 [STREAM] $(x) é\\d\n[CHAPTER]"
PICTURE = "-c:v libx264 -pix_fmt yuv420p"


def write_footage(path, options):
    """Twelve frames of 40 ms."""
    ffmpeg(f"-f rawvideo -pix_fmt rgb24 -s 48x32 -i - {options} {path}", scene().tobytes())


def write_cues(path, cues):
    pathlib.Path(path).write_text("".join(
        f"{n}\n00:00:00,{start:03} --> 00:00:00,{end:03}\n{words}\n\n"
        for n, (start, end, words) in enumerate(cues, 1)), encoding="utf-8")


def cues(path):
    found = re.findall(r",(\d+) --> \S+,(\d+)\s+(?:<[^>]*>)*(\w+)",
                       ffmpeg(f"-i {path} -f srt -").decode())
    return [(int(start), int(end), words) for start, end, words in found]


def chapters(path):
    return [(round(1000 * float(each["start_time"])), round(1000 * float(each["end_time"])),
             each["tags"]["title"]) for each in ffprobe("-show_chapters", path)["chapters"]]


def tags(entry):
    return {key.lower(): value for key, value in entry.get("tags", {}).items()}


def file_tags(path):
    return tags(ffprobe("-show_format", path)["format"])


def tracks(path, kind):
    return ffprobe(f"-select_streams {kind} -show_streams", path)["streams"]


def box(name, body):
    return struct.pack(">I4s", 8 + len(body), name) + body


def add_to_sample_entry(path, boxes):
    """For an MP4 file of one track, whose index is at its end."""
    data = bytearray(pathlib.Path(path).read_bytes())
    at = data.rindex(b"moov")
    for name in (b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stsd", b"avc1"):
        at = data.index(name, at)
        size, = struct.unpack_from(">I", data, at - 4)
        struct.pack_into(">I", data, at - 4, size + len(boxes))
    data[at - 4 + size:at - 4 + size] = boxes
    pathlib.Path(path).write_bytes(data)


class Contents(MovieCase):
    def setUp(self):
        super().setUp()
        write_keys(scene())

    def render(self, source, output):
        return self.video(f"-frames {source} -keys keys -output {output}")


class Words(Contents):
    def write_subtitled(self, path, codec):
        write_cues("cues.srt", CUES)
        escaped = re.sub(r"([=;#\\\n])", r"\\\1", TITLE)
        pathlib.Path("about.txt").write_text(
            f";FFMETADATA1\ntitle={escaped}\ncreation_time=2021-02-03T04:05:06Z\n" + "".join(
                f"[CHAPTER]\nTIMEBASE=1/1000\nSTART={start}\nEND={start + 160}\ntitle=c{start}\n"
                for start in (0, 160, 320)), encoding="utf-8")
        write_footage(path, f"-i cues.srt -i about.txt -map 0 -map 1 -map_metadata 2 {PICTURE} "
                      f"-c:s {codec} -metadata:s:s language=fin -disposition:s forced")

    def test_subtitles_chapters_and_tags_cross_containers(self):
        self.write_subtitled("in.mkv", "ass")
        self.write_subtitled("in.mp4", "mov_text")
        for source, output, codec in (("in.mkv", "a.mkv", "ass"), ("in.mkv", "b.mp4", "mov_text"),
                                      ("in.mp4", "c.webm", "webvtt"), ("in.mp4", "d.mkv", "subrip"),
                                      ("in.mp4", "e.mov", "mov_text")):
            with self.subTest(output):
                self.assertNotIn("left out", self.render(source, output))
                self.assertEqual(cues(output), list(CUES))
                self.assertEqual(chapters(output), chapters(source))
                self.assertEqual(file_tags(output)["title"], file_tags(source)["title"])
                self.assertIn("2021-02-03T04:05:06", file_tags(output)["creation_time"])
                track, = tracks(output, "s")
                self.assertEqual((track["codec_name"], tags(track)["language"]), (codec, "fin"))
        self.assertEqual(tracks("a.mkv", "s")[0]["disposition"]["forced"], 1)
        self.assertRegex(self.render("in.mkv", "f.avi"), r"(?s)subtitles, ass.*no chapters")

    def test_a_range_takes_its_own_subtitles_and_chapters(self):
        self.write_subtitled("in.mkv", "srt")
        for output in ("a.mkv", "b.mp4", "c.webm"):
            with self.subTest(output):
                self.render("in.mkv", f"{output} -range 4-9")
                self.assertEqual(cues(output), [(0, 80, "two"), (120, 160, "three")])
                self.assertEqual(chapters(output), [(0, 160, "c160"), (160, 240, "c320")])
                self.assertEqual(len(ffprobe("-select_streams v -show_packets", output)["packets"]),
                                 6)
        self.write_subtitled("in.mp4", "mov_text")
        for source, output in (("in.mkv", "d.mp4"), ("in.mp4", "e.mkv"), ("in.mp4", "f.mov")):
            with self.subTest(output):
                self.render(source, f"{output} -range 2-3")
                self.assertEqual(cues(output), [(20, 80, "two")])
                self.render(source, f"{output} -range 9-9")
                self.assertEqual(len(tracks(output, "v")), 1)

    def test_each_track_stays_on_or_off(self):
        def switches(path):
            return [(each["disposition"]["default"], each["disposition"]["forced"])
                    for each in ffprobe("-show_streams", path)["streams"]]

        write_cues("cues.srt", CUES)
        write_footage("in.mkv", "-f lavfi -i sine=d=0.48 -i cues.srt -map 0 -map 1 -map 1 -map 2 "
                      f"-map 2 {PICTURE} -c:a aac -disposition:v default -disposition:a:1 default")
        self.assertEqual(switches("in.mkv"), [(1, 0), (0, 0), (1, 0), (0, 0), (0, 0)])
        for source, output in (("in.mkv", "a.mkv"), ("in.mkv", "b.mp4"),
                               ("b.mp4", "c.mov -range 2-5"), ("b.mp4", "d.mkv -range 2-5")):
            with self.subTest(output):
                self.render(source, output)
                self.assertEqual(switches(output.split()[0]), switches("in.mkv"))
        self.assertEqual(cues("b.mp4"), list(CUES))

    def test_a_position_that_comes_late_is_withheld(self):
        pathlib.Path("log.srt").write_text(
            "1\n00:00:00,000 --> 00:00:05,000\nNo satellites\n\n"
            "2\n00:01:30,000 --> 00:01:35,000\nGPS (12.345678, 98.765432)\n", encoding="ascii")
        ffmpeg("-f rawvideo -pix_fmt rgb24 -s 48x32 -r 1/10 -i - -i log.srt -c:v ffv1 in.mkv",
               scene().tobytes())
        for output in ("a.mkv", "b.mkv -range 8-10"):
            self.assertIn("-metadata all", self.render("in.mkv", output))
            self.assertNotIn(b"98.76", pathlib.Path(output.split()[0]).read_bytes())

    def test_captions_inside_the_picture_are_named(self):
        write_footage("in.m2v", "-c:v mpeg2video")
        path, first_slice = pathlib.Path("in.m2v"), b"\0\0\1\1"
        captions = b"\0\0\1\xb2GA94\3\x41\xff\xfc\x94\x20\xff"
        self.assertNotIn("captions", self.render("in.m2v", "a.mp4 -range 0-1"))
        path.write_bytes(path.read_bytes().replace(first_slice, captions + first_slice))
        self.assertIn("closed captions", self.render("in.m2v", "b.mp4 -range 0-1"))

    def test_a_position_is_carried_only_on_request(self):
        write_cues("log.srt", [(0, 400, "ISO 100 [latitude: 12.345678] [longitude: 98.765432]")])
        write_footage("in.mov", f"-i log.srt {PICTURE} -c:s mov_text -movflags use_metadata_tags "
                      "-metadata com.apple.quicktime.location.ISO6709=+12.3456+098.7654/ "
                      "-metadata comment=12.345678,98.765432 -metadata place=Harbourside "
                      "-metadata com.apple.quicktime.title=Boats")
        for name in ("mov", "mp4", "mkv"):
            with self.subTest(name):
                self.assertRegex(self.render("in.mov", f"safe.{name}"),
                                 r"(?s)subtitles.*-metadata all.*location.*-metadata all")
                self.assertNotRegex(pathlib.Path(f"safe.{name}").read_bytes(), b"98.76|Harbours")
                self.assertEqual(file_tags(f"safe.{name}")["title"], "Boats")
                self.assertNotIn("left out", self.render("in.mov", f"all.{name} -metadata all"))
                self.assertLessEqual({"+12.3456+098.7654/", "Harbourside", "Boats"},
                                     set(file_tags(f"all.{name}").values()))
                self.assertEqual(len(tracks(f"all.{name}", "s")), 1)
        self.render("in.mov", "none.mkv -metadata none")
        self.assertNotIn("title", file_tags("none.mkv"))

    def test_a_cameras_data_track_is_carried_only_on_request(self):
        write_cues("log.srt", [(0, 200, "GPS5first"), (200, 480, "GPS5second")])
        write_footage("in.mp4", f"-i log.srt {PICTURE} -c:s mov_text")
        path = pathlib.Path("in.mp4")
        path.write_bytes(path.read_bytes().replace(b"tx3g", b"gpmd").replace(b"sbtl", b"meta"))
        self.assertIn("(data, gpmd) is left out", self.render("in.mp4", "a.mp4"))
        for output, kept in (("b.mp4 -metadata all", [b"first", b"second"]),
                             ("c.mov -metadata all -range 6-11", [b"second"])):
            self.render("in.mp4", output)
            self.assertEqual(tracks(output.split()[0], "d")[0]["codec_tag_string"], "gpmd")
            written = pathlib.Path(output.split()[0]).read_bytes()
            self.assertEqual(re.findall(b"GPS5(first|second)", written), kept)
        self.assertNotIn(b"GPS5", pathlib.Path("a.mp4").read_bytes())

    def test_fonts_are_kept_and_covers_never(self):
        pathlib.Path("a.ttf").write_text("glyphs", encoding="ascii")
        pathlib.Path("a.gpx").write_text("waypoints", encoding="ascii")
        write_footage("in.mkv", "-c:v ffv1 -attach a.ttf -attach a.gpx -attach keys/0.png "
                      "-metadata:s:1 mimetype=font/ttf -metadata:s:2 mimetype=text/xml "
                      "-metadata:s:3 mimetype=image/png")
        for flag, kept in (("safe", ["a.ttf"]), ("all", ["a.ttf", "a.gpx"])):
            self.assertIn("before the edit", self.render("in.mkv", f"{flag}.mkv -metadata {flag}"))
            found = ffprobe("-show_streams", f"{flag}.mkv")["streams"]
            self.assertEqual([tags(each).get("filename") for each in found[1:]], kept)


class Sound(Contents):
    def test_lossless_sound_stays_exact_in_a_range(self):
        random = numpy.random.default_rng(1)
        for kind, samples in (("f32le", random.normal(0, 2, 3840).astype("<f4")),
                              ("s32le", random.integers(-2**31, 2**31, 3840).astype("<i4")),
                              ("s16le", random.integers(-2**15, 2**15, 38400).astype("<i2"))):
            channels = len(samples) // 3840
            samples.tofile("sound.raw")
            write_footage("in.mov", f"-f {kind} -ar 8000 -ac {channels} -i sound.raw {PICTURE} "
                          f"-c:a pcm_{kind}")
            for output in (f"{kind}.mov", f"{kind}.mkv", f"{kind}.avi"):
                with self.subTest(output):
                    self.render("in.mov", f"{output} -range 2-7")
                    self.assertEqual(ffmpeg(f"-i {output} -f {kind} -"),
                                     samples[640 * channels:2560 * channels].tobytes())

    def test_a_range_may_start_just_before_a_packet_of_sound_ends(self):
        """Frame 2 starts at sample 640, and the first packet has 645."""
        write_footage("in.nut", "-f lavfi -i sine=d=0.48:r=8000:samples_per_frame=645 -c:v ffv1 "
                      "-c:a pcm_s16le")
        self.render("in.nut", "a.mkv -range 2-3")
        self.assertEqual(ffmpeg("-i a.mkv -f s16le -"), ffmpeg("-i in.nut -f s16le -")[1280:2560])

    def test_surround_sound_gets_bits_for_each_channel(self):
        numpy.random.default_rng(2).normal(0, 0.1, 6 * 23040).astype("<f4").tofile("sound.raw")
        for name in ("in.mkv", "in.mp4"):
            write_footage(name, f"-f f32le -ar 48000 -ac 6 -i sound.raw {PICTURE} -c:a ac3")
        self.render("in.mkv", "encoded.mp4")
        sound = streams("encoded.mp4")["audio"]
        self.assertEqual((sound["codec_name"], sound["channels"]), ("aac", 6))
        self.assertGreater(int(sound["bit_rate"]), 6 * 64000)
        self.render("in.mp4", "copied.mp4")
        self.assertEqual(streams("copied.mp4")["audio"]["codec_name"], "ac3")

    def test_a_track_that_cannot_be_read_costs_no_other(self):
        write_footage("in.mkv", "-f lavfi -i sine=d=0.48 -map 0 -map 1 -map 1 -map 1 -c:v ffv1 "
                      "-c:a:0 ac3 -c:a:1 flac -c:a:2 aac -metadata:s:a:1 language=swe "
                      "-metadata:s:a:2 language=nor")
        path = pathlib.Path("in.mkv")
        path.write_bytes(path.read_bytes().replace(b"A_AC3", b"A_XYZ"))
        for output in ("a.mp4", "b.mkv -range 1-9"):
            self.assertRegex(self.render("in.mkv", output), "track 1 of in.mkv.*cannot read it")
            self.assertEqual([tags(each)["language"] for each in tracks(output.split()[0], "a")],
                             ["swe", "nor"])

    def test_a_tracks_name_is_not_private(self):
        """Under the key by which newer releases of ffprobe list it for QuickTime."""
        write_footage("in.nut", "-f lavfi -i sine=d=0.48 -c:v ffv1 -c:a flac "
                      "-metadata:s:a name=Commentary")
        self.assertNotIn("left out", self.render("in.nut", "a.mkv -range 0-1"))
        self.assertEqual(tags(streams("a.mkv")["audio"])["title"], "Commentary")


class Views(Contents):
    def test_360_degree_and_stereo_labels_are_kept(self):
        def labels(path):
            return sorted(streams(path)["video"].get("side_data_list", []), key=str)

        pose = box(b"prhd", struct.pack(">4i", 0, 90 << 16, -30 << 16, 5 << 16))
        for stereo, shape in ((1, box(b"equi", bytes(20))),
                              (2, box(b"equi", struct.pack(">5I", 0, 0, 0, 1 << 30, 1 << 30))),
                              (1, box(b"cbmp", struct.pack(">3I", 0, 0, 2)))):
            write_footage("in.mp4", PICTURE)
            add_to_sample_entry("in.mp4", box(b"st3d", bytes([0, 0, 0, 0, stereo])) + box(
                b"sv3d", box(b"svhd", bytes(5)) + box(b"proj", pose + shape)))
            self.assertEqual(len(labels("in.mp4")), 2)
            for output in ("a.mp4", "b.mov", "c.mkv", "d.webm", "e.mov -codec prores"):
                with self.subTest(output, shape=shape):
                    self.render("in.mp4", f"{output} -range 0-1")
                    self.assertEqual(labels(output.split()[0]), labels("in.mp4"))
        self.assertIn("360-degree", self.render("in.mp4", "f.avi"))
