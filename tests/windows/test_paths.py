"""Paths as Windows has them, and files that other programs hold."""

import json
import os
import pathlib
import shutil
import struct
import subprocess

from support import PATIENCE_SECONDS, STILL, VIDEO, write_still, write_video
from wine import TOOLS, UnderWine, contents, drive_path, wait_for

AWKWARD = "Zoë's 映像 😀 & co"
LONG = os.path.join(*[AWKWARD + "x" * 50] * 5)


def write_project(path):
    def text(words):
        return struct.pack("<i", len(words.encode())) + words.encode()

    pathlib.Path(path).write_bytes(
        b"EBS05\0" + text("Frames\\[#].png") + text("") + text("keys\\[#].png")
        + struct.pack("<B6fi", 0, 1, 4, 1, 10, 1, 3500, 1)
        + struct.pack("<iBBii", 0, 0, 1, 0, 2) + text("out-é\\[#].png"))


class Paths(UnderWine):
    def move_inputs(self, folder):
        os.makedirs(folder)
        for name in ("frames", "keys"):
            shutil.move(name, folder)

    def test_awkward_and_long_folders_in_each_spelling(self):
        write_video()
        self.windows(*VIDEO)
        self.move_inputs(LONG)
        self.assertGreater(len(LONG), 300)
        spellings = (LONG, LONG.replace("/", "\\"), drive_path(LONG), "\\\\?\\" + drive_path(LONG))
        for index, folder in enumerate(spellings):
            self.windows("video", "-frames", f"{folder}\\frames\\",
                         "-keys", f"{folder}\\keys\\%d.png",
                         "-output", f"{folder}\\new\\{index}\\", "-checkpoint", "1",
                         FRAGSYNTH_CACHE=f"{drive_path(LONG)}\\cache")
            self.assertEqual(contents(f"{LONG}/new/{index}"), contents("painted"), folder)
        self.assertTrue(os.listdir(f"{LONG}/cache"))

    def test_a_dot_in_a_folder_starts_no_extension(self):
        write_still()
        os.mkdir("v1.2")
        for output in "./result", ".\\other", "v1.2/result":
            self.windows(*STILL, "-output", output)
            self.assertEqual(pathlib.Path(output.replace("\\", "/")).read_bytes()[:4], b"\x89PNG")

    def test_messages_and_json_are_utf8(self):
        write_still()
        said = self.windows(*STILL, "-output", f"{AWKWARD}\\a.png", "-json", status=1)
        self.assertIn(f"{AWKWARD}\\a.png: cannot write: its folder does not exist", said.stderr)
        self.assertEqual(json.loads(said.stdout)["output"], f"{AWKWARD}\\a.png")

    def test_a_batch_keeps_backslashes(self):
        write_still()
        os.mkdir(AWKWARD)
        os.mkdir("new")
        lines = [f'C:\\bin\\fragsynth.exe filter .\\style.png -blur 1 -output "{AWKWARD}\\a.png"',
                 "filter style.png -blur 1 -output new\\b.png",
                 "filter style.png -blur 1 -output 'new\\c d.png'"]
        pathlib.Path("jobs.txt").write_text("\r\n".join(lines), "utf-16")
        self.windows("batch", "jobs.txt")
        self.windows("batch", "-", given=lines[1].replace("b.png", "e.png"))
        self.assertEqual(os.listdir(AWKWARD), ["a.png"])
        self.assertEqual(sorted(os.listdir("new")), ["b.png", "c d.png", "e.png"])

    def test_an_input_is_known_in_another_letter_case(self):
        write_video()
        before = contents("frames")
        for output in ("FRAMES", drive_path("Frames").lower() + "\\%d.PNG"):
            self.assertRegex(self.windows(*VIDEO[:-1], output, status=1).stderr, "input")
        self.assertEqual(contents("frames"), before)

    def test_the_null_device_takes_a_picture(self):
        write_still()
        self.windows(*STILL, "-output", "NUL")
        self.assertEqual(len(os.listdir()), 3)

    def test_dropped_projects_render(self):
        write_video()
        self.move_inputs(AWKWARD)
        write_project(f"{AWKWARD}/my shot.EBS")
        self.windows(drive_path(f"{AWKWARD}/my shot.EBS"))
        self.assertEqual(sorted(os.listdir(f"{AWKWARD}/out-é")), ["0.png", "1.png", "2.png"])

    def hold(self, path):
        holder = self.enterContext(subprocess.Popen(["wine", TOOLS / "hold.exe", path],
                                                    stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        self.assertIn(b"held", holder.stdout.readline())
        return holder

    def test_a_file_is_replaced_whole_or_not_at_all(self):
        write_still()
        os.mkdir("out")
        result = pathlib.Path("out/a.png")
        result.write_bytes(b"old")
        os.link(result, "link")
        words = ["filter", "style.png", "-blur", "1", "-output", "out\\a.png"]
        holder = self.hold("out\\a.png")
        self.assertIn("a.png: cannot write: ", self.windows(*words, status=1).stderr)
        self.assertEqual(contents("out"), {"a.png": b"old"})

        with self.started(*words) as job:
            wait_for(lambda: any(size > 100 for size in self.sizes("out")))
            holder.stdin.close()
            self.assertEqual(job.wait(PATIENCE_SECONDS), 0)
        self.assertEqual(os.listdir("out"), ["a.png"])
        self.assertEqual(result.read_bytes()[:4], b"\x89PNG")
        self.assertEqual(pathlib.Path("link").read_bytes(), b"old")

    @staticmethod
    def sizes(folder):
        try:
            return [entry.stat().st_size for entry in os.scandir(folder)]
        except FileNotFoundError:  # a draft that only tried the folder
            return []
