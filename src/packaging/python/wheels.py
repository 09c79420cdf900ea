"""Builds a wheel that carries all it needs but the system's OpenGL, with the licences.

    wheels.py linux BUILD LIBRARIES OUTPUT   on Debian or Ubuntu, with auditwheel and patchelf
    wheels.py windows FOLDER OUTPUT          from the folder that `make windows` zips

LIBRARIES is the folder that libraries.sh fills. What is there goes in place of the system's.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

import backend
from backend import DIST_INFO, NATIVE, Files

# They belong with the driver, as do libGL and libX11, which auditwheel leaves out by itself.
SYSTEM_LIBRARIES = ("libEGL.so.1", "libGLX.so.0", "libGLdispatch.so.0", "libOpenGL.so.0")
# auditwheel counts on every system to have these two, yet would pack the GIO of another release.
GLIB_LIBRARIES = ("libglib-2.0.so.0", "libgobject-2.0.so.0")
NOT_FOR_PYTHON = ("ebsynth.exe", "ebsynth.dll", "ezsynth.dll")
LICENCES = f"{DIST_INFO}/licenses/"
COMMON_LICENCES = Path("/usr/share/common-licenses")


def output_of(*words: str | Path) -> str:
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def debian_licences(libraries: Iterable[str]) -> Files:
    """Each one's copyright file, and the common texts that those point to."""
    files = {}
    owners = output_of("dpkg-query", "--search", *(f"*/{name}" for name in libraries))
    for package in sorted({line.split(": ")[0] for line in owners.splitlines()}):
        name = package.split(":")[0]
        text = files[f"{LICENCES}{name}/copyright"] = Path("/usr/share/doc", name,
                                                           "copyright").read_bytes()
        source = output_of("dpkg-query", "--show", "--showformat",
                           "${source:Package} ${source:Version}", package)
        files[f"{LICENCES}{name}/VERSION.txt"] = f"From the source package {source}\n".encode()
        for common in COMMON_LICENCES.iterdir():
            if str(common).encode() in text:
                files[f"{LICENCES}common-licenses/{common.name}"] = common.read_bytes()
    return files


def linux_binaries(build: Path, folder: Path) -> Files:
    backend.stripped(build, folder)
    loaded = dict(re.findall(r"(\S+) => (\S+)", output_of("ldd", build / "fragsynth")))
    for name in GLIB_LIBRARIES:
        shutil.copyfile(loaded[name], folder / name)
    for name in ("fragsynth", *GLIB_LIBRARIES):
        output_of("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN", folder / name)
    return backend.files_under(folder, f"{NATIVE}/")


def linux_wheel(build: Path, libraries: Path, output: Path) -> str:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as work:
        plain = backend.write_wheel(Path(work), backend.host_tag(), {
            **backend.python_files(), **linux_binaries(build, Path(folder))})
        repair = subprocess.run(
            ["auditwheel", "repair", *(f"--exclude={name}" for name in SYSTEM_LIBRARIES),
             "--wheel-dir", f"{work}/repaired", f"{work}/{plain}"], capture_output=True, text=True,
            env={**os.environ, "LD_LIBRARY_PATH": str(libraries / "lib")})
        if repair.returncode:
            sys.exit(repair.stderr)
        repaired, = Path(work, "repaired").iterdir()
        with zipfile.ZipFile(repaired) as wheel:
            files = {name: wheel.read(name) for name in wheel.namelist()
                     if not name.startswith(DIST_INFO) and not name.endswith("/")}
    # It has put a hash in the name of each library that it packed.
    packed = [re.sub(r"-[0-9a-f]{8}(?=\.)", "", Path(name).name)
              for name in files if name.startswith("fragsynth.libs/")]
    tag = repaired.stem.rsplit("-", 1)[1].split(".")[-1]
    of_system = [name for name in packed if not (libraries / "lib" / name).exists()]
    return backend.write_wheel(output, tag, {
        **files, **debian_licences([*of_system, *GLIB_LIBRARIES]),
        **backend.files_under(libraries / "licences", LICENCES)})


def windows_wheel(folder: Path, output: Path) -> str:
    binaries = {f"{NATIVE}/{path.name}": path.read_bytes() for path in sorted(folder.iterdir())
                if path.suffix in (".dll", ".exe") and path.name not in NOT_FOR_PYTHON}
    return backend.write_wheel(output, "win_amd64", {
        **backend.python_files(), **binaries, **backend.files_under(folder / "licences", LICENCES)})


if __name__ == "__main__":
    folders = [Path(word) for word in sys.argv[2:]]
    made = linux_wheel(*folders) if sys.argv[1] == "linux" else windows_wheel(*folders)
    print(f"Made {folders[-1]}/{made}")
