"""Runs a clip through the library, a stretch at a time, and gives its results in order."""

from __future__ import annotations

import bisect
import contextlib
import ctypes
import math
import pickle
from collections.abc import Generator, Iterator, Mapping, MutableMapping
from typing import Any, cast

import numpy as np

from .. import _abi, _pictures
from .._calls import Call
from .._context import Context
from .._structs import array_of, facts_of, fill, member, new
from ..errors import ArgumentError
from ..results import Array, Frame
from .inputs import Inputs
from .spill import SpillFile
from .shots import LAST_FRAME

Frames = Generator[Frame, None, None]

# How far from the result that it is making a forward walk may read, with room to spare.
STEPS_AHEAD = 3
STEPS_BEHIND = 3


def _names_of(inputs: int) -> list[str]:
    return [name for bit, name in enumerate(_abi.ENUMS["INPUT"]) if inputs >> bit & 1]


def _view_of(blob: _abi.Blob) -> Array:
    return np.frombuffer((ctypes.c_char * blob.size).from_address(blob.bytes), np.uint8)


class _Lender:
    """The callbacks that lend pictures and blobs. A loan lasts until the next."""

    def __init__(self, inputs: Inputs, spool: SpillFile, cache: MutableMapping[str, bytes]) -> None:
        self._inputs, self._spool, self._cache = inputs, spool, cache
        self._lent: Array | None = None

    def read(self, request: Any, image: Any) -> None:
        self._lent = self._inputs.get(request[0])
        if self._lent is not None:
            image[0] = _pictures.image_of(self._lent)

    def spool(self, frame: int, blob: _abi.Blob) -> None:
        self._spool.put(frame, _view_of(blob))

    def fetch(self, frame: int, blob: Any) -> None:
        self._lend(self._spool.take(frame), blob)

    def find_motion(self, key: int, blob: Any) -> None:
        self._lend(np.frombuffer(self._cache.get(f"{key:016x}", b""), np.uint8), blob)

    def keep_motion(self, key: int, blob: _abi.Blob) -> None:
        self._cache[f"{key:016x}"] = _view_of(blob).tobytes()

    def _lend(self, data: Array, blob: Any) -> None:
        self._lent = data
        if data.size:
            blob[0] = _abi.Blob(data.ctypes.data, data.nbytes)


class _Meter:
    """Tells `progress` a share that never falls, though an iterator's length is a guess."""

    def __init__(self, inputs: Inputs, wanted: range, progress: Any) -> None:
        self._frames, self.wanted, self._progress = inputs.footage.frames, wanted, progress
        self._share = 0.0
        self.stretch = wanted

    def report(self, frame: float = 0) -> None:
        """All before that frame is done."""
        if self._progress is not None:
            count = min(self.wanted.stop, self._frames.likely_length()) - self.wanted.start
            self._share = max(self._share, min((frame - self.wanted.start) / max(count, 1), 1.0))
            self._progress(self._share)

    def count_step(self, done: int, count: int) -> None:
        self.report(self.stretch.start + len(self.stretch) * done / max(count, 1))


def _read_range(only: range | None) -> range:
    if only is None:
        return range(LAST_FRAME + 1)
    if not isinstance(only, range) or only.step != 1 or only.start < 0 or not only:
        raise ArgumentError(f"only is {only!r}; give frames in a row, as in range(10, 20)")
    return range(min(only.start, LAST_FRAME), min(only.stop, LAST_FRAME + 1))


class Render:
    """Making one checks all that can be checked without reading the clip."""

    def __init__(self, context: Context, method: str, inputs: Inputs, params: _abi.VideoParams,
                 options: Mapping[str, Any], least_size: tuple[int, ...] | None = None) -> None:
        """With `least_size`, results are as large as that and as the largest key."""
        self._context, self._method, self._inputs = context, method, inputs
        self._facts = facts_of(method, params)
        inputs.frames_gain_colour = self._facts.frames_gain_colour
        for kind in _names_of(self._facts.composited_inputs):
            inputs.keys.widen_to(1, inputs.sample_of(kind).dtype)
        inputs.keys.widen_to(self._facts.least_key_channels or 1, np.dtype(np.uint8))
        self.like = inputs.sample_of(_abi.ENUMS["INPUT"][self._facts.results_like])
        self.size = (inputs.footage.shape[:2] if least_size is None else
                     max(least_size, inputs.keys.largest, key=math.prod))
        self._frames, self._shots = inputs.footage.frames, inputs.footage.shots
        self._params = fill(params, resizes_frames=self.size != inputs.footage.shape[:2],
                            seed=options.get("seed"),
                            preset=member("PRESET", options.get("preset", "default")))
        self._wanted = _read_range(options.get("only"))
        self._meter = _Meter(inputs, self._wanted, options.get("progress"))
        self._call, self._spool = Call(), SpillFile(options.get("scratch"))
        self._keys = array_of(ctypes.c_int, inputs.keys.numbers)
        self._grades: Any = None
        self._look_ahead: int = _abi.library().fsy_method_look_ahead(member("METHOD", method), 0)
        self._video = self._describe_video(options.get("motion_cache"))
        self.matches_colours = False
        self.owns_inputs = True  # or else a later render of its chain does
        _abi.check(_abi.library().fsy_check_clip(
            self._video, self._params, new(_abi.Clip, method=member("METHOD", method),
                                           first_wanted=1)))  # no frame, so no key is missed
        inputs.check_lengths(pulls=False)
        self._check_numbers()

    def frames(self) -> Frames:
        with self._cleaning_up():
            if self._frames.length is not None or self.matches_colours:
                self._read_whole_clip()
            number = self._wanted.start
            while number in self._wanted and self._frames.has(number):
                for frame in self._walk(self._plan(number)):
                    number = frame.number + 1
                    yield frame
            self._check_numbers()
            self._inputs.check_lengths(pulls=not self._frames.has(number))
            if self._inputs.mask_check:
                self._inputs.mask_check.all_masks(self._wanted.start == 0
                                                  and not self._frames.has(number))
            self._meter.report(LAST_FRAME + 1)

    def widen_to_shots(self) -> range:
        """Also wants the rest of each shot that has a wanted frame."""
        first, last = self._wanted[0], self._wanted[-1]
        if last < LAST_FRAME:
            self._shots.scan_to(LAST_FRAME, self._meter.report, shot_of=last)
        elif first > 0:
            self._shots.scan_to(first, self._meter.report)
        self._wanted = range(self._shots.shot_at(first)[0], self._shots.shot_at(last)[1] + 1)
        self._meter.wanted = self._wanted
        return self._wanted

    def pick_keys(self, count: int) -> list[int]:
        with self._cleaning_up():
            self._shots.scan_to(LAST_FRAME, self._meter.report)
            self._check_numbers()
            clip = self._clip(self._wanted)
            keys = (ctypes.c_int * max(_abi.MAX_PICKED, clip.cut_count + 1))()
            picked, steps = ctypes.c_int(), iter(range(1, 2 * LAST_FRAME))
            self._video.progress = _abi.STEPS(self._call.guard(  # each frame is walked twice
                lambda *_: self._meter.report(self._wanted.start + next(steps) / 2)))
            self._context._run(self._call, _abi.library().fsy_pick_keys, self._video, clip, count,
                               keys, picked, None)
            self._meter.report(LAST_FRAME + 1)
            return list(keys[:picked.value])

    @contextlib.contextmanager
    def _cleaning_up(self) -> Iterator[None]:
        with contextlib.closing(self._spool):
            try:
                yield
            finally:
                self._video = _abi.Video()  # its callbacks hold the caller's pictures in a cycle
                if self.owns_inputs:
                    self._inputs.footage.spill.close()

    def _describe_video(self, cache: MutableMapping[str, bytes] | None) -> _abi.Video:
        inputs, guard = self._inputs, self._call.guard
        lender = _Lender(inputs, self._spool, {} if cache is None else cache)
        reads, key = _names_of(self._facts.inputs), _pictures.image_of(inputs.keys.like)
        video = new(_abi.Video, width=self.size[1], height=self.size[0],
                    has_masks="mask" in reads and "mask" in inputs.pictures,
                    has_flow="flow" in reads and bool(inputs.flows),
                    has_strokes=bool(inputs.strokes.numbers),
                    guide_count=len(inputs.guides) if "guide" in reads else 0,
                    key_channels=key.channels, key_depth=key.depth, key_light=inputs.keys.light,
                    frame_light=inputs.light, styled_light=inputs.light, front_light=inputs.light,
                    background_light=inputs.light, read=_abi.READ(guard(lender.read)),
                    spool=_abi.SPOOL(guard(lender.spool)), fetch=_abi.FETCH(guard(lender.fetch)),
                    progress=_abi.STEPS(guard(self._meter.count_step)))
        if cache is not None:
            video.find_motion = _abi.FIND_MOTION(guard(lender.find_motion))
            video.keep_motion = _abi.KEEP_MOTION(guard(lender.keep_motion))
        return video

    def _check_numbers(self) -> None:
        """As soon as the clip's length is known."""
        count = self._frames.length
        for noun, numbers in (("a key for", self._inputs.keys.numbers),
                              ("a picture of strokes for", self._inputs.strokes.numbers),
                              ("a cut at", self._shots.cuts), ("`only` from", self._wanted[:1])):
            if count is not None and numbers and numbers[-1] >= count:
                raise ArgumentError(f"there is {noun} frame {numbers[-1]}, but the frames are "
                                    f"0 to {count - 1}")

    def _clip(self, wanted: range) -> _abi.Clip:
        count, cuts, stops = self._frames.length, self._shots.cuts, self._inputs.stops
        return new(_abi.Clip, method=member("METHOD", self._method),
                   last=LAST_FRAME if count is None else count - 1, keys=self._keys,
                   key_count=len(self._keys), cuts=array_of(ctypes.c_int, cuts),
                   cut_count=len(cuts), first_wanted=wanted.start, last_wanted=wanted.stop - 1,
                   grades=self._grades, stops=array_of(ctypes.c_int, stops), stop_count=len(stops),
                   params=ctypes.pointer(self._params))

    def _read_whole_clip(self) -> None:
        """A shot without a key is then named before anything is rendered."""
        self._shots.scan_to(LAST_FRAME, self._meter.report)
        self._check_numbers()
        _abi.check(_abi.library().fsy_check_clip(self._video, self._params,
                                                 self._clip(self._wanted)))
        if self.matches_colours:
            grades = (_abi.Grade * len(self._keys))()
            self._call.run(_abi.library().fsy_match_colours, self._video,
                           self._clip(range(LAST_FRAME + 1)), grades)
            self._grades = grades

    def _plan(self, number: int) -> _abi.Stretch:
        """After the last key, the end of a shot can stay open until the walk gets there, unless
        the method looks that far ahead."""
        keys = self._inputs.keys.numbers
        self._shots.scan_to(number, self._meter.report)
        index = bisect.bisect(keys, number)
        follows_key = index > 0 and keys[index - 1] >= self._shots.shot_at(number)[0]
        ends = [end for end in (*keys[index:], *self._inputs.stops) if end > number]
        may_stay_open = follows_key or self._facts.allows_keyless_shots
        goal = (LAST_FRAME if self._facts.needs_whole_shots else
                min(ends) + self._facts.reach if ends else number if may_stay_open else LAST_FRAME)
        if follows_key and self._shots.may_end_by(keys[index - 1] + self._look_ahead):
            goal = max(goal, keys[index - 1] + self._look_ahead)
        self._shots.scan_to(goal, self._meter.report, shot_of=number)
        self._check_numbers()
        stretch = new(_abi.Stretch)
        _abi.check(_abi.library().fsy_plan_stretch(
            self._clip(range(number, self._wanted.stop)), number, stretch))
        return stretch

    def _walk(self, stretch: _abi.Stretch) -> Iterator[Frame]:
        wanted = self._meter.stretch = range(stretch.first_wanted, stretch.last_wanted + 1)
        is_one_way = stretch.is_blank or (stretch.key <= stretch.end
                                          and not (stretch.end_is_key or stretch.is_keyless))
        early: set[int] = set()
        clip = self._clip(wanted)
        with self._context._rendering(self._call, self._video, self._params, clip) as render:
            for number in wanted:
                self._shots.scan_to(number, self._meter.report)
                if self._shots.shot_at(number)[0] > wanted.start or not self._frames.has(number):
                    return
                ahead = max(number + STEPS_AHEAD * stretch.hold, stretch.key + self._look_ahead)
                self._inputs.pull_through(self._facts.reach + (
                    ahead if is_one_way else max(stretch.key, stretch.end)))
                yield self._next_in_order(render, number, early)
                self._release(number - STEPS_BEHIND * stretch.hold - self._facts.reach)

    def _release(self, before: int) -> None:
        """The last render of a chain is behind all others, so it frees what they share."""
        if self.owns_inputs:
            self._inputs.release(before)

    def _next_in_order(self, render: ctypes.c_void_p, number: int, early: set[int]) -> Frame:
        """Before a shot's first key the library goes backward; those results wait on disk."""
        while number not in early:
            frame = self._next(render)
            if frame.number == number:
                return frame
            self._spool.put(("result", frame.number), np.frombuffer(pickle.dumps(frame), np.uint8))
            early.add(frame.number)
        early.remove(number)
        return cast(Frame, pickle.loads(self._spool.take(("result", number)).data))

    def _next(self, render: ctypes.c_void_p) -> Frame:
        made = ctypes.POINTER(_abi.Frame)()
        with self._context._turn():
            self._call.run(_abi.library().fsy_render_next, render, made)
            facts = made.contents
            frame = Frame(facts.number, _pictures.copy_of(facts.image, self.like))
            frame.doubt, frame.unexplained = facts.doubt, facts.unexplained
            frame.passes = {name: _pictures.copy_of(image) for name, image
                            in zip(_abi.ENUMS["PASS"], facts.passes) if image.pixels}
        return frame
