"""Example-based image and video synthesis on OpenGL, with NumPy arrays in and out.

    with fragsynth.Session() as gpu:
        out = gpu.synthesize(style, guides=[(source, target, 2.0)])
        for number, frame in gpu.video(frames, keys={0: painted}):
            ...

A picture is (height, width) or (height, width, channels), in RGB order with alpha last. Full
scale is 255 for uint8, 65535 for uint16 and 1.0 for floats.
"""

from typing import TYPE_CHECKING

from . import filters
from ._abi import library as _library
from ._clips.commands import Clips as _Clips
from ._clips.commands import find_cuts
from ._context import Device, device_count
from ._stills import Stills as _Stills
from .errors import (ArgumentError, Error, GPUError, GPUResetError, LibraryError, NoDeviceError,
                     OutOfMemoryError)
from .options import ClipOptions, Guide, JobOptions, SearchOptions
from .results import Frame, Match, Motion

__all__ = [
    "ArgumentError", "ClipOptions", "Device", "Error", "Frame", "GPUError", "GPUResetError",
    "Guide", "JobOptions", "LibraryError", "Match", "Motion", "NoDeviceError", "OutOfMemoryError",
    "SearchOptions", "Session", "device_count", "filters", "find_cuts",
]


class Session(_Stills, _Clips):
    """An OpenGL context with its programs and textures. Keep it: a second job starts at once.

    Threads may share one, and then take turns; separate sessions run at the same time. Each
    process needs its own. Every call releases the GIL, and ends early on Ctrl+C or when its
    `progress` raises. The session still works afterwards.
    """


if TYPE_CHECKING:
    __version__: str
else:
    def __getattr__(name):
        # The library is loaded on first use, so that an import needs no OpenGL.
        if name == "__version__":
            return _library().fsy_version().decode()
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
