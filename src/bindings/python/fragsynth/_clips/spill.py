"""Keeps arrays in a nameless file, so that memory does not grow with a clip's length."""

from __future__ import annotations

import collections
import tempfile
from collections.abc import Hashable
from typing import Any

import numpy as np

from ..options import Folder
from ..results import Array


class SpillFile:
    """The room of a dropped array goes to the next of its size."""

    def __init__(self, folder: Folder | None) -> None:
        self._folder = folder
        self._file: Any = None
        self._end = 0
        self._places: dict[Hashable, tuple[int, int, tuple[int, ...], np.dtype[Any]]] = {}
        self._free: dict[int, list[int]] = collections.defaultdict(list)

    def put(self, key: Hashable, array: Array) -> None:
        self.drop(key)
        free = self._free[array.nbytes]
        offset = free.pop() if free else self._end
        self._end = max(self._end, offset + array.nbytes)
        try:
            self._file = self._file or tempfile.TemporaryFile(dir=self._folder)
            self._file.seek(offset)
            self._file.write(array.data)
            self._file.flush()
        except OSError as error:
            raise OSError(error.errno, f"{error.strerror}; give another folder as `scratch`",
                          self._folder or tempfile.gettempdir()) from None
        self._places[key] = offset, array.nbytes, array.shape, array.dtype

    def get(self, key: Hashable) -> Array:
        offset, _, shape, dtype = self._places[key]
        array = np.empty(shape, dtype)
        self._file.seek(offset)
        self._file.readinto(array.data)
        return array

    def take(self, key: Hashable) -> Array:
        array = self.get(key)
        self.drop(key)
        return array

    def drop(self, key: Hashable) -> None:
        if key in self._places:
            offset, size, _, _ = self._places.pop(key)
            self._free[size].append(offset)

    def close(self) -> None:
        if self._file:
            self._file.close()

    def __del__(self) -> None:
        self.close()  # a render that never started
