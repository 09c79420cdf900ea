"""What the zip holds, its libraries in other programs, and a machine without a driver."""

import os
import pathlib
import re
import shutil
import subprocess

from support import STILL, write_still
from wine import FOLDER, TOOLS, UnderWine

PACKAGING = pathlib.Path(__file__).resolve().parents[2] / "src/packaging/windows"


def exports(name):
    listing = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", FOLDER / name],
                                      text=True)
    return set(re.findall(r"^\t\[ *\d+\] (\w+)$", listing, re.M))


class Zip(UnderWine):
    def test_exports(self):
        headers = "".join(path.read_text() for path in (FOLDER / "include").rglob("*.h"))
        self.assertEqual(exports("fragsynth.dll"),
                         set(re.findall(r"^FSY_API [^(]*?(\w+)\(", headers, re.M)))
        for name in ("ebsynth.dll", "ezsynth.dll"):
            self.assertEqual(exports(name), {"ebsynthRun", "ebsynthBackendAvailable"})
        for name in ("fragsynth.exe", "ebsynth.exe"):
            self.assertEqual(exports(name),
                             {"NvOptimusEnablement", "AmdPowerXpressRequestHighPerformance"})

    def test_every_library_has_its_licence(self):
        licences = {path.name: len(os.listdir(path)) for path in (FOLDER / "licences").iterdir()}
        self.assertLessEqual({"libglib", "libpng", "glew", "freeglut", "openexr", "imath", "tiff",
                              "libwebp-base", "lcms2", "libexif", "libdeflate", "gcc", "libheif",
                              "libde265", "dav1d"},
                             licences.keys())
        self.assertGreater(min(licences.values()), 1)

    def test_a_missing_dll_is_found(self):
        for name in ("libpng16.dll", "gspawn-win64-helper.exe"):
            shutil.copy(FOLDER / name, name)
        done = subprocess.run(["bash", PACKAGING / "check_imports.sh", "."], capture_output=True,
                              text=True, check=False)
        self.assertEqual(done.returncode, 1)
        self.assertIn("zlib.dll inflate", done.stderr)

    def beside_dlls(self, program, *dlls):
        for path in (TOOLS / program, *(FOLDER / f"{name}.dll" for name in dlls)):
            shutil.copy(path, ".")
        return program

    def test_a_program_of_the_first_release_needs_only_our_dlls(self):
        for name in ("ebsynth", "ezsynth"):
            self.wine(self.beside_dlls(f"{name}_client.exe", name, "fragsynth"))

    def test_a_host_keeps_its_context_and_may_use_any_thread(self):
        self.assertEqual(self.wine(self.beside_dlls("host.exe", "fragsynth")).stdout, "")

    def test_renderdoc_is_found_and_each_call_captured(self):
        shutil.copy(TOOLS / "renderdoc.dll", ".")
        said = self.wine(self.beside_dlls("host.exe", "fragsynth"), "renderdoc.dll").stdout
        self.assertEqual(said, "start, in a context\nend, in a context\n"
                         "RenderDoc saved mock.rdc\n" * 4)

    def test_ebsynth_answers_to_its_name_in_any_case(self):
        write_still()
        self.assertIn("result was written", self.wine(FOLDER / "EbSynth.EXE", *STILL).stdout)

    def test_programs_are_cached_in_the_users_folder(self):
        write_still()
        local = next(pathlib.Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Local"))
        words = ["env", "-u", "FRAGSYNTH_CACHE", "wine", FOLDER / "fragsynth.exe", *STILL]
        subprocess.run(words, check=True)
        self.assertTrue(list(local.glob("fragsynth/*.program")))
        said = subprocess.run([*words, "-profile"], capture_output=True, text=True, check=True)
        self.assertRegex(said.stderr, r"(\d+) programs \(\1 from the cache")

    def test_without_a_usable_driver_it_says_what_to_install(self):
        write_still()
        for cause, machine in (("gives OpenGL 2.1.* 3.3 is needed", "MESA_GL_VERSION_OVERRIDE=2.1"),
                               ("no OpenGL", "DISPLAY=")):
            said = self.windows(*STILL, status=1, **dict([machine.split("=")])).stderr
            self.assertRegex(said, f"{cause}.*install the driver.*Remote Desktop.*the program\n$")
        self.assertFalse(os.path.exists("output.png"))
