"""A clip's frames, keys and other pictures: checks them, and lends them to the library."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NoReturn

import numpy as np

from .. import _abi, _pictures
from .._pictures import as_picture, channels_of
from .._structs import facts_of, light_of, refuse_unknown
from ..errors import ArgumentError
from ..options import ClipOptions
from ..results import Array
from .checks import Check
from .spill import SpillFile
from .shots import Shots, frame_number
from .sources import Constant, Reader, Source, open_source


class _Alike:
    """Refuses a picture whose shape or type is not the first one's."""

    def __init__(self, read: Reader) -> None:
        self._read = read
        self._first: tuple[str, str] | None = None

    def __call__(self, given: Any, name: str) -> Array:
        array = self._read(given, name)
        facts = f"{array.dtype.name} of the shape {array.shape}"
        self._first = self._first or (name, facts)
        if facts != self._first[1]:
            raise ArgumentError(f"{name} is {facts}, but {self._first[0]} is {self._first[1]}; "
                                "they must be alike")
        return array


class Footage:
    """The frames and their shots, which the renders of a chain share."""

    def __init__(self, frames: Any, options: Mapping[str, Any],
                 command: Callable[..., Any]) -> None:
        refuse_unknown(options, ClipOptions.__annotations__, command)
        self.spill = SpillFile(options.get("scratch"))
        self.frames = open_source("frames", _Alike(as_picture), frames, self.spill)
        self.shots = Shots(self.frames, options)
        if not self.frames.has(0):
            raise ArgumentError("there are no frames")
        first = self.frames.get(0)
        self.shape = first.shape
        self.like = first[:1, :1].copy()
        self.key_numbers: set[int] = set()  # of any render, whose frames are kept

    def read_resizable(self, given: Any, name: str) -> Array:
        """The library resizes it, which lines it up only if the aspect is the frames'."""
        array = as_picture(given, name)
        height, width = self.shape[:2]
        _abi.check(_abi.library().fsy_check_aspect(_pictures.image_of(array), width, height, None),
                   f"{name} has the shape {array.shape}, but the frames have {self.shape}")
        return array


class Keys:
    """They are read when needed, with the widest channels and type that any has."""

    def __init__(self, given: Mapping[int, Any], name: str, footage: Footage, light: int) -> None:
        if not isinstance(given, Mapping):
            raise TypeError(f"{name} must map frame numbers to pictures, as in {{0: picture}}")
        self._given, self._footage, self.light, self.name = given, footage, light, name
        self.numbers = sorted(frame_number(number, "key") for number in given)
        footage.key_numbers.update(self.numbers)
        self.largest = footage.shape[:2]
        self.like = np.zeros((1, 1), np.uint8)
        for number in self.numbers:
            key = self.as_given(number)
            self.largest = max(self.largest, key.shape[:2], key=lambda size: size[0] * size[1])
            self.widen_to(channels_of(key), key.dtype, key)

    def widen_to(self, channels: int, dtype: np.dtype[Any], like: Array | None = None) -> None:
        self.like = _pictures.blank(
            1, 1, _pictures.channels_for_both(channels_of(self.like), channels),
            _pictures.deeper_of(self.like.dtype, dtype), self.like if like is None else like)

    def check(self, method: str, params: _abi.VideoParams, is_traced: bool = False) -> Check:
        """A key is compared with its frame only if that is at hand, as an iterator's first is."""
        frames = self._footage.frames
        check = Check(method, params, is_traced=is_traced, key_count=len(self.numbers),
                      frame_count=frames.length or 0)
        is_drawn = is_traced or facts_of(method, params).keys_are_mattes
        for number in self.numbers:
            frame = None if is_drawn or number >= (frames.length or 1) else frames.get(number)
            check.key(f"{self.name}[{number}]", number, self.as_given(number), frame, self.light)
        return check

    def as_given(self, number: int) -> Array:
        return self._footage.read_resizable(self._given[number], f"{self.name}[{number}]")

    def get(self, number: int) -> Array:
        return _pictures.widen(self.as_given(number), channels_of(self.like), self.like.dtype,
                               self.light)


class Inputs:
    """All that one render reads."""

    def __init__(self, footage: Footage, options: Mapping[str, Any]) -> None:
        self.footage, self.light = footage, light_of(options)
        self.keys = Keys({}, "keys", footage, 0)
        self.stops: list[int] = []
        self.strokes = self.keys
        self.pictures: dict[str, Source] = {}  # by the name of the input
        self.guides: list[Source] = []
        self.flows: dict[int, Source] = {}  # by the step; picture n lies between frames n and n + 1
        self.earlier: list[Source] = []  # the results of the renders before, in a chain
        self.frames_gain_colour = False
        self.mask_check: Check | None = None

    def open_keys(self, given: Mapping[int, Any], name: str, has_light: bool = True) -> Keys:
        keys = Keys(given, name, self.footage, self.light if has_light else 0)
        if not keys.numbers:
            raise ArgumentError(f"there are no keys in `{name}`; give at least one, as in "
                                "{0: picture}")
        return keys

    def set_strokes(self, given: Mapping[int, Any]) -> None:
        self.strokes = Keys(given, "strokes", self.footage, 0)
        for number in self.strokes.numbers:
            strokes = self.strokes.as_given(number)
            _abi.check(_abi.library().fsy_check_strokes(f"strokes[{number}]".encode(),
                                                        _pictures.image_of(strokes)))

    def set_masks(self, given: Any, check: Check, name: str = "masks") -> None:
        def read(picture: Any, name: str) -> Array:
            mask = self.footage.read_resizable(picture, name)
            check.mask(name, mask)
            return mask
        self.mask_check = check
        self.pictures["mask"] = open_source(name, read, given, self.footage.spill, may_be_one=True)

    def open_resizable(self, name: str, given: Any, may_be_one: bool = False) -> Source:
        return open_source(name, _Alike(self.footage.read_resizable), given, self.footage.spill,
                           may_be_one)

    def set_flow(self, name: str, step: int, given: Any) -> None:
        self.flows[step] = open_source(name, _read_flow, given, self.footage.spill)

    def sample_of(self, kind: str) -> Array:
        """One pixel with the channels and type of that input."""
        source = self.pictures.get(kind)
        if source is None:
            return self.keys.like if kind == "key" else self.footage.like
        sample = source.sample()
        if sample is None:
            self._refuse_length(source, "no")
        return sample

    def _others(self) -> Iterator[tuple[Source, int]]:
        """Each with how many pictures fewer than the frames it may have."""
        for source in (*self.pictures.values(), *self.guides):
            if not isinstance(source, Constant):
                yield source, 0
        for source in self.flows.values():
            yield source, 1

    def pull_through(self, number: int) -> None:
        """Iterators run here and not under the library, so they may use the session themselves."""
        frames = self.footage.frames
        last = number if frames.has(number) else frames.likely_length() - 1
        for source, fewer in self._others():
            if last >= fewer and not source.has(last - fewer):
                self._refuse_length(source, str(source.length))

    def check_lengths(self, pulls: bool) -> None:
        """Sequences of unequal length are out of step somewhere."""
        count = self.footage.frames.length
        for source, fewer in self._others() if count else ():
            assert count
            if source.length is not None and not count - fewer <= source.length <= count:
                self._refuse_length(source, str(source.length))
            if pulls and source.has(count):
                self._refuse_length(source, "more")

    def _refuse_length(self, source: Source, length: str) -> NoReturn:
        count = self.footage.frames.length
        frames = f"there are {count} frames" if count else "there are more frames"
        raise ArgumentError(f"{frames}, but {source.name} has {length} pictures")

    def release(self, before: int) -> None:
        for source in (self.footage.frames, *self.earlier, *(each for each, _ in self._others())):
            source.release(before, self.footage.key_numbers)

    def get(self, request: _abi.Request) -> Array | None:
        """An open-ended render steps past the last frame, and finds that frame again."""
        kind, frames = _abi.ENUMS["INPUT"][request.input], self.footage.frames
        if kind == "key":
            return self.keys.get(request.frame)
        if kind == "strokes":
            has_any = request.frame in self.strokes.numbers
            return self.strokes.as_given(request.frame) if has_any else None
        if kind == "flow":
            flows = self.flows.get(request.to_frame - request.frame)
            later = max(request.frame, request.to_frame)
            return flows.get(later - 1) if flows and frames.has(later) else None
        number = request.frame if frames.has(request.frame) else frames.likely_length() - 1
        source: Source = (self.guides[request.guide] if kind == "guide" else
                          self.pictures.get(kind, frames))
        picture = source.get(number)
        if kind == "frame" and self.frames_gain_colour:
            channels = _pictures.channels_for_both(channels_of(picture), 3)
            return _pictures.widen(picture, channels, picture.dtype)
        return picture


def _read_flow(given: Any, name: str) -> Array:
    """Whole numbers are pixels here, and no scale of brightness."""
    return as_picture(_pictures.as_numpy(given, name).astype(np.float32, copy=False), name)
