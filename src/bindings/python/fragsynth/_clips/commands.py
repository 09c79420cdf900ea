"""A session's calls on clips."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from .. import _abi
from .._context import Context
from .._structs import member, new, whole
from ..errors import ArgumentError
from ..options import ClipOptions, Pass, Picture, Pictures, Progress
from .checks import Check
from .inputs import Footage, Inputs
from .render import Frames, Render
from .shots import LAST_FRAME

if TYPE_CHECKING:
    from typing_extensions import Unpack


def find_cuts(frames: Pictures, threshold: float = _abi.CUT_THRESHOLD, *,
              linear: bool = False) -> list[int]:
    """The frames that start a new shot. It needs no device; a higher `threshold` finds fewer."""
    footage = Footage(frames, {"cut_threshold": threshold, "linear": linear}, find_cuts)
    with contextlib.closing(footage.spill):
        footage.shots.scan_to(LAST_FRAME, lambda: footage.frames.release(footage.shots.known, ()))
    return footage.shots.cuts


def _keyed_inputs(footage: Footage, keys: Mapping[int, Picture], options: Mapping[str, Any],
                  has_light: bool = True) -> Inputs:
    inputs = Inputs(footage, options)
    inputs.set_keys(keys, "keys", has_light)
    if not inputs.keys.numbers:
        raise ArgumentError("there are no keys; give at least one, as in {0: picture}")
    return inputs


def _pass_bits(passes: Iterable[str]) -> int:
    return sum(1 << member("PASS", name)
               for name in ({passes} if isinstance(passes, str) else set(passes)))


def _weight_fields(weights: Mapping[str, float]) -> dict[str, float]:
    rows = itertools.takewhile(bool, map(_abi.library().fsy_video_weight, itertools.count()))
    known = [row[0].name.decode() for row in rows]
    for name in weights:
        if name not in (*known, "color"):
            raise ArgumentError(f"the weight {name!r} is unknown; use {', '.join(known)}")
    return {f"{name.replace('color', 'colour')}_weight": value for name, value in weights.items()}


def _add_guides(inputs: Inputs, guides: Iterable[Any], params: _abi.VideoParams) -> None:
    for index, guide in enumerate(guides):
        has_weight = isinstance(guide, tuple) and len(guide) == 2 and np.isscalar(guide[1])
        inputs.guides.append(inputs.open_resizable(f"guides[{index}]",
                                                   guide[0] if has_weight else guide))
        if has_weight and index < _abi.MAX_EXTRA_GUIDES:  # the library refuses more
            params.guide_weights[index] = guide[1]


def _among_empty_masks(tracing: Render, footage: Footage) -> Iterator[Picture]:
    empty = np.zeros(footage.shape[:2], np.uint8)
    number = tracing.widen_to_shots().start
    yield from itertools.repeat(empty, number)
    for frame in tracing.frames():
        number = frame.number + 1
        yield frame.image
    while footage.frames.has(number):
        number += 1
        yield empty


def _halves(progress: Progress | None) -> Sequence[Progress | None]:
    """For two renders that run in turns."""
    shares = [0.0, 0.0]

    def half(index: int, tell: Progress) -> Progress:
        def report(share: float) -> None:
            shares[index] = share
            tell(1.0 if shares[1] == 1 else sum(shares) / 2)
        return report
    return [None if progress is None else half(index, progress) for index in range(2)]


class Clips(Context):
    def video(self, frames: Pictures, keys: Mapping[int, Picture], *,
              masks: Picture | Pictures | None = None,
              guides: Iterable[Pictures | tuple[Pictures, float]] = (),
              flow: Pictures | None = None, backflow: Pictures | None = None,
              weights: Mapping[str, float] | None = None, uniformity: float | None = None,
              patch_size: int | None = None, relight: float = 0.0, keep_luma: bool = False,
              match_colours: bool = False, size: Literal["frames", "key"] = "frames",
              camera: Literal["auto", "locked"] = "auto",
              passes: Iterable[Pass] = (), **options: Unpack[ClipOptions]) -> Frames:
        """Paints every frame in the style of a few painted ones.

        Args:
            frames: A sequence or an iterator of pictures, read as needed. They count from 0.
            keys: The painted frames by number, at least one in each shot.
            masks: One for each frame or one for all, which keep subject and background apart.
            guides: Up to four more sequences, such as render passes; each may be paired with its
                weight.
            flow, backflow: In place of the estimate: picture n is the motion from frame n to
                n + 1, or back from n + 1 to n, as `motion` gives them. Either will do.
            weights: Any of "style", "colour", "position", "edge", "temporal" and "mask".
            uniformity, patch_size: As in `SearchOptions`.
            relight: From 0 to 1: how far the paint follows a change of light.
            keep_luma: Takes only the colours from the keys.
            match_colours: Evens out the colours of each shot's keys.
            size: "key" gives results of the largest key's size.
            camera: With "locked", the background never moves.
            passes: Any of "error", "trust" and "stmap", for each result's `passes`.
            **options: Those of `ClipOptions`.

        Yields:
            A `Frame`, which unpacks as `number, image`, for each frame in order. The images have
            the keys' channels and type.
        """
        if size not in ("frames", "key"):
            raise ArgumentError(f"size is {size!r}; use 'frames' or 'key'")
        inputs = _keyed_inputs(Footage(frames, options, self.video), keys, options)
        is_enlarged = size == "key" and inputs.keys.largest != inputs.footage.shape[:2]
        params = new(_abi.VideoParams, uniformity=uniformity, patch_size=patch_size,
                     relight=relight or None, keeps_luma=bool(keep_luma), passes=_pass_bits(passes),
                     resizes_frames=is_enlarged, camera=member("CAMERA", camera),
                     **_weight_fields(weights or {}))
        if masks is not None:
            inputs.set_masks(masks, Check("paint", params))
        _add_guides(inputs, guides, params)
        for name, step, given in (("flow", 1, flow), ("backflow", -1, backflow)):
            if given is not None:
                inputs.set_flow(name, step, given)
        render = Render(self, "paint", inputs, params, options)
        render.matches_colours = match_colours
        inputs.check_keys("paint", params)
        return render.frames()

    def retouch(self, frames: Pictures, keys: Mapping[int, Picture], *, relight: float = 1.0,
                keep_luma: bool = False, passes: Iterable[Pass] = (),
                **options: Unpack[ClipOptions]) -> Frames:
        """Lays only each key's edit over the frames, as `fragsynth video -over` does.

        Args:
            frames: As in `video`.
            keys: By number: the frame painted over, or a layer that is clear but for the edit.
            relight: 0 for an edit that keeps its own brightness, such as a screen.
            keep_luma: Takes only the colours from the edit.
            passes: Those of `video`, and "layer": the edit alone, with alpha.
            **options: Those of `ClipOptions`.

        Yields:
            A `Frame` for each frame in order, exactly the footage outside the edit.
        """
        inputs = _keyed_inputs(Footage(frames, options, self.retouch), keys, options)
        params = new(_abi.VideoParams, relight=None if relight == 1 else relight,
                     keeps_luma=bool(keep_luma), passes=_pass_bits(passes))
        render = Render(self, "retouch", inputs, params, options)
        inputs.check_keys("retouch", params)
        return render.frames()

    def roto(self, frames: Pictures, keys: Mapping[int, Picture], *, cutout: bool = False,
             **options: Unpack[ClipOptions]) -> Frames:
        """Makes a matte for every frame from a few drawn ones.

        Args:
            frames: As in `video`.
            keys: By number: the subject as True or white, or up to 8 objects in flat colours.
            cutout: Gives the frames instead, with the matte as their alpha.
            **options: Those of `ClipOptions`.

        Yields:
            A `Frame` for each frame in order, with its `doubt`. A white subject's matte is
            (height, width), of the keys' type.
        """
        inputs = _keyed_inputs(Footage(frames, options, self.roto), keys, options,
                               has_light=False)
        check = inputs.check_keys("roto", new(_abi.VideoParams, cuts_out=bool(cutout)))
        return Render(self, check.method, inputs, check.params, options).frames()

    def remove(self, frames: Pictures, masks: Picture | Pictures | None = None, *,
               keys: Mapping[int, Picture] | None = None,
               plates: Mapping[int, Picture] | None = None, grow: int | None = None,
               **options: Unpack[ClipOptions]) -> Frames:
        """Fills what the masks mark with the background, from wherever in the shot that shows.

        Args:
            frames: As in `video`.
            masks: One for each frame or one for all, True or white where the object is.
            keys: In place of `masks`: some drawn by number, which are traced as by `roto`.
            plates: By number: frames with the object painted out.
            grow: Widens the masks by this many pixels: 0, or 1% of the frame for traced ones.
            **options: Those of `ClipOptions`.

        Yields:
            A `Frame` for each frame in order, exactly the footage outside the mask. A shot's
            first comes once all of the shot has been read.
        """
        if (masks is None) == (keys is None):
            raise ArgumentError("give either masks, one for each frame, or keys: a few drawn ones")
        footage, settings = Footage(frames, options, self.remove), dict(options)
        inputs = Inputs(footage, options)
        inputs.set_keys({} if plates is None else plates, "plates")
        if keys is not None:
            tracing, settings["progress"] = _halves(options.get("progress"))
            masks = self._trace(footage, keys, {**options, "progress": tracing})
            usual = _abi.library().fsy_traced_grow(footage.shape[1], footage.shape[0])
            grow = usual if grow is None else grow
        params = new(_abi.VideoParams, grow=grow)
        inputs.set_masks(masks, Check("remove", params, is_traced=keys is not None))
        return Render(self, "remove", inputs, params, settings).frames()

    def deflicker(self, frames: Pictures, styled: Pictures, *, window: int | None = None,
                  strength: float = 1.0, **options: Unpack[ClipOptions]) -> Frames:
        """Steadies frames that were restyled one by one, along the motion of the original.

        Args:
            frames: The original footage, as in `video`.
            styled: The same frames restyled.
            window: About how many frames on each side count; more is steadier.
            strength: From 0, which changes nothing, to 1.
            **options: Those of `ClipOptions`.

        Yields:
            A `Frame` for each frame in order, with the styled frames' channels and type. A shot's
            first comes once all of the shot has been read.
        """
        inputs = Inputs(Footage(frames, options, self.deflicker), options)
        inputs.styled = inputs.open_resizable("styled", styled)
        params = new(_abi.VideoParams, window=window, strength=strength)
        return Render(self, "deflicker", inputs, params, options).frames()

    def pick_keys(self, frames: Pictures, count: int = 1,
                  **options: Unpack[ClipOptions]) -> list[int]:
        """The numbers of the `count` frames that are best to paint, ascending.

        There are more if each shot needs one. `options` are those of `ClipOptions`.
        """
        if not 1 <= whole(count, "count") <= _abi.MAX_PICKED:
            raise ArgumentError(f"count is {count}; use 1 to {_abi.MAX_PICKED}")
        inputs = Inputs(Footage(frames, options, self.pick_keys), options)
        return Render(self, "paint", inputs, new(_abi.VideoParams), options).pick_keys(count)

    def _trace(self, footage: Footage, keys: Mapping[int, Picture],
               options: Mapping[str, Any]) -> Iterator[Picture]:
        """All that is drawn counts as one white object. Shots outside `only` get empty masks."""
        inputs = _keyed_inputs(footage, keys, options, has_light=False)
        inputs.check_keys("remove", new(_abi.VideoParams), is_traced=True)
        render = Render(self, "roto", inputs, new(_abi.VideoParams), options)
        render.owns_footage = False
        return _among_empty_masks(render, footage)
