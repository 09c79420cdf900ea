"""Where a clip's shots start, found no further ahead than a render needs to know."""

from __future__ import annotations

import bisect
import ctypes
from collections.abc import Callable, Mapping
from typing import Any

from .. import _abi
from .._pictures import image_of
from .._structs import light_of, member, whole
from ..errors import ArgumentError
from .sources import Source

LAST_FRAME = 1 << 30


def frame_number(given: Any, noun: str) -> int:
    number = whole(given, f"the number of a {noun}")
    if not 0 <= number <= LAST_FRAME:
        raise ArgumentError(f"there is a {noun} for frame {number}, but frames count from 0 "
                            f"to {LAST_FRAME}")
    return number


class Shots:
    """`cuts` is final below the frame `known`."""

    _finder = ctypes.c_void_p()

    def __init__(self, frames: Source, options: Mapping[str, Any]) -> None:
        self._frames, self._light = frames, light_of(options)
        self._library = _abi.library()
        self._scanned = self._findings_read = self.known = 0
        self.cuts: list[int] = []
        given = options.get("cuts", "auto")
        if not isinstance(given, str):
            listed = () if given is None else given
            self.cuts = sorted({frame_number(cut, "cut") for cut in listed} - {0})
            return
        if given != "auto":
            raise ArgumentError(f"cuts is {given!r}; give 'auto', frame numbers, or () for none")
        self._finder = ctypes.c_void_p()
        _abi.check(self._library.fsy_cut_finder_open(
            0, float(options.get("cut_threshold", _abi.CUT_THRESHOLD)), self._finder))

    def __del__(self) -> None:
        if self._finder:
            self._library.fsy_cut_finder_close(self._finder)

    def scan_to(self, goal: int, on_frame: Callable[[], None], shot_of: int = LAST_FRAME) -> None:
        """Reads on until `goal` is known, or the end of the shot that has frame `shot_of`."""
        while self.known <= goal and self.shot_at(shot_of)[1] >= self.known - 1:
            has_ended = not self._frames.has(self._scanned)
            if not has_ended:
                self._scan()
            self.known = (LAST_FRAME + 1 if has_ended else
                          self._scanned - (_abi.CUT_HISTORY if self._finder else 0))
            self._read_findings()
            on_frame()

    def may_end_by(self, number: int) -> bool:
        """False if the shot at `known` surely has that frame. The finder lists a cut at once,
        and needs later frames only to take it back."""
        if not self._finder or self._scanned <= number:
            return True
        found = self._library.fsy_cut_finder_result(self._finder, self._findings_read)
        return bool(found) and found[0].first <= number

    def shot_at(self, number: int) -> tuple[int, int]:
        """Its first and last frames, as far as they are known."""
        index = bisect.bisect(self.cuts, number)
        return (self.cuts[index - 1] if index else 0,
                self.cuts[index] - 1 if index < len(self.cuts) else LAST_FRAME)

    def _scan(self) -> None:
        if self._finder:
            frame, thumbnail = self._frames.get(self._scanned), _abi.Thumbnail()
            _abi.check(self._library.fsy_make_light_thumbnail(image_of(frame), self._light,
                                                              thumbnail),
                       f"{self._frames.name}[{self._scanned}]")
            _abi.check(self._library.fsy_cut_finder_add(self._finder, thumbnail))
        self._scanned += 1

    def _read_findings(self) -> None:
        while self._finder:
            found = self._library.fsy_cut_finder_result(self._finder, self._findings_read)
            if not found or found[0].last >= self.known:
                return
            if found[0].kind == member("TRANSITION", "cut"):
                self.cuts.append(found[0].first)
            self._findings_read += 1
