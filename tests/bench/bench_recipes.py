"""Scores inpaint, texture and upscale on the photographs in data/, beside other tools.

It needs Debian's python3-opencv and gmic, and leaves the pictures in BUILD/bench/recipes.

  psnr    in dB, against the true picture; over the hole alone for inpainting
  detail  mean gradient size over that of the truth or the sample; 1 is right
  seam    the step across a tile's border over the largest step inside it; at most 1 is seamless
  s       seconds: of the whole process for a program, of the call alone for OpenCV
"""

import os
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]
Filler = Callable[[Path, Path, Path], None]

BUILD = Path(os.environ.get("BUILD", "build"))
WORK = BUILD / "bench" / "recipes"
PHOTOS = Path(__file__).parents[2] / "data" / "photos"

# A photograph, and the centre and radii of an elliptical hole.
HOLES = [
    ("brick.png", (190, 200), (45, 45)),
    ("brick.png", (20, 110), (40, 60)),
    ("grass.png", (200, 180), (50, 40)),
    ("gravel.png", (150, 220), (40, 55)),
    ("coffee.jpg", (500, 90), (45, 35)),
    ("coffee.jpg", (130, 290), (30, 35)),
    ("chelsea.jpg", (90, 200), (35, 30)),
    ("chelsea.jpg", (250, 50), (35, 25)),
    ("rocket.jpg", (195, 280), (25, 30)),
    ("rocket.jpg", (560, 200), (40, 20)),
]
# Mesa may compile a program once more when it first comes from our cache.
WARM_UPS = 2
TEXTURES = ["brick.png", "grass.png", "gravel.png"]
SAMPLE_SIDE = 192
TEXTURE_SIZE = "500x400"
UPSCALED = ["grass.png", "gravel.png", "coffee.jpg", "chelsea.jpg"]


def load(path: Path) -> Picture:
    return np.asarray(cv2.imread(str(path)))


def save(name: str, picture: Picture) -> Path:
    cv2.imwrite(str(WORK / name), picture)
    return WORK / name


def fragsynth(*words: object) -> None:
    subprocess.run([BUILD / "fragsynth", *map(str, words), "-quiet"], check=True)


def steps(picture: Picture, axis: int) -> Picture:
    values = picture.astype(np.float32)
    return np.asarray(np.abs(values - np.roll(values, 1, axis)).mean(axis=2))


def gradient(picture: Picture, where: Picture | None = None) -> float:
    sizes = (steps(picture, 0) + steps(picture, 1))[1:, 1:]
    return float(sizes.mean() if where is None else sizes[where[1:, 1:]].mean())


def psnr(picture: Picture, truth: Picture) -> float:
    return float(10 * np.log10(255**2 / np.mean((picture.astype(np.float32) - truth) ** 2)))


def fill_with_fragsynth(picture: Path, mask: Path, output: Path) -> None:
    fragsynth("inpaint", picture, "-mask", mask, "-output", output)


def fill_with_telea(picture: Path, mask: Path, output: Path) -> None:
    cv2.imwrite(str(output), cv2.inpaint(load(picture), load(mask)[..., 0], 5, cv2.INPAINT_TELEA))


def fill_with_shift_map(picture: Path, mask: Path, output: Path) -> None:
    lab = cv2.cvtColor(load(picture), cv2.COLOR_BGR2Lab)
    filled = np.zeros_like(lab)
    cv2.xphoto.inpaint(lab, 255 - load(mask)[..., 0], filled, cv2.xphoto.INPAINT_SHIFTMAP)
    cv2.imwrite(str(output), cv2.cvtColor(filled, cv2.COLOR_Lab2BGR))


def fill_with_gmic(command: str, settings: str, picture: Path, mask: Path, output: Path) -> None:
    words = [picture.name, mask.name, f"{command}[0]", f"[1],{settings}", "cut", "0,255"]
    subprocess.run(["gmic", "v", "-1", *words, "output[0]", output.name], check=True, cwd=WORK)


FILLERS: dict[str, Filler] = {
    "fragsynth": fill_with_fragsynth,
    "telea": fill_with_telea,
    "shift-map": fill_with_shift_map,
    # The defaults of G'MIC's "Inpaint [Patch-Based]" filter.
    "gmic": partial(fill_with_gmic, "inpaint", "7,112,0.1,1,8,0,0.05,10,1"),
}


def bench_hole(number: int) -> list[tuple[float, float, float]]:
    name, centre, radii = HOLES[number]
    truth = load(PHOTOS / name)
    mask = np.zeros(truth.shape[:2], np.uint8)
    cv2.ellipse(mask, centre, radii, 0, 0, 360, 255, -1)
    hole = mask > 0
    holed = save(f"hole{number}.png", np.where(hole[..., None], 0, truth).astype(np.uint8))
    mask_path = save(f"hole{number}-mask.png", mask)
    for _ in range(WARM_UPS):
        fill_with_fragsynth(holed, mask_path, WORK / "warm-up.png")
    scores = []
    for tool, fill in FILLERS.items():
        output = WORK / f"hole{number}-{tool}.png"
        start = time.perf_counter()
        fill(holed, mask_path, output)
        seconds = time.perf_counter() - start
        filled = load(output)
        detail = gradient(filled, hole) / gradient(truth, hole)
        scores.append((psnr(filled[hole], truth[hole]), detail, seconds))
    return scores


def print_fills(label: str, scores: Picture) -> None:
    print(f"{label:14}" + "".join(f"{p:9.1f} {d:5.2f} {s:5.2f}" for p, d, s in scores), flush=True)


def bench_inpainting() -> None:
    print(f"{'psnr detail s':14}" + "".join(f"{tool:>21}" for tool in FILLERS))
    rows = []
    for number, (name, _, _) in enumerate(HOLES):
        rows.append(np.array(bench_hole(number)))
        print_fills(name, rows[-1])
    print_fills("mean", np.mean(rows, axis=0))


def seam(tile: Picture) -> float:
    lines = [steps(tile, axis).mean(axis=1 - axis) for axis in (0, 1)]
    return float(max(line[0] / line[1:].max() for line in lines))


def bench_textures() -> None:
    print(f"\n{'texture':14}   detail   seam   seam of the sample")
    for name in TEXTURES:
        sample = load(PHOTOS / name)[:SAMPLE_SIDE, :SAMPLE_SIDE]
        output = WORK / f"texture-{name}"
        fragsynth("texture", save("sample.png", sample), "-size", TEXTURE_SIZE, "-tile",
                  "-output", output)
        tile = load(output)
        print(f"{name:14}{gradient(tile) / gradient(sample):9.2f}{seam(tile):7.2f}"
              f"{seam(sample):7.2f}", flush=True)


def bench_upscaling(factor: int) -> None:
    print(f"\n{f'upscale {factor}x':14}   fragsynth: detail  psnr   Lanczos: detail  psnr")
    for name in UPSCALED:
        photo = load(PHOTOS / name)
        height, half = (side // factor * factor for side in (photo.shape[0], photo.shape[1] // 2))
        example, truth = photo[:, :half], photo[:height, half:2 * half]
        small = cv2.resize(truth, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
        output = WORK / f"upscale{factor}-{Path(name).stem}.png"
        fragsynth("upscale", save("small.png", small), "-example", save("example.png", example),
                  "-factor", factor, "-output", output)
        lanczos = cv2.resize(small, (half, height), interpolation=cv2.INTER_LANCZOS4)
        print(f"{name:14}" + "".join(f"{gradient(made) / gradient(truth):19.2f}"
                                     f"{psnr(made, truth):6.1f}"
                                     for made in (load(output), lanczos)), flush=True)


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    bench_inpainting()
    bench_textures()
    for factor in (2, 4):
        bench_upscaling(factor)


if __name__ == "__main__":
    main()
