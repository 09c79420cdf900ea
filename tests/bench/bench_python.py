"""What the Python package costs over the C calls that it makes.

The clock runs for C only while the library has control, so callbacks count as Python. Both shares
come from one run, which leaves no noise between them. Each row is the median of its runs.
"""

import functools
import os
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "src/bindings/python"))
os.environ.setdefault("FRAGSYNTH_LIBRARY", f"{os.environ.get('BUILD', 'build')}/libfragsynth.so")

import fragsynth  # noqa: E402
from fragsynth import _abi, _calls  # noqa: E402

RUNS = 3
FRAME_COUNT = 8
FRAME_SIZE = (960, 540)


class Clock:
    """Adds the time in the library's functions, and takes off that in their callbacks."""

    def __init__(self) -> None:
        self.in_library = 0.0
        library, guard = _abi.library(), _calls.Call.guard
        for name in _abi.FUNCTIONS:
            setattr(library, f"fsy_{name}", self.timed(getattr(library, f"fsy_{name}"), 1))
        setattr(_calls.Call, "guard", lambda call, work: self.timed(guard(call, work), -1))

    def timed(self, function: Callable[..., Any], sign: int) -> Callable[..., Any]:
        def run(*arguments: Any) -> Any:
            start = time.perf_counter()
            result = function(*arguments)
            self.in_library += sign * (time.perf_counter() - start)
            return result
        return run

    def split(self, work: Callable[[], object]) -> tuple[float, float]:
        self.in_library, start = 0.0, time.perf_counter()
        work()
        return self.in_library, time.perf_counter() - start - self.in_library


def load(name: str, size: tuple[int, int] | None = None) -> Any:
    with Image.open(ROOT / "data" / name) as picture:
        return np.asarray(picture.resize(size or picture.size))


def drain(command: Callable[..., Iterable[object]], give: Callable[..., Any], frames: list[Any],
          *others: Any) -> None:
    for _ in command(give(frames), *others):
        pass


def main() -> None:
    style, source, target = (load(f"still_life/{name}.png")
                             for name in ("style", "source_light", "target_light"))
    frames, masks = ([load(f"balloon/{name % number}", FRAME_SIZE)
                      for number in range(12, 12 + FRAME_COUNT)]
                     for name in ("frames/%03d.jpg", "masks/%03d.png"))
    keys = {0: load("balloon/keys/012.png", FRAME_SIZE)}
    clock = Clock()
    with fragsynth.Session() as gpu:
        rows: dict[str, Callable[[], object]] = {
            "synthesize, data/still_life": lambda: gpu.synthesize(style, [(source, target, 4.0)]),
            "flow": lambda: gpu.flow(frames[0], frames[1]),
            "video, from a list": functools.partial(drain, gpu.video, list, frames, keys),
            "video, from an iterator": functools.partial(drain, gpu.video, iter, frames, keys),
            "remove, from a list": functools.partial(drain, gpu.remove, list, frames, masks),
        }
        print(f"Python on {gpu.device.renderer}; clips have {FRAME_COUNT} frames of 960x540")
        print(f"{'':<30}{'C ms':>10}{'Python ms':>12}{'over C':>10}")
        for name, work in rows.items():
            in_c, in_python = np.median([clock.split(work) for _ in range(RUNS)], axis=0)
            print(f"{name:<30}{1000 * in_c:>10.1f}{1000 * in_python:>12.2f}"
                  f"{in_python / in_c:>10.2%}", flush=True)


if __name__ == "__main__":
    main()
