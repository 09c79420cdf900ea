"""Scores how well `video` holds paint, on footage whose right answer is known. Higher is better.

A photograph of data/photos is painted, and both are moved alike; the score is the PSNR in dB of the
last frames, where the key shows them. The footage has grain, and the strokes do not follow from it.

  locked  nothing moves            bend   the picture ripples
  turn    the camera rolls 45°     light  the light falls by up to 60%, unevenly
  zoom    it zooms to twice        cover  a board passes in front, and is not scored

The last two are of data/balloon, keyed at its first frame:

  subject  the key is the balloon's mask: the overlap of the results with the true masks
  colour   the footage is grey, and the key is in colour: the PSNR of the chroma

With RELEASED, the build folder of an earlier release, that is scored too.
"""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]

DATA = Path(__file__).parents[2] / "data"
PHOTOS = ("coffee.jpg", "rocket.jpg")
WIDTH, HEIGHT, LAST = 384, 256, 20
SCORED_FRAMES = 8
GRAIN = 2.0
KINDS = ("locked", "turn", "zoom", "bend", "light", "cover")


def builds() -> dict[str, str]:
    """The build folder of each program to score, by its name in the table."""
    named = {"fragsynth": os.environ.get("BUILD", "build"), "released": os.environ.get("RELEASED")}
    return {name: build for name, build in named.items() if build}


def paint(build: str, frames: list[Picture], key: Picture) -> list[Picture]:
    with tempfile.TemporaryDirectory() as folder:
        for number, frame in enumerate(frames):
            cv2.imwrite(f"{folder}/frame{number}.png", frame)
        cv2.imwrite(f"{folder}/key.png", key)
        subprocess.run([f"{build}/fragsynth", "video", "-quiet", "-cuts", "none",
                        "-frames", f"{folder}/frame%d.png", "-key", "0", f"{folder}/key.png",
                        "-output", f"{folder}/out/%d.png"], check=True)
        return [cv2.imread(f"{folder}/out/{number}.png") for number in range(len(frames))]


def decibels(squared_errors: list[float]) -> float:
    return float(10 * np.log10(255**2 / max(float(np.mean(squared_errors)), 1e-3)))


def dabbed(photo: Picture) -> Picture:
    chance = np.random.default_rng(5)
    canvas = cv2.blur(photo, (7, 7))
    for x, y, angle in chance.integers(0, (WIDTH, HEIGHT, 180), (900, 3)).tolist():
        tone = np.clip(photo[y, x] + chance.uniform(-45, 45, 3), 0, 255).tolist()
        cv2.ellipse(canvas, (x, y), (6, 2), angle, 0, 360, tone, -1, cv2.LINE_AA)
    return np.asarray(canvas)


def places(kind: str, time: float) -> Picture:
    """As complex numbers: the point of the photograph that each pixel shows."""
    centre = complex(WIDTH, HEIGHT) / 2
    pixels = np.add.outer(1j * np.arange(HEIGHT), np.arange(WIDTH))
    scale = {"turn": np.exp(1j * time * np.pi / 4), "zoom": 2**-time}.get(kind, 1)
    ripple = 10 * time * (np.sin(pixels.imag / 28 + 2 * time) + 1j * np.sin(pixels.real / 40))
    drift = 0 if kind == "locked" else time * complex(11, 5)
    return np.asarray(centre + scale * (pixels - centre) + drift + (kind == "bend") * ripple)


def moved(picture: Picture, where: Picture) -> Picture:
    across, down = where.real.astype(np.float32), where.imag.astype(np.float32)
    return np.asarray(cv2.remap(picture, across, down, cv2.INTER_LANCZOS4, None,
                                cv2.BORDER_REFLECT), float)


def score_camera(build: str, kind: str, photo: Picture) -> float:
    chance = np.random.default_rng(9)
    key = dabbed(photo)
    frames, truths = [], []
    for number in range(LAST + 1):
        time = number / LAST
        where = places(kind, time)
        frame = moved(photo, where)
        known = ((abs(where.real - WIDTH / 2) < WIDTH / 2 - 1) &
                 (abs(where.imag - HEIGHT / 2) < HEIGHT / 2 - 1))
        if kind == "light":
            frame *= 1 - time * np.linspace(0.3, 0.6, HEIGHT)[:, None, None]
        if kind == "cover":
            edge = round(time * WIDTH)
            board = slice(max(edge - WIDTH // 6, 0), edge)
            frame[:, board] = np.roll(255 - photo[::-1], edge, axis=1)[:, board]
            known[:, board] = False
        frames.append(np.clip(chance.normal(frame, GRAIN) + 0.5, 0, 255).astype(np.uint8))
        truths.append((moved(key, where), known))
    scored = list(zip(paint(build, frames, key), truths))[-SCORED_FRAMES:]
    return decibels([np.mean((result - truth)[known]**2) for result, (truth, known) in scored])


def score_balloon(build: str) -> tuple[float, float]:
    frames = [cv2.imread(str(path)) for path in sorted((DATA / "balloon/frames").iterdir())]
    masks = [cv2.imread(str(path)) for path in sorted((DATA / "balloon/masks").iterdir())]
    found, true = np.array(paint(build, frames, masks[0])[1:]) > 127, np.array(masks[1:]) > 127
    greys = [cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY) for frame in frames]
    chromas = [[cv2.cvtColor(picture, cv2.COLOR_BGR2YUV)[..., 1:] * 1.0 for picture in pair]
               for pair in zip(paint(build, greys, frames[0])[1:], frames[1:])]
    return (float((found & true).sum() / (found | true).sum()),
            decibels([np.mean((result - truth)**2) for result, truth in chromas]))


def main() -> None:
    photos = [cv2.resize(cv2.imread(str(DATA / "photos" / name)), (WIDTH, HEIGHT), None, 0, 0,
                         cv2.INTER_AREA) for name in PHOTOS]
    print(" " * 10 + "".join(f"{name:>9}" for name in (*KINDS, "subject", "colour")))
    for name, build in builds().items():
        scores = [float(np.mean([score_camera(build, kind, photo) for photo in photos]))
                  for kind in KINDS]
        print(f"{name:10}" + "".join(f"{s:9.2f}" for s in (*scores, *score_balloon(build))))


if __name__ == "__main__":
    main()
