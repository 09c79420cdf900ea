"""Turns what a caller has into arrays that the library can read, and its images into arrays."""

from __future__ import annotations

import ctypes
import os
import sys
import warnings
from typing import Any

import numpy as np

from . import _abi
from .errors import ArgumentError
from .results import Array, Frame

DEPTHS: tuple[np.dtype[Any], ...] = (np.dtype(np.uint8), np.dtype(np.uint16), np.dtype(np.float32))
MOST_PICTURE_CHANNELS = 4

# Pillow's modes whose samples are not grey or RGB.
_OTHER_MODES = ("P", "CMYK", "YCbCr", "HSV", "LAB", "RGBX")
# Those whose alpha is beside a palette, or multiplied in.
_STRAIGHT_MODES = {"PA": "RGBA", "RGBa": "RGBA", "La": "LA"}


def _from_pillow(image: Any) -> Array:
    """A PNG file may name one colour as clear, which Pillow keeps apart from the pixels."""
    clear = image.info.get("transparency")
    if image.mode in _STRAIGHT_MODES:
        return np.asarray(image.convert(_STRAIGHT_MODES[image.mode]))
    if clear is not None and image.mode in ("1", "L", "P", "RGB"):
        return np.asarray(image.convert("LA" if image.mode in ("1", "L") else "RGBA"))
    array = np.asarray(image.convert("RGB") if image.mode in _OTHER_MODES else image)
    if not image.mode.startswith("I"):
        return array
    if array.min() < 0 or array.max() > 65535:
        return array  # of no known full scale
    grey = array.astype(np.uint16)  # a 16-bit PNG
    return grey if clear is None else np.dstack([grey, (grey != clear) * np.uint16(65535)])


def as_numpy(given: Any, name: str) -> Array:
    if isinstance(given, np.ndarray):
        return np.asarray(given)
    if given is None or isinstance(given, (str, bytes, os.PathLike)):
        raise TypeError(f"{name} is {given!r:.80}; give an array, as from PIL.Image.open()")
    if hasattr(given, "detach"):  # a tensor, maybe on a GPU or of a type that NumPy lacks
        given = given.detach().cpu()
        return np.asarray((given.float() if given.is_floating_point() else given).numpy())
    if hasattr(given, "mode") and hasattr(given, "getbands"):
        return _from_pillow(given)
    try:
        return np.asarray(given)
    except ValueError as error:
        raise TypeError(f"{name} is a {type(given).__name__} of unlike parts, and no picture; "
                        "give the array alone") from error


def _at_known_depth(array: Array, name: str) -> Array:
    kind, size = array.dtype.kind, array.dtype.itemsize
    if kind == "b":
        return np.where(array, np.uint8(255), np.uint8(0))
    if kind == "f" or (kind == "u" and size <= 2):
        return np.asarray(array, np.float32 if kind == "f" else f"u{size}", order="C")
    if kind not in "iu":
        raise TypeError(f"{name} has the type {array.dtype}; give uint8, uint16 or floats")
    if array.min() < 0 or array.max() > 255:
        raise ArgumentError(f"{name} is {array.dtype}, from {array.min()} to {array.max()}, so its "
                            "full scale is unknown; convert it to uint8, uint16 or floats")
    return array.astype(np.uint8, order="C")


def as_picture(given: Any, name: str, most_channels: int = MOST_PICTURE_CHANNELS) -> Array:
    """Contiguous and of a depth that the library knows. It copies only if it must."""
    array = as_numpy(given.image if isinstance(given, Frame) else given, name)
    if array.dtype.kind == "O":
        raise TypeError(f"{name} is a {type(given).__name__}, which is no array of numbers")
    if array.ndim not in (2, 3) or array.size == 0 or channels_of(array) > most_channels:
        raise ArgumentError(f"{name} has the shape {array.shape}; give (height, width) or "
                            f"(height, width, channels), with up to {most_channels} channels")
    if array.dtype not in DEPTHS:
        array = _at_known_depth(array, name)
    return array if array.flags.c_contiguous and array.flags.aligned else array.copy()


def channels_of(array: Array) -> int:
    return array.shape[2] if array.ndim == 3 else 1


def image_of(array: Array) -> _abi.Image:
    """It only points to the array, which the caller must keep alive."""
    return _abi.Image(array.shape[1], array.shape[0], channels_of(array),
                      DEPTHS.index(array.dtype), array.ctypes.data)


def blank(height: int, width: int, channels: int, dtype: Any, like: Array | None = None) -> Array:
    """One channel has no axis, unless it has one in `like`."""
    has_axis = channels > 1 or (like is not None and like.shape[2:] == (1,))
    return np.empty((height, width, channels) if has_axis else (height, width), dtype)


def copy_of(image: _abi.Image, like: Array | None = None) -> Array:
    array = blank(image.height, image.width, image.channels, DEPTHS[image.depth], like)
    ctypes.memmove(array.ctypes.data, image.pixels, array.nbytes)
    return array


def channels_for_both(first: int, second: int) -> int:
    """The fewest that have the colour and the alpha of both."""
    return int(_abi.library().fsy_channels_for_both(first, second))


def widen(array: Array, channels: int, dtype: Any, light: int = 0) -> Array:
    """Adds colour, alpha or depth. Samples that become floats take on `light`."""
    if array.dtype != dtype:
        deeper = np.empty(array.shape, dtype)
        _abi.check(_abi.library().fsy_convert_light(
            image_of(array), 0, light if deeper.dtype.kind == "f" else 0, image_of(deeper)))
        array = deeper
    had = channels_of(array)
    if had == channels:
        return array
    narrow, wide = np.atleast_3d(array), np.empty((*array.shape[:2], channels), dtype)
    wide[..., :3 if channels >= 3 else 1] = narrow[..., :3 if had >= 3 else 1]
    if channels % 2 == 0:
        opaque = 1 if wide.dtype.kind == "f" else np.iinfo(wide.dtype).max
        wide[..., -1] = narrow[..., -1] if had % 2 == 0 else opaque
    return wide


def deeper_of(first: np.dtype[Any], second: np.dtype[Any]) -> np.dtype[Any]:
    return max(first, second, key=DEPTHS.index)


def warn(message: str) -> None:
    """At the caller's own line."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("fragsynth."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
