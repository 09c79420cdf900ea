"""The wheel, in a Python for Windows."""

import os
import pathlib

from support import STILL, read, write_still
from wine import FOLDER, TOOLS, UnderWine, drive_path

TESTS = pathlib.Path(__file__).resolve().parents[1]
BASE = (TOOLS / "python").resolve()
WHEEL, = pathlib.Path(os.environ["BUILD"], "wheels").glob("*-win_amd64.whl")
HOME = pathlib.Path("Zoë's 环境")
PYTHON = HOME / "Scripts/python.exe"


class Wheel(UnderWine):
    def run_there(self, *words, **options):
        """NumPy's DLLs are found as conda finds them."""
        return self.wine(*words, **options, PYTHONPATH="", PYTHONUTF8="1", FRAGSYNTH_INSTALLED="1",
                         PYTHONDONTWRITEBYTECODE="1", seconds=600,
                         WINEPATH=f"{drive_path(BASE)};{drive_path(BASE / 'Library/bin')}")

    def test_it_installs_and_passes_the_packages_tests(self):
        self.run_there(BASE / "python.exe", "-m", "venv", "--system-site-packages", "--without-pip",
                       HOME)
        self.run_there(PYTHON, "-m", "pip", "install", "--no-index", "--no-compile",
                       drive_path(WHEEL))
        licences, = HOME.glob("Lib/site-packages/fragsynth-*.dist-info/licenses")
        self.assertCountEqual(os.listdir(licences), os.listdir(FOLDER / "licences"))

        write_still()
        command = HOME / "Scripts/fragsynth.exe"
        self.fragsynth(*STILL)
        self.run_there(command, *STILL, "-output", "a \N{SNOWMAN} & %b%.tif")
        self.assertTrue((read("a \N{SNOWMAN} & %b%.tif") == read("output.png")).all())
        self.assertIn("absent.png", self.run_there(command, "-style", "absent.png", *STILL[2:],
                                                   status=1).stderr)

        folder = drive_path(TESTS / "bindings/python")
        self.run_there(PYTHON, "-m", "pytest", "-q", folder, "--ignore", f"{folder}\\test_abi.py")
