"""The steps of `Session.filter`, which makes guides.

    gpu.filter(photo, filters.resize(width=800), filters.grey(), filters.match(style))
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _abi
from ._pictures import as_numpy, as_picture, image_of
from ._structs import member, new
from .errors import ArgumentError
from .options import Picture
from .results import Array

__all__ = ["Step", "blur", "conv", "edges", "grey", "match", "resize", "rotate"]


class Step:
    """What the functions of this module give. It serves any number of calls."""

    def __init__(self, kind: str, **settings: Any) -> None:
        self._kind, self._settings = kind, settings

    def __repr__(self) -> str:
        return f"<fragsynth.filters.Step {self._kind}>"

    def _struct(self) -> _abi.Step:
        values = dict(self._settings)
        for name, value in self._settings.items():
            if name == "reference":
                values[name] = image_of(value)
            elif name in ("weights", "bias") and value is not None:
                values[name] = value.ctypes.data
        return new(_abi.Step, kind=member("STEP", self._kind), **values)


def resize(width: int = 0, height: int = 0) -> Step:
    """Lanczos, antialiased. Give one side alone to keep the shape."""
    return Step("resize", width=width, height=height)


def rotate(degrees: float) -> Step:
    """Clockwise. Quarter turns are exact and turn the canvas too; other angles keep it."""
    return Step("rotate", degrees=degrees)


def blur(sigma: float) -> Step:
    """Gaussian, `sigma` pixels wide."""
    return Step("blur", sigma=sigma)


def edges() -> Step:
    """Each channel's Sobel magnitude, which is 1 at a step from black to white."""
    return Step("edges")


def grey() -> Step:
    """BT.601 luma."""
    return Step("grey")


def match(reference: Picture) -> Step:
    """Gives each channel the histogram of `reference`, which may have any size."""
    return Step("match", reference=as_picture(reference, "the reference", _abi.MAX_CHANNELS))


def _floats(given: ArrayLike, name: str) -> Array:
    return np.array(as_numpy(given, name), np.float32, order="C")


def conv(weights: ArrayLike, bias: ArrayLike | None = None, *, relu: bool = False) -> Step:
    """A convolution layer, as `torch.nn.Conv2d` with `padding_mode="replicate"`.

    `weights` has the shape (out, in, k, k), with an odd k, and `bias` has (out,).
    """
    kernel = _floats(weights, "the weights")
    if kernel.ndim != 4 or kernel.shape[2] != kernel.shape[3]:
        raise ArgumentError(f"the weights have the shape {kernel.shape}; give (out, in, k, k)")
    offsets = None if bias is None else _floats(bias, "the bias")
    if offsets is not None and offsets.shape != kernel.shape[:1]:
        raise ArgumentError(f"the bias has the shape {offsets.shape}, but the weights have "
                            f"{kernel.shape[0]} outputs")
    return Step("conv", out_channels=kernel.shape[0], in_channels=kernel.shape[1],
                kernel_size=kernel.shape[2], weights=kernel, bias=offsets, relu=relu)
