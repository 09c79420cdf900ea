"""Scores whether `video` looks painted, against a simulated artist's own later frames.

The artist paints the first frame of walker.py's shot as a key, in each medium of painters.py. In
the other rows:

  loose    the key strays from the footage by up to 5 pixels, as a freehand drawing does
  wall     the subject is before a plain, still wall, where the key has a set of coloured tiles
  2-keys   the last frame is a key too
  masks    the program is given the true masks

The columns:

  tone     PSNR in dB of the blurred pictures: whether the colours are right and in their places
  strokes  how parallel neighbouring gradients are, over the artist's; crumbled strokes lower it
  detail   mean gradient over the artist's; blur lowers it. This and strokes should be 1
  flat     how much of what the artist filled with one colour has no stain or grain, from 0 to 1
  outline  how much of the subject's true outline has ink on it, from 0 to 1
  ghost    ink, faded too, where the artist has none near, over all the artist's ink; it should be 0
  set      PSNR in dB of the tiles that the subject hides neither in a key nor in the frame
  flicker  as in bench_video.py, so lower is better. A plain wall has no motion to measure it along
  seconds  of the whole run

With RELEASED, the build folder of an earlier release, that is scored too. No score replaces
looking: --keep leaves each row's keys and results, and a sheet.png with the artist's frames on top
and each program's below.
"""

import argparse
import os
import tempfile
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

import walker
from bench_tracking import GRAIN, builds
from bench_video import flicker, load, numbered, time_video
from look_scores import SCORES, Sample
from painters import PAINTERS, Picture, distance_from, laid_over, to_bytes, unit_of, wobbled

COLUMNS = (*SCORES, "flicker", "seconds")
SCORED_FRAMES = 4
SLACK, LOOSENESS, TILE = 3, 5, 36  # pixels
BRUSHED, INKED = "tone strokes detail", "tone flat outline ghost"


class Task(NamedTuple):
    painter: str
    scores: str
    looseness: int = 0
    has_wall: bool = False
    has_last_key: bool = False
    has_masks: bool = False


class Shot(NamedTuple):
    folder: Path
    frames: list[Picture]
    masks: list[Picture]


TASKS = {
    "oil": Task("oil", BRUSHED),
    "hatching": Task("hatching", BRUSHED),
    "watercolour": Task("watercolour", BRUSHED),
    "cel": Task("cel", INKED),
    "heavy-line": Task("heavy_line", INKED),
    "loose": Task("cel", "outline ghost", looseness=LOOSENESS),
    "wall": Task("cel", "set outline ghost", has_wall=True),
    "oil-2-keys": Task("oil", BRUSHED, has_last_key=True),
    "cel-2-keys": Task("cel", INKED, has_last_key=True),
    "wall-2-keys": Task("cel", "set outline ghost", has_wall=True, has_last_key=True),
    "cel-masks": Task("cel", INKED, has_masks=True),
}


def save(folder: Path, pictures: dict[int, Picture]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for number, picture in pictures.items():
        cv2.imwrite(str(folder / f"{number:03}.png"), picture)


def film(folder: Path, scenes: list[Picture], masks: list[Picture]) -> Shot:
    """Adds a camera's grain, and saves the shot."""
    chance = np.random.default_rng(2)
    frames = [to_bytes(chance.normal(scene, GRAIN)) for scene in scenes]
    save(folder / "frames", dict(enumerate(frames)))
    save(folder / "masks", dict(enumerate(masks)))
    return Shot(folder, frames, masks)


def on_plain_wall(scene: Picture, mask: Picture) -> Picture:
    shade = np.linspace(1, 0.85, len(scene))[:, None, None]
    return laid_over(shade * np.array([178, 186, 190]), scene, mask / 255)


def tiles(like: Picture) -> Picture:
    """Straight joints show any bend, and random colours any slip by a whole tile."""
    y, x = np.indices(like.shape[:2])
    glazes = np.random.default_rng(6).integers((140, 130, 90), (220, 200, 170), (*y.shape, 3))
    is_joint = (x % TILE < 3) | (y % TILE < 3)
    return laid_over(glazes[y // TILE, x // TILE], (235, 240, 240), is_joint)


def painting(task: Task, shot: Shot, number: int) -> Picture:
    mask = shot.masks[number]
    picture = PAINTERS[task.painter](shot.frames[number], mask, number)
    if task.has_wall:
        subject_and_line = 2 * unit_of(mask) + 0.5 - distance_from(mask > 127)
        picture = to_bytes(laid_over(tiles(mask), picture, subject_and_line))
    return picture


def bench(name: str, shot: Shot, flags: list[str], folder: Path) -> None:
    task, last = TASKS[name], len(shot.frames) - 1
    keys = {n: wobbled(painting(task, shot, n), task.looseness, 40, np.random.default_rng(n))
            for n in ([0, last] if task.has_last_key else [0])}
    save(folder / "keys", keys)
    spread = np.linspace(0, last, SCORED_FRAMES + len(keys)).round().astype(int).tolist()
    truths = {n: painting(task, shot, n) for n in spread if n not in keys}
    words = ["-frames", str(shot.folder / "frames"), "-keys", str(folder / "keys"), "-cuts", "none",
             *(["-masks", str(shot.folder / "masks")] if task.has_masks else []), *flags]
    sheet = [np.hstack(list(truths.values()))]
    for program, build in builds().items():
        seconds = time_video(Path(build), words, folder / program)
        results = numbered(folder / program)
        samples = [Sample(load(results[n]), truth, shot.masks[n],
                          np.max([shot.masks[other] for other in (n, *keys)], axis=0) > 127,
                          SLACK + task.looseness) for n, truth in truths.items()]
        scores = {score: float(np.mean([SCORES[score](sample) for sample in samples]))
                  for score in task.scores.split()}
        scores["seconds"] = seconds
        if not task.has_wall:
            scores["flicker"] = flicker(numbered(shot.folder / "frames"), results)
        print_row(name, program, [f"{scores[column]:.{3 if column == 'ghost' else 2}f}"
                                  if column in scores else "" for column in COLUMNS])
        sheet.append(np.hstack([sample.result for sample in samples]))
    cv2.imwrite(str(folder / "sheet.png"), np.vstack(sheet))


def print_row(task: str, program: str, cells: list[str]) -> None:
    print(f"| {task:11} | {program:9} |" + "".join(f" {cell:>7} |" for cell in cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=TASKS, default=list(TASKS), metavar="ROW",
                        help=", ".join(TASKS))
    parser.add_argument("--shot", type=Path, help="another shot: a folder with frames/ and masks/")
    parser.add_argument("--flags", type=str.split, default=[], help="as in --flags='-preset best'")
    parser.add_argument("--keep", type=Path, default=os.environ.get("KEEP") or None,
                        help="a folder for the pictures; also taken from KEEP")
    args = parser.parse_args()
    if args.shot:
        scenes, masks = ([load(path) for path in numbered(args.shot / part).values()]
                         for part in ("frames", "masks"))
        if len(scenes) != len(masks) or len(scenes) < 3:
            parser.error(f"{args.shot} needs three frames or more, and a mask for each")
        masks = [mask[..., 0] for mask in masks]
    else:
        scenes, masks = walker.draw()

    print_row("Task", "Program", list(COLUMNS))
    print_row("-" * 11, "-" * 9, ["------:"] * len(COLUMNS))
    with tempfile.TemporaryDirectory() as scratch:
        work = args.keep or Path(scratch)
        shot = film(work / "footage", scenes, masks)
        wall = film(work / "wall-footage", list(map(on_plain_wall, scenes, masks)), masks)
        for name in args.only:
            bench(name, wall if TASKS[name].has_wall else shot, args.flags, work / name)


if __name__ == "__main__":
    main()
