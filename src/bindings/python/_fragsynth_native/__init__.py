"""The library and the program, which a wheel puts in this folder.

It stands apart from `fragsynth` so that the command does not wait for NumPy to load.
"""

import ctypes
import os
import re
import signal
import sys

FOLDER = os.path.dirname(os.path.abspath(__file__))
LIBRARY = {"win32": "fragsynth.dll", "darwin": "libfragsynth.dylib"}.get(sys.platform,
                                                                         "libfragsynth.so")
PROGRAM = "fragsynth.exe" if sys.platform == "win32" else "fragsynth"

_SYSTEM_GL = r"lib(EGL|GL|GLX|GLdispatch|OpenGL|X11|Xext|xcb)\.so"
_GET_GL = ("Install the system's OpenGL. On Debian and Ubuntu: "
           "apt-get install libegl1 libgl1 libegl-mesa0 libgl1-mesa-dri. On Fedora: "
           "dnf install libglvnd-egl libglvnd-glx mesa-libEGL mesa-dri-drivers")
_GET_PACKAGE = ("Install fragsynth again with pip, from a wheel that `make wheel` built or from "
                "source on this machine")


def _cure(complaint: str) -> str:
    return _GET_GL if re.search(_SYSTEM_GL, complaint) else _GET_PACKAGE


def load_library() -> ctypes.CDLL:
    """Raises an OSError that names what is missing, and its cure."""
    chosen = os.environ.get("FRAGSYNTH_LIBRARY")
    path = os.path.abspath(chosen) if chosen else os.path.join(FOLDER, LIBRARY)
    if not os.path.isfile(path):
        raise OSError(f"{path} does not exist. "
                      + ("Correct or unset FRAGSYNTH_LIBRARY" if chosen else _GET_PACKAGE))
    try:
        return ctypes.CDLL(path)
    except OSError as error:
        raise OSError(f"cannot load {path}: {error}. {_cure(str(error))}") from None


def main() -> None:
    """The `fragsynth` command."""
    words = [os.path.join(FOLDER, PROGRAM), *sys.argv[1:]]
    try:
        if sys.platform == "win32":
            import subprocess
            # Ctrl+C reaches the program too, which needs time to leave a run that resumes.
            for number in (signal.SIGINT, signal.SIGBREAK):
                signal.signal(number, lambda *_: None)
            os._exit(ctypes.c_int(subprocess.call(words)).value)
        load_library()  # the loader would name a missing GL without its cure
        for number in (signal.SIGPIPE, signal.SIGXFSZ):  # which Python ignores, for heirs too
            signal.signal(number, signal.SIG_DFL)
        os.execv(words[0], words)
    except OSError as error:
        sys.exit(f"fragsynth: {error}")
