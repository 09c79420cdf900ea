"""What pip calls to build the package: make compiles, and this packs the result.

`--config-settings build=FOLDER` compiles there instead of in a temporary folder.
"""

from __future__ import annotations

import base64
import csv
import hashlib
import io
import os
import platform
import re
import shutil
import stat
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Optional

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

ROOT = Path(__file__).resolve().parents[3]
PACKAGES = ROOT / "src/bindings/python"
NATIVE = "_fragsynth_native"
PROJECT: dict[str, Any] = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
VERSION: str = re.findall(r'define FSY_VERSION "(.*)"',
                          (ROOT / "src/include/fragsynth/core.h").read_text("utf-8"))[0]
STEM = f"fragsynth-{VERSION}"
DIST_INFO = f"{STEM}.dist-info"
LIBRARY = "libfragsynth.dylib" if sys.platform == "darwin" else "libfragsynth.so"

Files = dict[str, bytes]  # by their paths in the wheel
Settings = Optional[Mapping[str, Any]]


def metadata() -> bytes:
    fields = [("Metadata-Version", "2.2"), ("Name", PROJECT["name"]), ("Version", VERSION),
              ("Summary", PROJECT["description"]), ("Requires-Python", PROJECT["requires-python"]),
              *(("Requires-Dist", name) for name in PROJECT["dependencies"]),
              *(("Classifier", name) for name in PROJECT["classifiers"]),
              ("Description-Content-Type", "text/markdown")]
    head = "".join(f"{name}: {value}\n" for name, value in fields)
    return f"{head}\n".encode() + Path(ROOT, PROJECT["readme"]).read_bytes()


def files_under(folder: Path, prefix: str = "", pattern: str = "*") -> Files:
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes()
            for path in sorted(folder.rglob(pattern)) if path.is_file()}


def python_files() -> Files:
    return {**files_under(PACKAGES, pattern="*.py"), **files_under(PACKAGES, pattern="py.typed")}


def write_wheel(folder: Path, platform_tag: str, contents: Files) -> str:
    """It holds no code for one Python alone, so it serves them all."""
    tag = f"py3-none-{platform_tag}"
    scripts = "".join(f"{name} = {call}\n" for name, call in PROJECT["scripts"].items())
    files = {
        **contents,
        f"{DIST_INFO}/METADATA": metadata(),
        f"{DIST_INFO}/WHEEL": ("Wheel-Version: 1.0\nGenerator: fragsynth\nRoot-Is-Purelib: false\n"
                               f"Tag: {tag}\n").encode(),
        f"{DIST_INFO}/entry_points.txt": f"[console_scripts]\n{scripts}".encode(),
    }
    record = io.StringIO()
    rows = csv.writer(record, lineterminator="\n")
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        rows.writerow([name, f"sha256={digest}", len(data)])
    rows.writerow([f"{DIST_INFO}/RECORD", "", ""])
    files[f"{DIST_INFO}/RECORD"] = record.getvalue().encode()

    path = folder / f"{STEM}-{tag}.whl"
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            mode = 0o755 if name == f"{NATIVE}/fragsynth" else 0o644
            entry.external_attr = (stat.S_IFREG | mode) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return path.name


def host_tag() -> str:
    if sys.platform == "darwin":  # Python's own may name two processors, or an older release
        return f"macosx_{platform.mac_ver()[0].split('.')[0]}_0_{platform.machine()}"
    return re.sub(r"[-.]", "_", sysconfig.get_platform())


def _make(*words: str) -> None:
    if sys.platform == "win32":
        sys.exit("fragsynth is not compiled on Windows itself. Install its win_amd64 wheel, which "
                 "`make wheel-windows` builds on Debian or Ubuntu, WSL included.")
    if not shutil.which("make"):
        sys.exit("Building fragsynth needs make and a C compiler. On Debian or Ubuntu, run:\n"
                 "    sudo apt-get install build-essential\nA wheel needs neither.")
    environment = {name: value for name, value in os.environ.items()
                   if name not in ("MAKEFLAGS", "PLATFORM")}
    if subprocess.call(["make", "-s", f"-j{os.cpu_count() or 1}", *words], cwd=ROOT,
                       env=environment):
        sys.exit("fragsynth could not be built; the lines above say why.")


def stripped(build: Path, folder: Path) -> None:
    """Copies the library and the program, without the debugging data that is most of them."""
    for name in (LIBRARY, "fragsynth"):
        shutil.copy(build / name, folder)
        subprocess.run(["strip", "-S", folder / name], check=True)


def _native_files(settings: Settings) -> Files:
    with tempfile.TemporaryDirectory() as work, tempfile.TemporaryDirectory() as folder:
        build = (settings or {}).get("build", work)
        _make(f"BUILD={build}", f"{build}/{LIBRARY}", f"{build}/fragsynth")
        stripped(ROOT / build, Path(folder))
        return files_under(Path(folder), f"{NATIVE}/")


def build_wheel(wheel_directory: str, config_settings: Settings = None,
                metadata_directory: str | None = None) -> str:
    """For this machine: it uses the system's libraries. `make wheel` builds one that travels."""
    return write_wheel(Path(wheel_directory), host_tag(),
                       {**python_files(), **_native_files(config_settings)})


def build_editable(wheel_directory: str, config_settings: Settings = None,
                   metadata_directory: str | None = None) -> str:
    """The Python is the checkout's. After a change to the C, install again."""
    return write_wheel(Path(wheel_directory), host_tag(), {
        "fragsynth.pth": os.fsencode(PACKAGES) + b"\n",
        f"{NATIVE}/__init__.py": (PACKAGES / NATIVE / "__init__.py").read_bytes(),
        **_native_files(config_settings)})


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    name = f"{STEM}.tar.gz"
    with tempfile.TemporaryDirectory() as build:
        _make(f"BUILD={build}", "dist")
        with tarfile.open(Path(build, name)) as source, \
                tarfile.open(Path(sdist_directory, name), "w:gz") as archive:
            for entry in source:
                archive.addfile(entry, source.extractfile(entry) if entry.isfile() else None)
            entry = tarfile.TarInfo(f"{STEM}/PKG-INFO")
            entry.size = len(metadata())
            archive.addfile(entry, io.BytesIO(metadata()))
    return name
