"""Every pair of options of every call on a clip works. The options come from the signatures."""

import inspect
import itertools
import random
from collections.abc import Iterator
from typing import Any

import numpy as np
import pytest

import fragsynth
from fragsynth._clips.commands import Clips
from scenes import HEIGHT, WIDTH, assert_same, box, crossed

COUNT = 6
FRAMES = crossed(COUNT)
MASKS = [box(number) for number in range(COUNT)]
# The keys differ in size and in colour, so that the options for both have work to do.
PAINTED = {1: (255 - FRAMES[1]).repeat(2, 0).repeat(2, 1), 4: (255 - FRAMES[4]) // 2}
EDITS = {number: np.dstack([255 - FRAMES[number], 255 * (MASKS[number] > 0).astype(np.uint8)])
         for number in (1, 4)}
DRAWN = {number: MASKS[number] for number in (1, 4)}
STROKES = {2: np.dstack([MASKS[3], MASKS[3]]).astype(np.uint8)}
FLOW = np.full((COUNT - 1, HEIGHT, WIDTH, 2), (-1, 0), np.float32)

JOBS = [("video", {"keys": PAINTED}), ("video", {"keys": PAINTED, "subject": DRAWN}),
        ("video", {"keys": PAINTED, "layers": [EDITS]}),
        ("retouch", {"keys": EDITS}), ("roto", {"keys": DRAWN}),
        ("remove", {"masks": MASKS}), ("remove", {"keys": DRAWN}), ("pick_keys", {}),
        ("deflicker", {"styled": [255 - frame for frame in FRAMES]})]

# Two ways to give the frames count as options too.
SAMPLES = {
    "as_iterator": True, "as_floats": True, "masks": MASKS, "guides": [(FRAMES, 2.0)],
    "flow": FLOW, "backflow": -FLOW, "weights": {"edge": 3}, "uniformity": 100, "patch_size": 3,
    "relight": 0.5, "keep_luma": True, "match_colours": True, "size": "key", "camera": "locked",
    "passes": ["error", "trust", "stmap"], "cutout": True, "plates": {2: FRAMES[2]}, "grow": 3,
    "window": 3, "strength": 0.5, "count": 2, "preset": "fast", "seed": 3, "cuts": [3],
    "cut_threshold": 0.6, "only": range(2, 5), "linear": True, "premultiplied": True,
    "motion_cache": {}, "scratch": ".", "progress": lambda share: None,
    "background": FRAMES[::-1], "fixes": {2: EDITS[1]}, "hold": 2, "unkeyed": "pass",
    "refine": True, "strokes": STROKES, "feather": 2.5, "tight": True,
    "holdout": MASKS[::-1]}

# These change nothing in the frames that are given.
NEUTRAL = {"as_iterator", "passes", "only", "motion_cache", "scratch", "progress"}


def options_of(call: str, given: dict[str, Any]) -> list[str]:
    named = inspect.signature(getattr(Clips, call)).parameters
    inputs = {"self", "frames", "keys", "styled", "options", "subject", "layers"}
    if call == "remove" or len(given) > 1:
        inputs.add("masks")
    return ["as_iterator", "as_floats", *(name for name in named if name not in inputs),
            *fragsynth.ClipOptions.__annotations__]


def covering_array(names: list[str], seed: int) -> Iterator[set[str]]:
    """Sets of options, in which each two are found together, and each without the other."""
    def cases(row: set[str]) -> set[tuple[str, str, bool]]:
        return {(a, b, b in row) for a, b in itertools.permutations(names, 2) if a in row}
    draw = random.Random(seed)
    left = {(*pair, has) for pair in itertools.permutations(names, 2) for has in (False, True)}
    while left:
        rows = [{name for name in names if draw.random() < 0.6} for _ in range(100)]
        best = max(rows, key=lambda row: len(cases(row) & left))
        left -= cases(best)
        yield best


def run(gpu: fragsynth.Session, call: str, inputs: dict[str, Any], row: set[str]) -> Any:
    frames = FRAMES
    if "as_floats" in row:
        frames = [np.dstack([frame / 510, np.full((HEIGHT, WIDTH), 0.5)]) for frame in frames]
    options = {name: SAMPLES[name] for name in row if not name.startswith("as_")}
    if call == "remove" and "passes" in row:
        options["passes"] = ["matte"]
    results = getattr(gpu, call)(iter(frames) if "as_iterator" in row else frames, **inputs,
                                 **options)
    return results if call == "pick_keys" else dict(results)


@pytest.mark.parametrize("call, inputs", JOBS)
def test_every_pair_works(gpu: fragsynth.Session, folder: Any, call: str,
                          inputs: dict[str, Any]) -> None:
    for row in covering_array(options_of(call, inputs), seed=1):
        print(sorted(row))
        results = run(gpu, call, inputs, row)
        if call == "pick_keys":
            assert results == run(gpu, call, inputs, row - (NEUTRAL - {"only"}))
            continue
        plain = run(gpu, call, inputs, row - NEUTRAL)
        assert list(results) == list(SAMPLES["only"] if "only" in row else range(COUNT))
        for number, image in results.items():
            assert_same(image, plain[number])


def test_every_call_has_a_job() -> None:
    assert {name for name in vars(Clips) if not name.startswith("_")} == set(dict(JOBS))
