"""A session's calls on clips."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from .. import _abi
from .._context import Context
from .._structs import member, new, whole
from ..errors import ArgumentError
from ..options import ClipOptions, Pass, Picture, Pictures, Unkeyed
from .chain import render_chain
from .checks import Check
from .inputs import Footage, Inputs, Keys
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


def _pass_bits(passes: Iterable[str]) -> int:
    return sum(1 << member("PASS", name)
               for name in ({passes} if isinstance(passes, str) else set(passes)))


def _fit(refine: bool) -> int:
    return member("FIT", "rough" if refine else "exact")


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


def _set_background(inputs: Inputs, given: Any, params: _abi.VideoParams) -> None:
    if given is None or isinstance(given, str):
        if given not in (None, "footage"):
            raise ArgumentError(f"background is {given!r}; give 'footage', a colour such as "
                                "(255, 255, 255), a picture, or one for each frame")
        params.background = member("BACKGROUND", given or "none")
    elif isinstance(given, (tuple, list)) and len(given) == 3 and np.isscalar(given[0]):
        colour = [whole(level, "a level of background") for level in given]
        if not all(0 <= level <= 255 for level in colour):
            raise ArgumentError(f"background is {given!r}; a colour's levels are 0 to 255")
        params.background = member("BACKGROUND", "colour")
        params.background_colour = int.from_bytes(bytes(colour), "big")
    else:
        params.background = member("BACKGROUND", "picture")
        inputs.pictures["background"] = inputs.open_resizable("background", given, may_be_one=True)


class Clips(Context):
    def video(self, frames: Pictures, keys: Mapping[int, Picture] | None = None, *,
              masks: Picture | Pictures | None = None,
              subject: Mapping[int, Picture] | None = None, refine: bool = False,
              layers: Iterable[Mapping[int, Picture]] = (),
              background: Literal["footage"] | Picture | Pictures | None = None,
              fixes: Mapping[int, Picture] | None = None, hold: int = 1,
              unkeyed: Unkeyed = "refuse",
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
            subject: In place of `masks`: some drawn by number, which are traced as by `roto`.
            refine: Snaps those to the subject's edges, as in `roto`.
            layers: Sets of keys with alpha, from the bottom up; they lie over `keys`, if given.
            background: Under the paint: "footage", a colour such as (255, 255, 255), a picture,
                or one for each frame.
            fixes: Keys on a clear layer by number, which correct only what they cover.
            hold: Shows each picture for this many frames: 2 animates on twos.
            unkeyed: A shot without a key is an error, the footage ("pass"), or "clear".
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
            passes: Any of "error", "trust", "stmap", "matte" and "layer", for each result's
                `passes`. Several layers are named "layer1", "layer2" and so on there.
            **options: Those of `ClipOptions`.

        Yields:
            A `Frame`, which unpacks as `number, image`, for each frame in order. The images have
            the keys' channels and type.
        """
        if size not in ("frames", "key"):
            raise ArgumentError(f"size is {size!r}; use 'frames' or 'key'")
        inputs = Inputs(Footage(frames, options, self.video), options)
        named = [(f"layers[{index}]", layer) for index, layer in enumerate(layers)]
        if keys is not None or not named:
            named.insert(0, ("keys", {} if keys is None else keys))
        if masks is not None and (subject is not None or len(named) > 1):
            raise ArgumentError("give only one of masks, subject and layers")
        params = new(_abi.VideoParams, uniformity=uniformity, patch_size=patch_size,
                     relight=relight or None, keeps_luma=bool(keep_luma), passes=_pass_bits(passes),
                     camera=member("CAMERA", camera), hold=hold, unkeyed=member("UNKEYED", unkeyed),
                     key_fit=_fit(refine and subject is not None),
                     **_weight_fields(weights or {}))
        if masks is not None:
            inputs.set_masks(masks, Check("paint", params))
        _add_guides(inputs, guides, params)
        for name, step, given in (("flow", 1, flow), ("backflow", -1, backflow)):
            if given is not None:
                inputs.set_flow(name, step, given)
        _set_background(inputs, background, params)
        return render_chain(
            self, "paint", inputs, params, options,
            [inputs.open_keys(layer, name) for name, layer in named],
            None if subject is None else inputs.open_keys(subject, "subject", has_light=False),
            None if fixes is None else inputs.open_keys(fixes, "fixes"),
            matches_colours=match_colours, has_size_of_keys=size == "key")

    def retouch(self, frames: Pictures, keys: Mapping[int, Picture], *, relight: float = 1.0,
                keep_luma: bool = False, holdout: Picture | Pictures | None = None,
                passes: Iterable[Pass] = (), **options: Unpack[ClipOptions]) -> Frames:
        """Lays only each key's edit over the frames, as `fragsynth video -over` does.

        Args:
            frames: As in `video`.
            keys: By number: the frame painted over, or a layer that is clear but for the edit.
            relight: 0 for an edit that keeps its own brightness, such as a screen.
            keep_luma: Takes only the colours from the edit.
            holdout: One mask for each frame or one for all, of what passes in front of the edit.
            passes: As in `video`; "layer" is the edit alone, with alpha.
            **options: Those of `ClipOptions`.

        Yields:
            A `Frame` for each frame in order, exactly the footage outside the edit.
        """
        inputs = Inputs(Footage(frames, options, self.retouch), options)
        params = new(_abi.VideoParams, relight=None if relight == 1 else relight,
                     keeps_luma=bool(keep_luma), passes=_pass_bits(passes))
        if holdout is not None:
            inputs.set_masks(holdout, Check("retouch", params), "holdout")
        return render_chain(self, "retouch", inputs, params, options,
                            [inputs.open_keys(keys, "keys")])

    def roto(self, frames: Pictures, keys: Mapping[int, Picture], *, cutout: bool = False,
             refine: bool = False, strokes: Mapping[int, Picture] | None = None, grow: int = 0,
             feather: float = 0.0, tight: bool = False,
             **options: Unpack[ClipOptions]) -> Frames:
        """Makes a matte for every frame from a few drawn ones.

        Args:
            frames: As in `video`.
            keys: By number: the subject as True or white, or up to 8 objects in flat colours.
            cutout: Gives the frames instead, with the matte as their alpha.
            refine: Snaps roughly drawn keys to the subject's edges.
            strokes: By number: corrections on a clear layer. White adds, and black takes away.
            grow: Moves the outline out by this many pixels, or in if negative.
            feather: Fades the outline over this many pixels.
            tight: Leaves out doubtful parts, such as shadows.
            **options: Those of `ClipOptions`.

        Yields:
            A `Frame` for each frame in order, with its `doubt`. A white subject's matte is
            (height, width), of the keys' type.
        """
        inputs = Inputs(Footage(frames, options, self.roto), options)
        inputs.keys = inputs.open_keys(keys, "keys", has_light=False)
        inputs.set_strokes({} if strokes is None else strokes)
        check = inputs.keys.check("roto", new(_abi.VideoParams, cuts_out=bool(cutout),
                                              key_fit=_fit(refine), matte_grow=grow,
                                              feather=feather, is_tight=bool(tight)))
        return Render(self, check.method, inputs, check.params, options).frames()

    def remove(self, frames: Pictures, masks: Picture | Pictures | None = None, *,
               keys: Mapping[int, Picture] | None = None,
               plates: Mapping[int, Picture] | None = None, grow: int | None = None,
               passes: Iterable[Pass] = (), **options: Unpack[ClipOptions]) -> Frames:
        """Fills what the masks mark with the background, from wherever in the shot that shows.

        Args:
            frames: As in `video`.
            masks: One for each frame or one for all, True or white where the object is.
            keys: In place of `masks`: some drawn by number, which are traced as by `roto`.
            plates: By number: frames with the object painted out.
            grow: Widens the masks by this many pixels: 0, or 1% of the frame for traced ones.
            passes: With "matte", each result's `passes` has its mask, as it was traced.
            **options: Those of `ClipOptions`.

        Yields:
            A `Frame` for each frame in order, exactly the footage outside the mask. A shot's
            first comes once all of the shot has been read.
        """
        if (masks is None) == (keys is None):
            raise ArgumentError("give either masks, one for each frame, or keys: a few drawn ones")
        footage = Footage(frames, options, self.remove)
        inputs = Inputs(footage, options)
        if keys is not None and grow is None:
            grow = _abi.library().fsy_traced_grow(footage.shape[1], footage.shape[0])
        params = new(_abi.VideoParams, grow=grow, passes=_pass_bits(passes))
        if masks is not None:
            inputs.set_masks(masks, Check("remove", params))
        return render_chain(
            self, "remove", inputs, params, options,
            [Keys({} if plates is None else plates, "plates", footage, inputs.light)],
            None if keys is None else inputs.open_keys(keys, "keys", has_light=False))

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
        inputs.pictures["styled"] = inputs.open_resizable("styled", styled)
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
