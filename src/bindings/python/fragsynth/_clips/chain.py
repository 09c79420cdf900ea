"""Runs the renders of a shot with layers, traced mattes or fixes. Each pulls on the one before."""

from __future__ import annotations

import copy
import ctypes
import pickle
from collections.abc import Container, Mapping, Sequence
from typing import Any

import numpy as np

from .. import _abi
from .._context import Context
from .._structs import member
from ..options import Progress
from ..results import Array, Frame
from .inputs import Footage, Inputs, Keys
from .render import Frames, Render
from .sources import Source


class _Results(Source):
    """What a render makes for the next. It makes only the wanted shots; the rest are blank."""

    def __init__(self, render: Render, name: str, footage: Footage) -> None:
        super().__init__(name, lambda picture, _: np.asarray(picture), None)
        self._render, self._footage = render, footage
        self._frames: Frames | None = None
        self._made, self._released = range(0), 0
        render.owns_inputs = False

    def has(self, number: int) -> bool:
        if self._frames is None:
            first = self._render.widen_to_shots().start
            self._frames, self._made = self._render.frames(), range(first, first)
            self._released = first
        while self._made.stop <= number and (frame := next(self._frames, None)):
            spill = self._footage.spill
            spill.put((self.name, frame.number), frame.image)
            spill.put((self.name, "facts", frame.number),
                      np.frombuffer(pickle.dumps(vars(frame)), np.uint8))
            self._made = range(self._made.start, frame.number + 1)
        return self._footage.frames.has(number)

    def get(self, number: int) -> Array:
        self.has(number)
        if number in self._made:
            return self._footage.spill.get((self.name, number))
        like = self._render.like
        return np.zeros(self._render.size + like.shape[2:], like.dtype)

    def sample(self) -> Array:
        return self._render.like

    def release(self, before: int, kept: Container[int]) -> None:
        while self._released < min(before, self._made.stop):
            self._footage.spill.drop((self.name, "facts", self._released))
            if self._released not in kept:
                self._footage.spill.drop((self.name, self._released))
            self._released += 1

    def add_to(self, frame: Frame, layer_name: str) -> None:
        """Its passes, and its doubt."""
        own = pickle.loads(self._footage.spill.get((self.name, "facts", frame.number)).data)
        frame.doubt = max(frame.doubt, own["doubt"])
        frame.unexplained = max(frame.unexplained, own["unexplained"])
        frame.passes.update({layer_name if name == "layer" else name: picture
                             for name, picture in own["passes"].items()})

    def close(self) -> None:
        if self._frames:
            self._frames.close()


def _shares(progress: Progress | None, count: int) -> list[Progress | None]:
    """For renders that run in turns."""
    shares = [0.0] * count

    def share_of(index: int, tell: Progress) -> Progress:
        def report(share: float) -> None:
            shares[index] = share
            tell(1.0 if shares[-1] == 1 else sum(shares) / count)
        return report
    return [None if progress is None else share_of(index, progress) for index in range(count)]


def _plan(shot: _abi.Shot) -> list[_abi.PlannedRender]:
    plans, count = (_abi.PlannedRender * _abi.MAX_RENDERS)(), ctypes.c_int()
    _abi.check(_abi.library().fsy_plan_renders(shot, plans, count))
    return list(plans[:count.value])


def _finished(last: Render, earlier: Sequence[_Results], layer_names: Sequence[str]) -> Frames:
    try:
        for frame in last.frames():
            if "layer" in frame.passes:
                frame.passes[layer_names[-1]] = frame.passes.pop("layer")
            for results, name in zip(earlier, layer_names):
                results.add_to(frame, name)
            yield frame
    finally:
        for results in earlier:
            results.close()


def render_chain(context: Context, method: str, given: Inputs, params: _abi.VideoParams,
                 options: Mapping[str, Any], layers: Sequence[Keys], mattes: Keys | None = None,
                 fixes: Keys | None = None, matches_colours: bool = False,
                 has_size_of_keys: bool = False) -> Frames:
    """`given` holds the inputs besides keys, which the renders share."""
    plans = _plan(_abi.Shot(member("METHOD", method), params, len(layers), bool(mattes),
                            bool(fixes)))
    sets = {**dict(enumerate(layers)), _abi.KEYS_MATTES: mattes, _abi.KEYS_FIXES: fixes}
    earlier: list[_Results] = []
    size = given.footage.shape[:2]
    for plan, progress in zip(plans, _shares(options.get("progress"), len(plans))):
        inputs, keys = copy.copy(given), sets[plan.keys]
        own_method = _abi.ENUMS["METHOD"][plan.method]
        assert keys
        inputs.keys, inputs.stops = keys, layers[plan.stops].numbers if plan.stops >= 0 else []
        inputs.earlier = list(earlier)
        if earlier:
            inputs.pictures = {**given.pictures, _abi.ENUMS["INPUT"][plan.previous_as]: earlier[-1]}
        if plan is not plans[-1]:
            inputs.mask_check = None
        render = Render(context, own_method, inputs, plan.params, {**options, "progress": progress},
                        size if has_size_of_keys and keys is not mattes else None)
        render.matches_colours = matches_colours and keys in layers
        if keys is mattes:
            keys.check(method, params, is_traced=True)
        else:
            keys.check(own_method, plan.params)
        size = render.size
        if plan is not plans[-1]:
            earlier.append(_Results(render, f"results of {keys.name}", given.footage))
    return _finished(render, earlier, [f"layer{plan.keys + 1}" if len(layers) > 1 else "layer"
                                       for plan in plans])
