"""Times remove and deflicker on the sample shot at 960x540, and scores them against the truth.

The columns are those of bench_video.py. For remove, the truth is the footage, in which a mask hides
a pole, a passer-by or a logo; detail and psnr are of the masked area. For deflicker it is a
recolouring, and each styled frame has an exposure and blotches of its own.
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from bench_video import (SAMPLE_FRAMES, Cost, Numbered, Picture, draw_sample, flicker, load,
                         measure, numbered, print_row, recoloured)
from cases import detail

# A box's left, top, width and height, as shares of the frame, at a time from 0 to 1.
BOXES: dict[str, Callable[[float], tuple[float, float, float, float]]] = {
    "a pole": lambda time: (0.9 - 0.8 * time, 0, 0.015, 1),
    "a passer-by": lambda time: (0.1 + 0.6 * time, 0.55, 0.12, 0.4),
    "a logo": lambda time: (0.8, 0.8, 0.14, 0.12),
}


def save(folder: Path, pictures: list[Picture]) -> str:
    folder.mkdir(exist_ok=True)
    for number, picture in enumerate(pictures):
        cv2.imwrite(str(folder / f"{number:03}.png"), picture)
    return str(folder)


def run(words: list[str], work: Path) -> tuple[Cost, Numbered]:
    words = [*words, "-quiet", "-output", str(work / "output")]
    return measure(words), numbered(work / "output")


def compare(results: list[Picture], truths: list[Picture]) -> dict[str, float]:
    return {"psnr": float(np.mean([cv2.PSNR(*pair) for pair in zip(results, truths)])),
            "detail": sum(map(detail, results)) / sum(map(detail, truths))}


def bench_remove(frames: Numbered, name: str, work: Path) -> None:
    truths = [load(path) for path in frames.values()]
    masks, boxes = [np.zeros_like(truth) for truth in truths], []
    for number, mask in enumerate(masks):
        shares = BOXES[name](number / (len(masks) - 1))
        x, y, width, height = (np.tile(mask.shape[1::-1], 2) * shares).astype(int)
        boxes.append(np.s_[y:y + height, x:x + width])
        mask[boxes[-1]] = 255
    hidden = [truth | mask for truth, mask in zip(truths, masks)]
    cost, results = run(["remove", "-frames", save(work / "hidden", hidden),
                         "-masks", save(work / "masks", masks)], work)
    print_row(f"remove {name}", len(results), cost,
              **compare([load(path)[box] for path, box in zip(results.values(), boxes)],
                        [truth[box] for truth, box in zip(truths, boxes)]))


def flickering(picture: Picture, seed: int) -> Picture:
    random = np.random.default_rng(seed)
    blotches = cv2.resize(random.normal(0, 7, (18, 32, 3)), picture.shape[1::-1],
                          interpolation=cv2.INTER_CUBIC)
    return np.asarray(np.clip(picture * random.normal(1, 0.06, 3) + blotches, 0, 255), np.uint8)


def bench_deflicker(frames: Numbered, work: Path) -> None:
    truths = [recoloured(path) for path in frames.values()]
    styled = save(work / "styled", [flickering(truth, seed) for seed, truth in enumerate(truths)])
    cost, results = run(["deflicker", "-frames", str(frames[0].parent), "-styled", styled], work)
    print_row(f"deflicker, from flicker {flicker(frames, numbered(Path(styled))):.2f}",
              len(results), cost, flicker=flicker(frames, results),
              **compare([load(path) for path in results.values()], truths))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, nargs=2, default=[960, 540], metavar=("W", "H"))
    width, height = parser.parse_args().size
    frames = numbered(draw_sample((width, height), SAMPLE_FRAMES) / "frames")
    columns = ("seconds", "frames/s", "peak MB", "flicker", "detail", "psnr")
    print(f"{'':<34}{'frames':>7}" + "".join(f"{column:>10}" for column in columns))
    with tempfile.TemporaryDirectory() as work:
        for name in BOXES:
            bench_remove(frames, name, Path(work))
        bench_deflicker(frames, Path(work))


if __name__ == "__main__":
    main()
