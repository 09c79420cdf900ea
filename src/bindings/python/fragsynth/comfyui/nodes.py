"""The nodes. Each opens a session for its own run, so that it keeps no memory on the device."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal

import comfy.model_management
import comfy.utils

from .. import ClipOptions, Frame, Session, _abi
from ..options import Preset, Unkeyed
from . import batches
from .batches import Tensor

PROGRESS_STEPS = 1000
SEEDS = 1 << 32  # ComfyUI's have 64 bits

Inputs = dict[str, dict[str, Any]]


def _field(kind: Any, tooltip: str, **settings: Any) -> tuple[Any, dict[str, Any]]:
    return kind, {"tooltip": tooltip, **settings}


def _share(tooltip: str, default: float) -> tuple[Any, dict[str, Any]]:
    return _field("FLOAT", tooltip, default=default, min=0.0, max=1.0, step=0.05)


_FRAMES = _field("IMAGE", "The footage")
_KEY_FRAMES = _field("STRING", "Each key's frame, counted from 0; -1 is the last. As in 0, 24, -1",
                     default="0")
_SEED = _field("INT", "Picks another of the equally good results", default=0, min=0,
               max=0xffffffffffffffff)
_KEEP_LUMA = _field("BOOLEAN", "Takes only the colours from the keys", default=False)
_REFINE = _field("BOOLEAN", "Snaps roughly drawn masks to the subject's edges", default=False)
_CUTS = _field("STRING", "auto, none, or the frames that start a new shot", default="auto")
_COMMON = {"preset": _field(list(_abi.ENUMS["PRESET"]), "Speed against quality", default="default"),
           "cuts": _CUTS}


def _options(frames: Tensor, cuts: str, preset: Preset = "default", seed: int = 0) -> ClipOptions:
    bar = comfy.utils.ProgressBar(PROGRESS_STEPS)

    def report(share: float) -> None:
        comfy.model_management.throw_exception_if_processing_interrupted()
        bar.update_absolute(round(share * PROGRESS_STEPS))
    return {"preset": preset, "cuts": batches.cuts(cuts, frames), "seed": seed % SEEDS,
            "progress": report}


def _frame_list(of: str) -> tuple[Any, dict[str, Any]]:
    return _field("STRING", f"The frame of each of {of}, as in key_frames", default="0")


def _clear_keys(name: str, pictures: Tensor, alpha: Tensor, numbers: str,
                frames: Tensor) -> dict[int, Tensor] | None:
    """Keys on a clear layer, from the three fields that start with that name."""
    if pictures is None:
        return None
    batch = batches.with_alpha(batches.images(pictures, f"{name}_keys"), f"{name}_keys", alpha,
                               f"{name}_masks", frames)
    return batches.keyed(batch, f"{name}_keys", numbers, frames, f"{name}_frames")


def _clear_key_fields(name: str, tooltip: str) -> dict[str, Any]:
    return {f"{name}_keys": _field("IMAGE", tooltip),
            f"{name}_masks": _field("MASK", f"One, or one a key: 1 where {name}_keys has paint"),
            f"{name}_frames": _frame_list(f"{name}_keys")}


class _Node:
    CATEGORY = "fragsynth"
    FUNCTION = "run"
    RETURN_TYPES: tuple[str, ...] = ("IMAGE",)
    RETURN_NAMES: tuple[str, ...] = ("frames",)


class Video(_Node):
    DESCRIPTION = "Paints every frame in the style of a few painted ones."

    @classmethod
    def INPUT_TYPES(cls) -> Inputs:
        return {"required": {
            "frames": _FRAMES, "keys": _field("IMAGE", "The painted frames"),
            "key_frames": _KEY_FRAMES, **_COMMON,
            "match_colours": _field("BOOLEAN", "Evens out the keys' colours", default=False),
            "keep_luma": _KEEP_LUMA,
            "relight": _share("How far the paint follows a change of light", 0.0), "seed": _SEED,
        }, "optional": {
            "masks": _field("MASK", "One, or one a frame: 1 on the subject"),
            "camera": _field(list(_abi.ENUMS["CAMERA"]), "With locked, the background never moves",
                             default="auto"),
            "subject": _field("MASK", "In place of masks: a few drawn ones, which are traced"),
            "subject_frames": _frame_list("the subject's masks"), "refine": _REFINE,
            **_clear_key_fields("layer", "The keys of a layer over the others"),
            **_clear_key_fields("fix", "Keys that correct only what they cover"),
            "key_masks": _field("MASK", "One, or one a key: 1 where keys has paint"),
            "background": _field("IMAGE", "One, or one a frame: what shows where no paint is"),
            "hold": _field("INT", "Shows each picture for this many frames", default=1, min=1,
                           max=_abi.MAX_HOLD),
            "unkeyed": _field(list(_abi.ENUMS["UNKEYED"]), "What becomes of a shot without a key",
                              default="refuse")}}

    def run(self, frames: Tensor, keys: Tensor, key_frames: str = "0", preset: Preset = "default",
            cuts: str = "auto", match_colours: bool = False, keep_luma: bool = False,
            relight: float = 0.0, seed: int = 0, masks: Tensor = None,
            camera: Literal["auto", "locked"] = "auto", subject: Tensor = None,
            subject_frames: str = "0", refine: bool = False, layer_keys: Tensor = None,
            layer_masks: Tensor = None, layer_frames: str = "0", fix_keys: Tensor = None,
            fix_masks: Tensor = None, fix_frames: str = "0", key_masks: Tensor = None,
            background: Tensor = None, hold: int = 1, unkeyed: Unkeyed = "refuse") -> tuple[Tensor]:
        frames = batches.images(frames, "frames")
        keys = batches.with_alpha(batches.images(keys, "keys"), "keys", key_masks, "key_masks",
                                  frames)
        painted = batches.keyed(keys, "keys", key_frames, frames)
        drawn = None if subject is None else batches.keyed(
            batches.masks(subject, "subject", frames), "subject", subject_frames, frames,
            "subject_frames")
        layer = _clear_keys("layer", layer_keys, layer_masks, layer_frames, frames)
        with Session() as gpu:
            results = gpu.video(
                frames, painted, masks=batches.optional_masks(masks, "masks", frames),
                subject=drawn, refine=refine, layers=[layer] if layer else [],
                fixes=_clear_keys("fix", fix_keys, fix_masks, fix_frames, frames),
                background=None if background is None else batches.images(background, "background"),
                hold=hold, unkeyed=unkeyed, match_colours=match_colours, keep_luma=keep_luma,
                relight=relight, camera=camera, **_options(frames, cuts, preset, seed))
            return (batches.stacked(results, len(frames), painted.values()),)


class Retouch(_Node):
    DESCRIPTION = "Lays only what the keys change over the footage."

    @classmethod
    def INPUT_TYPES(cls) -> Inputs:
        return {"required": {
            "frames": _FRAMES, "keys": _field("IMAGE", "The edited frames"),
            "key_frames": _KEY_FRAMES, **_COMMON, "keep_luma": _KEEP_LUMA,
            "relight": _share("How far the edit follows a change of light", 1.0),
        }, "optional": {"edit_masks": _field(
            "MASK", "One, or one a key: 1 on the edit. Keys from a model need it"),
            "holdout": _field("MASK", "One, or one a frame: 1 on what passes in front")}}

    def run(self, frames: Tensor, keys: Tensor, key_frames: str = "0", preset: Preset = "default",
            cuts: str = "auto", keep_luma: bool = False, relight: float = 1.0,
            edit_masks: Tensor = None, holdout: Tensor = None) -> tuple[Tensor]:
        frames, keys = batches.images(frames, "frames"), batches.images(keys, "keys")
        keys = batches.with_alpha(keys, "keys", edit_masks, "edit_masks", frames)
        edits = batches.keyed(keys, "keys", key_frames, frames)
        with Session() as gpu:
            results = gpu.retouch(frames, edits, keep_luma=keep_luma, relight=relight,
                                  holdout=batches.optional_masks(holdout, "holdout", frames),
                                  **_options(frames, cuts, preset))
            return (batches.stacked(results, len(frames), frames),)


class Roto(_Node):
    DESCRIPTION = "Makes a mask for every frame from a few drawn ones."
    RETURN_TYPES = ("MASK", "STRING")
    RETURN_NAMES = ("masks", "doubtful_frames")

    @classmethod
    def INPUT_TYPES(cls) -> Inputs:
        return {"required": {
            "frames": _FRAMES, "masks": _field("MASK", "The drawn masks: 1 on the subject"),
            "key_frames": _KEY_FRAMES, **_COMMON,
        }, "optional": {
            "refine": _REFINE,
            "grow": _field("INT", "Moves the outline out by this many pixels, or in", default=0,
                           min=-_abi.MAX_GROW, max=_abi.MAX_GROW),
            "feather": _field("FLOAT", "Fades the outline over this many pixels", default=0.0,
                              min=0.0, max=_abi.MAX_GROW),
            "tight": _field("BOOLEAN", "Leaves out doubtful parts, such as shadows", default=False),
            **_clear_key_fields("stroke", "Corrections: white adds, and black takes away")}}

    def run(self, frames: Tensor, masks: Tensor, key_frames: str = "0", preset: Preset = "default",
            cuts: str = "auto", refine: bool = False, grow: int = 0, feather: float = 0.0,
            tight: bool = False, stroke_keys: Tensor = None, stroke_masks: Tensor = None,
            stroke_frames: str = "0") -> tuple[Tensor, str]:
        frames = batches.images(frames, "frames")
        strokes = _clear_keys("stroke", stroke_keys, stroke_masks, stroke_frames, frames)
        drawn = batches.keyed(batches.masks(masks, "masks", frames), "masks", key_frames, frames)
        doubtful = []

        def noting_doubt(results: Iterator[Frame]) -> Iterator[Frame]:
            for frame in results:
                if frame.is_doubtful:
                    doubtful.append(str(frame.number))
                yield frame
        with Session() as gpu:
            results = gpu.roto(frames, drawn, refine=refine, strokes=strokes, grow=grow,
                               feather=feather, tight=tight, **_options(frames, cuts, preset))
            return batches.stacked(noting_doubt(results), len(frames), ()), ", ".join(doubtful)


class Remove(_Node):
    DESCRIPTION = "Fills what the masks mark with the background, from wherever that shows."

    @classmethod
    def INPUT_TYPES(cls) -> Inputs:
        return {"required": {
            "frames": _FRAMES, "masks": _field("MASK", "One, or one a frame: 1 on the object"),
            "grow": _field("INT", "Widens the masks by this many pixels", default=0, min=0,
                           max=_abi.MAX_GROW),
            **_COMMON, "seed": _SEED}}

    def run(self, frames: Tensor, masks: Tensor, grow: int = 0, preset: Preset = "default",
            cuts: str = "auto", seed: int = 0) -> tuple[Tensor]:
        frames = batches.images(frames, "frames")
        holes = batches.masks_for_all(masks, "masks", frames)
        with Session() as gpu:
            results = gpu.remove(frames, holes, grow=grow, **_options(frames, cuts, preset, seed))
            return (batches.stacked(results, len(frames), frames),)


class Deflicker(_Node):
    DESCRIPTION = "Steadies frames that were restyled one by one, along the original's motion."

    @classmethod
    def INPUT_TYPES(cls) -> Inputs:
        return {"required": {
            "frames": _field("IMAGE", "The original footage"),
            "styled": _field("IMAGE", "The same frames restyled"),
            "window": _field("INT", "About how many frames on each side count", default=24, min=1,
                             max=_abi.MAX_WINDOW),
            "strength": _share("0 changes nothing", 1.0), **_COMMON}}

    def run(self, frames: Tensor, styled: Tensor, window: int = 24, strength: float = 1.0,
            preset: Preset = "default", cuts: str = "auto") -> tuple[Tensor]:
        frames, styled = batches.images(frames, "frames"), batches.images(styled, "styled")
        with Session() as gpu:
            results = gpu.deflicker(frames, styled, window=window, strength=strength,
                                    **_options(frames, cuts, preset))
            return (batches.stacked(results, len(frames), styled),)


class PickKeys(_Node):
    DESCRIPTION = "Picks the frames that are best to paint."
    RETURN_TYPES = ("IMAGE", "STRING")
    RETURN_NAMES = ("keys", "key_frames")

    @classmethod
    def INPUT_TYPES(cls) -> Inputs:
        return {"required": {
            "frames": _FRAMES, "count": _field("INT", "Each shot gets one at least", default=1,
                                               min=1, max=_abi.MAX_PICKED), "cuts": _CUTS}}

    def run(self, frames: Tensor, count: int = 1, cuts: str = "auto") -> tuple[Tensor, str]:
        frames = batches.images(frames, "frames")
        with Session() as gpu:
            picked = gpu.pick_keys(frames, count, **_options(frames, cuts))
        return frames[picked], ", ".join(map(str, picked))


_TITLES = {Video: "Video", Retouch: "Retouch", Roto: "Roto", Remove: "Remove",
           Deflicker: "Deflicker", PickKeys: "Pick Keys"}

# Saved workflows hold these names, and those of the fields.
NODE_CLASS_MAPPINGS = {f"Fragsynth{node.__name__}": node for node in _TITLES}
NODE_DISPLAY_NAME_MAPPINGS = {name: f"fragsynth {_TITLES[node]}"
                              for name, node in NODE_CLASS_MAPPINGS.items()}
