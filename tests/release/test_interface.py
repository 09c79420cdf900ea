"""All that the manual of a release offered to programs and scripts is still there."""

import os
import pathlib
import re
import shlex
import subprocess
import unittest

from support import PROGRAM, STILL, VIDEO, InFolder, write_still, write_video

HERE = pathlib.Path(__file__).resolve().parent
BUILD = pathlib.Path(PROGRAM).parent
TODAY = HERE.parent.parent / "src/include"

# The names that the manual of a release has shown.
SHOWN = """
    check_filter check_job clip close convert_light cut_finder cut_finder_add cut_finder_close
    cut_finder_open cut_finder_result default_clip default_filter_job default_job default_result
    default_step default_video device draw_view error_message fill_motion filter filter_job
    find_cuts find_edit flow frame guide image image_free job make_thumbnail match_colours
    measure_cut method observe open pick_keys plan_stretch profile render render_close
    render_hold_context render_next render_open repair_image resize result run_recipe session status
    step stylize_shot synthesize transition video video_params""".split()


def headers(folder):
    text = "\n".join(path.read_text() for path in sorted(folder.rglob("*.h")))
    return re.sub(r"/\*.*?\*/", "", text, flags=re.S)


def functions(text):
    return re.findall(r"^(?:FSY|EBSYNTH)_API ([^;(]*?(\w+)\([^;]*;)", text, re.M)


class Programs(InFolder):
    def compile(self, lines, *flags):
        """Against today's headers."""
        source = "\n".join(["#include <fragsynth.h>", "#include <ebsynth.h>", *lines])
        done = subprocess.run([*shlex.split(os.environ.get("CC", "cc")), "-fsyntax-only", *flags,
                               f"-I{TODAY}", "-xc", "-"], input=source, text=True,
                              capture_output=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_the_names_that_the_manual_showed_are_declared(self):
        self.compile([f"typedef __typeof__(fsy_{name}) *has_{name};" for name in SHOWN])

    def test_the_examples_of_the_manual_compile(self):
        page = (TODAY.parent.parent / "docs/library.md").read_text()
        whole, *parts = re.findall(r"```c\n(.*?)```", page, re.S)
        self.assertTrue(parts)
        given = ["fsy_session *session;", "void save(int, const fsy_image *);",
                 "bool lend_frame_or_key(void *, const fsy_request *, fsy_image *);"]
        bodies = [f"void part_{index}(void) {{{part}}}" for index, part in enumerate(parts)]
        self.compile([whole, *given, *bodies], "-Wall", "-Werror")

    def test_ebsynths_interface_keeps_its_types_and_library_names(self):
        run = ("int, int, int, int, int, void *, void *, int, int, void *, void *, float *, "
               "float *, float, int, int, int, int *, int *, int *, int, void *, void *")
        for library, flags, more in (("ebsynth", [], ""),
                                     ("ezsynth", ["-DEBSYNTH_WITH_ERROR"], ", void *")):
            self.compile(["int ebsynthBackendAvailable(int);", f"void ebsynthRun({run}{more});"],
                         *flags)
            exported = subprocess.check_output(["nm", "-D", "--defined-only",
                                                BUILD / f"lib{library}.so.0"], text=True)
            self.assertLessEqual({"ebsynthBackendAvailable", "ebsynthRun"}, set(exported.split()))

    def test_the_static_library_exports_only_the_public_names(self):
        exported = subprocess.check_output(["nm", "-g", "--defined-only", BUILD / "libfragsynth.a"],
                                           text=True)
        self.assertEqual(set(re.findall(r"^\w+ \w (\S+)$", exported, re.M)),
                         {name for _, name in functions(headers(TODAY)) if name.startswith("fsy_")})

    def test_a_program_of_that_release_runs(self):
        for client in ("ebsynth_client", "ezsynth_client"):
            subprocess.run([BUILD / "tests/release" / client], check=True, timeout=120)


def offers(completion):
    """Each command's flags, and each flag's choices."""
    found = set()
    for command, flags, choices in re.findall(r"(\S+)\)\s+flags='(.*)'\s+choices=(.*)", completion):
        found |= {(command, flag) for flag in flags.split()}
        for flag, words in re.findall(r"\[(\S+)\]='(.*?)'", choices):
            found |= {(command, flag, word) for word in words.split()}
    return found


class Scripts(InFolder):
    def test_every_command_keeps_its_flags_and_choices(self):
        released = offers((HERE / "stored/completion.bash").read_text())
        self.assertIn(("upscale", "-vote", "weighted"), released)
        self.assertEqual(released - offers(self.fragsynth("help", "-format", "bash").stdout), set())

    def test_every_variable_is_heeded(self):
        """FRAGSYNTH_ERROR_BIN is tested with the stored files."""
        write_still()
        write_video()
        os.mkdir("shaders")
        self.fragsynth("filter", "style.png", "-grey", "-output", "grey.png",
                       FRAGSYNTH_CACHE="cache", FRAGSYNTH_SAVE_SHADERS="shaders")
        self.assertTrue(os.listdir("cache") and os.listdir("shaders"))
        self.assertIn("FRAGSYNTH_STAGE",
                      self.fragsynth(*STILL, status=1, FRAGSYNTH_STAGE="none").stderr)
        self.assertIn("no-ffmpeg", self.fragsynth(*VIDEO, "-output", "out.mp4", status=1,
                                                  FRAGSYNTH_FFMPEG="./no-ffmpeg").stderr)
        self.fragsynth(*STILL, "-stage", "compute", status=1, FRAGSYNTH_PLAIN_GL33="1")
        for program in ([BUILD / "ebsynth", *STILL], [BUILD / "tests/release/ebsynth_client"]):
            done = subprocess.run(program, env={**os.environ, "FRAGSYNTH_PRESET": "none"},
                                  text=True, capture_output=True, timeout=120, check=False)
            self.assertIn("FRAGSYNTH_PRESET", done.stderr)


if __name__ == "__main__":
    unittest.main()
