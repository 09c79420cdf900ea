"""The types of arguments, and the keyword options that several calls share."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, MutableMapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypedDict, Union

from numpy.typing import ArrayLike


class _Described(Protocol):
    """Such as a Pillow image."""

    @property
    def __array_interface__(self) -> Any: ...


class _Indexed(Protocol):
    def __len__(self) -> int: ...

    def __getitem__(self, number: int, /) -> Any: ...


Picture = Union[ArrayLike, _Described]
Pictures = Union[Iterable[Any], _Indexed]
Weight = Union[float, Sequence[float]]
Preset = Literal["default", "fast", "best"]
Pass = Literal["error", "trust", "stmap", "layer", "matte"]
Unkeyed = Literal["refuse", "pass", "clear"]
Progress = Callable[[float], object]
Folder = Union[str, "os.PathLike[str]"]


class Guide(NamedTuple):
    """What the style's picture and the result look like, in some other respect.

    A plain tuple of the first two or more serves too.

    Attributes:
        source: Of the style's size.
        target: Of the result's size.
        weight: Shared among the channels, or one for each. By default the guides share 1.
        modulation: Scales the guide's error at each pixel of the target, by 0 to 1.
        linear: Its floats are scene-linear light.
    """

    source: Picture
    target: Picture
    weight: Weight | None = None
    modulation: Picture | None = None
    linear: bool = False


class SearchOptions(TypedDict, total=False):
    """Keyword options of `synthesize`, `match` and the recipes, which each have own defaults.

    Attributes:
        preset: "default", "fast" or "best".
        seed: Picks another of the equally good results.
        patch_size: Odd; larger keeps larger structures whole.
        uniformity: How evenly to use the example.
        levels: Of the pyramid; 0 for the most.
        rounds, searches: Scale the preset's effort, which 6 and 4 leave as it is.
        stop_threshold: A pixel rests once its patch changes by fewer grey levels than this.
        vote: "plain" or "weighted".
        extra_pass_3x3: Searches the finest level once more with small patches, for sharpness.
        rotations, mirror: Use the example at this many angles, and flipped too.
        linear, premultiplied: Say so of the example's floats, and so of the result's.
        progress: Takes the share that is done, from 0 to 1. What it raises ends the call.
    """

    preset: Preset
    seed: int
    patch_size: int
    uniformity: float
    levels: int
    rounds: int
    searches: int
    stop_threshold: int
    vote: Literal["plain", "weighted"]
    extra_pass_3x3: bool
    rotations: int
    mirror: bool
    linear: bool
    premultiplied: bool
    progress: Progress | None


class JobOptions(SearchOptions, total=False):
    """Keyword options of `synthesize` and `match`, beside those of `SearchOptions`.

    Attributes:
        style_weight: Shared among the style's channels, or one for each; 1 by default.
        source_mask: No patch that touches its white pixels is used.
        target_mask, initial: Only the white pixels are synthesised, and `initial` gives the rest.
        blend_seam: Makes the new pixels meet the kept ones.
        width, height: The result's, where neither a guide nor `initial` gives them.
        tile: The result wraps around at its borders.
        source_id: Not 0: a promise that calls with this number have the same style, source guides
            and source mask, which then stay on the device.
    """

    style_weight: Weight
    source_mask: Picture | None
    target_mask: Picture | None
    initial: Picture | None
    blend_seam: bool
    width: int
    height: int
    tile: bool
    source_id: int


class ClipOptions(TypedDict, total=False):
    """Keyword options of every call on a clip.

    Attributes:
        preset: "default", "fast" or "best".
        seed: Picks another of the equally good results.
        cuts: The frames that start a new shot; () for one shot, or "auto", the default.
        cut_threshold: Of "auto"; above 0.5 finds fewer.
        only: Gives just these frames, with the bytes of a whole run.
        linear, premultiplied: Say so of the floats of frames, keys and styled frames.
        motion_cache: A dict, spill or dbm, which keeps the motion for other runs on these frames.
        scratch: The folder for temporary files; the system's by default.
        progress: Takes the share that is done, from 0 to 1. What it raises ends the render.
    """

    preset: Preset
    seed: int
    cuts: Literal["auto"] | Iterable[int]
    cut_threshold: float
    only: range | None
    linear: bool
    premultiplied: bool
    motion_cache: MutableMapping[str, bytes] | None
    scratch: Folder | None
    progress: Progress | None
