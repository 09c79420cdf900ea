"""A case folder as the arrays of an ebsynthRun call, and the scores of what that call returns."""

import argparse
import ctypes
import shlex
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[Any]

DEFAULT_EFFORT = (6, 4, 5)
PLAIN_VOTE = 1


class Case(NamedTuple):
    style: Array
    source: Array
    target: Array
    weights: Array  # the style's channels first
    patch_size: int
    uniformity: float


class Result(NamedTuple):
    image: Array
    field: Array
    seconds: float


def words_of(folder: Path) -> list[str]:
    return shlex.split((folder / "args").read_text(encoding="utf-8-sig"))


def read_group(folder: Path, names: list[str]) -> list[Array]:
    """The pictures of a style or a guide, cut to the channels that any of them needs."""
    pictures = [np.array(Image.open(folder / name).convert("RGBA")) for name in names]
    is_grey = all(np.ptp(picture[..., :3], axis=2).max() == 0 for picture in pictures)
    is_opaque = all(picture[..., 3].min() == 255 for picture in pictures)
    kept = [True, not is_grey, not is_grey, not is_opaque]
    return [picture[..., kept] for picture in pictures]


def read_case(folder: Path) -> Case:
    words = words_of(folder)
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("-patchsize", type=int, default=5)
    parser.add_argument("-uniformity", type=float, default=3500)
    numbers, rest = parser.parse_known_args(words)
    groups: list[list[Array]] = []
    weights: list[float] = []
    while rest:
        flag, count = rest[0], 2 if rest[0] == "-guide" else 1
        values, rest = rest[1:1 + count], rest[1 + count:]
        if flag == "-weight":
            weights[-1] = float(values[0])
        elif flag in ("-style", "-guide"):
            groups.append(read_group(folder, values))
            weights.append(1.0 if flag == "-style" else 1.0 / words.count("-guide"))
        else:
            raise SystemExit(f"{folder / 'args'}: the benchmark does not take {flag}")
    order = sorted(range(len(groups)), key=lambda index: len(groups[index]))
    style, *guides = (groups[index] for index in order)
    source, target = (np.dstack(side) for side in zip(*guides))
    spread = [np.full(groups[i][0].shape[2], weights[i] / groups[i][0].shape[2]) for i in order]
    arrays = (np.ascontiguousarray(array) for array in (style[0], source, target))
    return Case(next(arrays), next(arrays), next(arrays), np.hstack(spread).astype(np.float32),
                numbers.patchsize, numbers.uniformity)


def with_target(case: Case, shrink: int, gain: float = 1.0, lift: float = 0.0) -> Case:
    """The case with a smaller target, and perhaps with its tones moved."""
    planes = [np.array(Image.fromarray(plane).reduce(shrink))
              for plane in np.moveaxis(case.target, 2, 0)]
    target = np.clip(np.dstack(planes) * gain + lift, 0, 255).astype(np.uint8)
    return case._replace(target=np.ascontiguousarray(target))


def call(library: ctypes.CDLL, case: Case) -> Result:
    height, width, guide_channels = case.target.shape
    source_height, source_width, channels = case.style.shape
    shortest_side = min(height, width, source_height, source_width)
    levels = max((shortest_side // (2 * case.patch_size + 1)).bit_length(), 1)
    image = np.ones((height, width, channels), np.uint8)
    field = np.full((height, width, 2), -1, np.int32)
    arguments = [0, channels, guide_channels, source_width, source_height, case.style, case.source,
                 width, height, case.target, None, case.weights, case.weights[channels:],
                 ctypes.c_float(case.uniformity), case.patch_size, PLAIN_VOTE, levels,
                 *(np.full(levels, value, np.int32) for value in DEFAULT_EFFORT), 0, field, image]
    passed = [a.ctypes.data_as(ctypes.c_void_p) if isinstance(a, np.ndarray) else a
              for a in arguments]
    start = time.perf_counter()
    library.ebsynthRun(*passed)
    seconds = time.perf_counter() - start
    if field.min() < 0:
        raise SystemExit("the library gave no result")
    return Result(image, field, seconds)


def patch_error(case: Case, result: Result) -> float:
    radius = case.patch_size // 2
    source = np.dstack([case.style, case.source])
    target = np.pad(np.dstack([result.image, case.target]), [(radius,), (radius,), (0,)], "edge")
    left, top = np.moveaxis(result.field - radius, 2, 0)
    height, width = left.shape
    total = 0.0
    for y, x in np.ndindex(case.patch_size, case.patch_size):
        gap = source[top + y, left + x].astype(np.float32) - target[y:y + height, x:x + width]
        total += float((np.square(gap) @ case.weights).mean(dtype=np.float64))
    return total


def crowding(case: Case, field: Array) -> float:
    """The mean use of the matched patches: 1 where the source is used evenly."""
    counts = np.zeros(case.style.shape[:2])
    np.add.at(counts, (field[..., 1], field[..., 0]), 1)
    box = np.full(case.patch_size, 1 / case.patch_size)
    use = counts
    for axis in (0, 0, 1, 1):
        use = np.apply_along_axis(np.convolve, axis, use, box, "same")
    return float((use * counts).sum() * counts.size / counts.sum() ** 2)


def energy(case: Case, result: Result) -> float:
    return patch_error(case, result) + 0.5 * case.uniformity * crowding(case, result.field)


def detail(image: Array) -> float:
    values = image.astype(np.float32)
    across, down = values[:, 1:] - values[:, :-1], values[1:] - values[:-1]
    return float(np.abs(across).mean() + np.abs(down).mean()) / 2
