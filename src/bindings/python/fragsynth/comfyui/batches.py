"""ComfyUI's tensors and text fields, as the package's arguments and back.

An IMAGE is (batch, height, width, channels) and a MASK (batch, height, width), from 0 to 1.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, Literal

import torch

from ..errors import ArgumentError
from ..results import Frame

Tensor = Any  # so that checking these types does not mean checking torch's

# Load Image gives an empty mask of this size for a picture without alpha.
PLACEHOLDER_SIZE = (64, 64)


def _shapes(name: str, tensor: Tensor, frames: Tensor) -> str:
    return f"{name} has the shape {tuple(tensor.shape)}, and frames {tuple(frames.shape)}"


def images(tensor: Tensor, name: str) -> Tensor:
    batch = tensor[None] if tensor.ndim == 3 else tensor
    if batch.ndim != 4 or batch.shape[3] > 4 or len(batch) == 0:
        raise ArgumentError(f"{name} has the shape {tuple(tensor.shape)}; an IMAGE is "
                            "(batch, height, width, channels)")
    return batch


def is_placeholder(mask: Tensor) -> bool:
    return tuple(mask.shape[-2:]) == PLACEHOLDER_SIZE and not mask.any()


def masks(tensor: Tensor, name: str, frames: Tensor) -> Tensor:
    """Takes no batch axis, and a channel axis first or last."""
    batch = tensor[None] if tensor.ndim == 2 else tensor
    if batch.ndim == 4:
        batch = batch.squeeze(3 if batch.shape[3] == 1 else 1)
    if batch.ndim != 3:
        raise ArgumentError(f"{_shapes(name, tensor, frames)}; a MASK is (batch, height, width)")
    if is_placeholder(batch) and tuple(frames.shape[1:3]) != PLACEHOLDER_SIZE:
        raise ArgumentError(f"{_shapes(name, tensor, frames)}; that is Load Image's empty mask for "
                            "a picture without alpha. Draw one, or use Load Image (as Mask)")
    return batch if batch.is_floating_point() else batch.float()


def masks_for_all(tensor: Tensor, name: str, frames: Tensor) -> Tensor:
    batch = masks(tensor, name, frames)
    if len(batch) not in (1, len(frames)):
        raise ArgumentError(f"{_shapes(name, tensor, frames)}; give one mask, or one a frame")
    return batch


def numbers(text: str, name: str, frames: Tensor) -> list[int]:
    """Those below 0 count from the end."""
    words = [word for word in re.split(r"[\s,;\[\]()]+", text) if word]
    for word in words:
        if not re.fullmatch(r"-?[0-9]{1,10}", word):
            raise ArgumentError(f"{name} has {word!r}; give frame numbers, as in 0, 24, -1")
        if not -len(frames) <= int(word) < len(frames):
            raise ArgumentError(f"{name} has {word}, but the frames are 0 to {len(frames) - 1}")
    return [int(word) % len(frames) for word in words]


def with_alpha(pictures: Tensor, name: str, given: Tensor, masks_name: str,
               frames: Tensor) -> Tensor:
    """An IMAGE rarely has alpha, so that comes as a MASK."""
    if given is None or is_placeholder(given):
        return pictures
    alpha = masks(given, masks_name, frames)
    if len(alpha) not in (1, len(pictures)) or alpha.shape[1:] != pictures.shape[1:3]:
        raise ArgumentError(f"{masks_name} has the shape {tuple(given.shape)}, and {name} "
                            f"{tuple(pictures.shape)}; give one of their size, or one a key")
    return torch.cat([pictures[..., :3], alpha.to(pictures).expand(pictures.shape[:3])[..., None]],
                     3)


def optional_masks(given: Tensor, name: str, frames: Tensor) -> Tensor:
    return None if given is None or is_placeholder(given) else masks_for_all(given, name, frames)


def keyed(batch: Tensor, name: str, key_frames: str, frames: Tensor,
          field: str = "key_frames") -> dict[int, Tensor]:
    """A batch that is as long as the frames gives the pictures at those numbers."""
    chosen = numbers(key_frames, field, frames)
    if len(set(chosen)) < len(chosen):
        raise ArgumentError(f"{field} names a frame twice: {chosen}")
    if len(batch) == len(chosen):
        return dict(zip(chosen, batch))
    if len(batch) == len(frames) and chosen:
        return {number: batch[number] for number in chosen}
    raise ArgumentError(f"{_shapes(name, batch, frames)}, but {field} names {len(chosen)}; "
                        "give a frame's number for each picture")


def cuts(text: str, frames: Tensor) -> Literal["auto"] | list[int]:
    word = text.strip().lower()
    return "auto" if word == "auto" else [] if word == "none" else numbers(text, "cuts", frames)


def stacked(results: Iterable[Frame], count: int, like: Iterable[Tensor]) -> Tensor:
    """Filled as they come, so that the batch is never held twice.

    Blending can overshoot, so it is clamped to 0..1, or as far beyond as `like` goes.
    """
    ends = [0.0, 1.0, *(float(end) for picture in like for end in (picture.min(), picture.max()))]
    batch = None
    for number, image in results:
        if batch is None:
            batch = torch.empty((count, *image.shape), dtype=torch.float32, device="cpu")
        batch[number] = torch.from_numpy(image).clamp_(min(ends), max(ends))
    return batch
