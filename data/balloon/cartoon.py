#!/usr/bin/python3
"""Draws the tutorial's keys into cartoon/ and layers/: the sample shot in flat colour and ink.

Needs Debian's python3-opencv.
"""
from pathlib import Path

import cv2
import numpy as np

from generate import GORE_COUNT, HILLS, Colour, Field, grid, noise, save

WIDTH, HEIGHT, LAST_FRAME = 480, 270, 23
KEY_FRAMES, BALLOON_FRAME = (0, LAST_FRAME), 12
SCALE = 4  # drawn this much larger, then reduced
THIN, BOLD = 5, 15  # widths of the ink, in pixels of the large drawing

INK, BASKET = (36, 28, 52), (170, 108, 56)
SKY, SUN, CLOUD = (122, 200, 240), (255, 222, 70), (255, 255, 255)
GROUNDS = [(146, 140, 208), (70, 168, 104), (240, 204, 92)]
GORES = [(236, 60, 60), (255, 246, 226), (255, 164, 40), (255, 246, 226)]


def fill(canvas: Field, inside: np.typing.NDArray[np.bool_], colour: Colour, ink: int) -> None:
    """Fills a shape, and outlines it with a pen that is `ink` wide."""
    canvas[inside] = colour
    pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (ink, ink))
    canvas[cv2.morphologyEx(inside.astype(np.uint8), cv2.MORPH_GRADIENT, pen) > 0] = INK


def draw_set(time: float) -> Field:
    """The shapes are those of generate.py, less their finest detail."""
    x, y = grid(SCALE * WIDTH, SCALE * HEIGHT)
    canvas = np.full((*x.shape, 3), SKY, np.float32)
    fill(canvas, np.hypot(x - 1.42 + 0.02 * time, y - 0.24) < 0.06, SUN, THIN)
    canvas[noise((x + 0.07 * time) * 2.6, y * 7, 3) > 0.22] = CLOUD
    for index, (hill, colour) in enumerate(zip(HILLS, GROUNDS)):
        along = x + hill.speed * time + 9 * index
        ridge = hill.top + hill.relief * noise(along * 1.9, np.zeros_like(y), 5 - index)
        fill(canvas, y > ridge, colour, THIN)
    return canvas


def add_balloon(canvas: Field, time: float) -> Field:
    x, y = grid(SCALE * WIDTH, SCALE * HEIGHT)
    u, v = (x - 0.6 - 0.2 * time) / 0.2, (y - 0.43 + 0.1 * time) / 0.2
    canvas[(np.abs(np.abs(u) - 0.2 + (v - 1.35) * 0.3) < 0.018) & (v >= 1.35) & (v < 1.6)] = INK
    fill(canvas, (np.abs(u) < 0.16) & (np.abs(v - 1.7) < 0.11), BASKET, BOLD)
    half_width = np.where(v < 0.5, np.sqrt(np.clip(1 - v * v, 0, 1)), 0.866 - (v - 0.5) * 0.75)
    envelope = (np.abs(u) < half_width) & (v < 1.35)
    across = np.clip(u / np.maximum(half_width, 0.01), -1, 1)
    gore = np.floor((np.arcsin(across) + 0.4 * time) * GORE_COUNT / np.pi / 1.5).astype(int)
    fill(canvas, envelope, GORES[0], BOLD)
    cloth = envelope & (canvas != INK).any(axis=2)
    canvas[cloth] = np.asarray(GORES, np.float32)[gore[cloth] % len(GORES)]
    return canvas


def reduced(canvas: Field) -> Field:
    small: Field = cv2.resize(canvas, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
    return small


def save_balloon_alone(path: Path, time: float) -> None:
    """No colour of the balloon is black, so that marks what is clear."""
    canvas = add_balloon(np.zeros((SCALE * HEIGHT, SCALE * WIDTH, 3), np.float32), time)
    alpha = reduced(canvas.any(axis=2).astype(np.float32))
    colours = reduced(canvas) / np.maximum(alpha, 1e-6)[..., None]
    path.parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(path), np.dstack([colours[..., ::-1], 255 * alpha]).round().astype(np.uint8))


if __name__ == "__main__":
    here = Path(__file__).parent
    save_balloon_alone(here / f"layers/balloon/{BALLOON_FRAME:05}.png", BALLOON_FRAME / LAST_FRAME)
    for number in KEY_FRAMES:
        landscape = draw_set(number / LAST_FRAME)
        save(here / f"layers/set/{number:05}.png", reduced(landscape))
        save(here / f"cartoon/{number:05}.png",
             reduced(add_balloon(landscape, number / LAST_FRAME)))
