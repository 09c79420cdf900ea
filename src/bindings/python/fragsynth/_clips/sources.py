"""A caller's sequence or iterator of pictures, behind one interface."""

from __future__ import annotations

import abc
import operator
import os
from collections.abc import Callable, Container, Iterator, Mapping
from typing import Any

from .._pictures import MOST_PICTURE_CHANNELS
from ..errors import ArgumentError
from ..results import Array
from .spill import SpillFile

# Takes what the caller gave and its name, and gives a checked array.
Reader = Callable[[Any, str], Array]

_END = object()


class Source(abc.ABC):
    """`length` is None until an iterator has ended."""

    def __init__(self, name: str, read: Reader, length: int | None) -> None:
        self.name, self.length, self._read = name, length, read

    @abc.abstractmethod
    def get(self, number: int) -> Array:
        """One that it has."""

    def has(self, number: int) -> bool:
        return self.length is None or number < self.length

    def likely_length(self) -> int:
        return self.length or 0

    def sample(self) -> Array | None:
        """One pixel with its channels and type, unless it is empty."""
        return self.get(0)[:1, :1].copy() if self.has(0) else None

    def release(self, before: int, kept: Container[int]) -> None:
        """The earlier pictures, other than those kept, will not be asked for again."""


class Listed(Source):
    """Indexed each time that a picture is needed."""

    def __init__(self, name: str, read: Reader, pictures: Any) -> None:
        super().__init__(name, read, len(pictures))
        self._pictures = pictures

    def get(self, number: int) -> Array:
        return self._read(self._pictures[number], f"{self.name}[{number}]")


class Constant(Source):
    """One picture for every frame."""

    def __init__(self, name: str, read: Reader, picture: Any) -> None:
        super().__init__(name, read, None)
        self._picture = read(picture, name)

    def get(self, number: int) -> Array:
        return self._picture


class Streamed(Source):
    """Pulled once, as far as needed. What will be needed again waits in the spill file."""

    def __init__(self, name: str, read: Reader, pictures: Any, spill: SpillFile) -> None:
        super().__init__(name, read, None)
        self._hint = operator.length_hint(pictures)
        self._pictures: Iterator[Any] = iter(pictures)
        self._spill = spill
        self._pulled = self._released = 0

    def has(self, number: int) -> bool:
        while self.length is None and self._pulled <= number:
            picture = next(self._pictures, _END)
            if picture is _END:
                self.length = self._pulled
            else:
                self._spill.put((self.name, self._pulled),
                                self._read(picture, f"{self.name}[{self._pulled}]"))
                self._pulled += 1
        return number < self._pulled

    def get(self, number: int) -> Array:
        self.has(number)
        return self._spill.get((self.name, number))

    def likely_length(self) -> int:
        return self.length or max(self._hint, self._pulled + 1)

    def release(self, before: int, kept: Container[int]) -> None:
        while self._released < min(before, self._pulled):
            if self._released not in kept:
                self._spill.drop((self.name, self._released))
            self._released += 1


def _is_one_picture(given: Any) -> bool:
    """No clip is as narrow as a picture has channels."""
    if hasattr(given, "shape") and hasattr(given, "ndim"):
        return bool(given.ndim < 3 or (given.ndim == 3 and given.shape[2] <= MOST_PICTURE_CHANNELS))
    return hasattr(given, "__array_interface__")


def open_source(name: str, read: Reader, given: Any, spill: SpillFile,
                may_be_one: bool = False) -> Source:
    if given is None or isinstance(given, (str, bytes, os.PathLike)):
        raise TypeError(f"{name} is {given!r:.80}; give a sequence or an iterator of arrays. The "
                        "fragsynth command reads movies and folders")
    if isinstance(given, Mapping):
        if set(given) != set(range(len(given))):
            raise ArgumentError(f"{name} needs a picture for each frame, numbered from 0")
    elif _is_one_picture(given):
        if not may_be_one:
            raise ArgumentError(f"{name} is one picture; give one for each frame")
        return Constant(name, read, given)
    if not (hasattr(given, "__getitem__") and hasattr(given, "__len__")):
        return Streamed(name, read, given, spill)
    if may_be_one and len(given) == 1:
        return Constant(name, read, given[0])
    return Listed(name, read, given)
