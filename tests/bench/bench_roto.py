"""Times roto on the sample shot at 960x540, and scores it against the true mattes.

  overlap  mean intersection over union, of the pixels that are more than half covered
  worst    the same in the worst frame
  edge     mean error in grey levels, within three pixels of the true outline
"""

import argparse
import tempfile
from pathlib import Path

import cv2
import numpy as np

from bench_video import SAMPLE_FRAMES, Picture, draw_sample, load, measure, numbered

WALL_COLOUR = (90, 100, 120)


def hide(frame: Picture, matte: Picture, time: float) -> None:
    """A wall that is wider than the balloon sweeps across it."""
    width = frame.shape[1]
    left = round(width * (1.4 * time - 0.35))
    columns = slice(max(left, 0), max(left + width * 7 // 20, 0))
    frame[:, columns], matte[:, columns] = WALL_COLOUR, 0


def overlap(found: Picture, truth: Picture) -> float:
    either = np.count_nonzero((found > 127) | (truth > 127))
    return np.count_nonzero((found > 127) & (truth > 127)) / either if either else 1


def edge_errors(found: Picture, truth: Picture) -> Picture:
    outline = cv2.morphologyEx(truth, cv2.MORPH_GRADIENT, np.ones((7, 7))) > 0
    return np.asarray(cv2.absdiff(found, truth)[outline])


def bench(name: str, shot: Path, keys: list[int], has_wall: bool, work: Path) -> None:
    frames, truths = ([load(path) for path in numbered(shot / folder).values()]
                      for folder in ("frames", "masks"))
    for number, (frame, truth) in enumerate(zip(frames, truths)):
        if has_wall:
            hide(frame, truth, number / (len(frames) - 1))
        cv2.imwrite(str(work / f"frame{number}.png"), frame)
        if number in keys:
            cv2.imwrite(str(work / f"key{number}.png"), truth)
    cost = measure(["roto", "-quiet", "-frames", f"{work}/frame%d.png", "-cuts", "none",
                    "-keys", f"{work}/key%d.png", "-output", f"{work}/output"])
    pairs = [(load(path), truths[number]) for number, path in numbered(work / "output").items()
             if number not in keys]
    overlaps = [overlap(*pair) for pair in pairs]
    edge = np.concatenate([edge_errors(*pair) for pair in pairs]).mean()
    print(f"{name:<28}{cost.seconds / len(frames):>10.3f}{cost.megabytes:>10.0f}"
          f"{np.mean(overlaps):>10.3f}{min(overlaps):>10.3f}{edge:>10.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--size", type=int, nargs=2, default=[960, 540], metavar=("W", "H"))
    width, height = parser.parse_args().size
    shot = draw_sample((width, height), SAMPLE_FRAMES)
    columns = ("s a frame", "peak MB", "overlap", "worst", "edge")
    print(f"{'roto':<28}" + "".join(f"{column:>10}" for column in columns))
    for name, keys, has_wall in (("one key", [0], False),
                                 ("a key at each end", [0, SAMPLE_FRAMES - 1], False),
                                 ("one key, hidden by a wall", [0], True)):
        with tempfile.TemporaryDirectory() as work:
            bench(name, shot, keys, has_wall, Path(work))


if __name__ == "__main__":
    main()
