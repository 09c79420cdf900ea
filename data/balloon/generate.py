#!/usr/bin/python3
"""Draws the sample shot: a balloon that turns and rises over hills while the camera pans.

It writes frames/, masks/ and keys/. A key is its frame repainted with simulated brush strokes.
Needs Debian's python3-opencv.
"""
import argparse
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float32]
Colour = tuple[float, float, float]

JPEG_QUALITY = 92
NOISE_SIDE = 256
GORES: list[Colour] = [(214, 48, 42), (250, 240, 222), (244, 168, 38), (250, 240, 222)]
GORE_COUNT = 16


class Hill(NamedTuple):
    """Lengths are in picture heights."""

    top: float
    relief: float
    speed: float
    grain: float
    dark: Colour
    light: Colour


HILLS = [
    Hill(0.56, 0.26, 0.05, 9, (104, 122, 168), (150, 166, 198)),
    Hill(0.70, 0.18, 0.12, 14, (44, 100, 84), (112, 160, 100)),
    Hill(0.85, 0.14, 0.26, 22, (128, 124, 38), (232, 198, 92)),
]
LATTICE: Field = np.random.default_rng(1).random((NOISE_SIDE, NOISE_SIDE), dtype=np.float32)


def grid(width: int, height: int) -> tuple[Field, Field]:
    """Each pixel's x and y, in picture heights."""
    x, y = np.meshgrid(np.arange(width), np.arange(height))
    return (x / height).astype(np.float32), (y / height).astype(np.float32)


def noise(x: Field, y: Field, octaves: int) -> Field:
    """Smooth noise about 0, which moves with its coordinates."""
    total = np.zeros_like(x)
    for octave in range(octaves):
        u, v = x * 2**octave + 17 * octave, y * 2**octave + 31 * octave
        left, top = np.floor(u).astype(int), np.floor(v).astype(int)
        s, t = (f * f * (3 - 2 * f) for f in (u - left, v - top))
        a, b, c, d = (LATTICE[(top + j) % NOISE_SIDE, (left + i) % NOISE_SIDE]
                      for j in (0, 1) for i in (0, 1))
        total += ((a + (b - a) * s) * (1 - t) + (c + (d - c) * s) * t - 0.5) * 0.55**octave
    return total


def mix(under: Field | Colour, over: Field | Colour, share: Field) -> Field:
    weight = np.clip(share, 0, 1)[..., None]
    mixed: Field = (np.asarray(under) * (1 - weight) + np.asarray(over) * weight).astype(np.float32)
    return mixed


def landscape(x: Field, y: Field, time: float, pixel: float) -> Field:
    picture = mix((70, 130, 210), (252, 222, 180), y * 1.5)
    sun = np.hypot(x - 1.42 + 0.02 * time, y - 0.24)
    picture = mix(picture, (255, 246, 196), np.exp(-sun * 7) + (sun < 0.06))
    clouds = noise((x + 0.07 * time) * 2.6, y * 7, 5)
    picture = mix(picture, (255, 252, 248), clouds * 3 - 0.15)
    for index, hill in enumerate(HILLS):
        along = x + hill.speed * time + 9 * index
        ridge = hill.top + hill.relief * noise(along * 1.9, np.zeros_like(y), 5 - index)
        ground = mix(hill.dark, hill.light, 0.5 + noise(along * hill.grain / 2, y * hill.grain, 4))
        picture = mix(picture, ground, (y - ridge) / pixel + 0.5)
    return picture


def add_balloon(picture: Field, x: Field, y: Field, time: float,
                pixel: float) -> tuple[Field, Field]:
    """Returns the picture with the balloon, and the balloon's mask."""
    radius = 0.2
    u, v = (x - 0.6 - 0.2 * time) / radius, (y - 0.43 + 0.1 * time) / radius
    edge = pixel / radius
    half_width = np.where(v < 0.5, np.sqrt(np.clip(1 - v * v, 0, 1)), 0.866 - (v - 0.5) * 0.75)
    envelope = np.clip((half_width - np.abs(u)) / edge, 0, 1) * (v < 1.35)
    across = np.clip(u / np.maximum(half_width, 0.01), -1, 1)
    gore = np.floor((np.arcsin(across) + 0.4 * time) * GORE_COUNT / np.pi / 1.5).astype(int)
    light = 0.78 + 0.24 * across - 0.12 * v + 0.1 * np.sqrt(1 - across * across)
    cloth = np.asarray(GORES, np.float32)[gore % len(GORES)] * np.clip(light, 0, 1)[..., None]
    ropes = np.clip(1.5 - np.abs(np.abs(u) - 0.2 + (v - 1.35) * 0.3) / edge, 0, 1)
    ropes *= (v >= 1.35) & (v < 1.6)
    basket = np.clip(np.minimum(0.17 - np.abs(u), 0.12 - np.abs(v - 1.7)) / edge, 0, 1)
    picture = mix(mix(picture, cloth, envelope), (92, 56, 30), ropes + basket)
    return picture, np.clip(envelope + ropes + basket, 0, 1)


def draw(width: int, height: int, time: float) -> tuple[Field, Field]:
    x, y = grid(width, height)
    picture, mask = add_balloon(landscape(x, y, time, 1 / height), x, y, time, 1 / height)
    return cv2.GaussianBlur(picture, (0, 0), 0.6), mask


def stroke_angles(picture: Field) -> Field:
    """Along the edges where there are some, and in slow swirls elsewhere."""
    height, width = picture.shape[:2]
    dx, dy = (cv2.Sobel(picture, cv2.CV_32F, *axis) for axis in ((1, 0), (0, 1)))
    cosine, sine = (cv2.GaussianBlur(part.sum(axis=2), (0, 0), height / 70)
                    for part in (dy * dy - dx * dx, -2 * dx * dy))
    x, y = grid(width, height)
    swirl = 5 * noise(x / 0.25, y / 0.25, 1)
    angles: Field = np.arctan2(sine + 900 * np.sin(swirl), cosine + 900 * np.cos(swirl)) / 2
    return angles


def trace(picture: Field, angles: Field, x: float, y: float, step: float) -> list[tuple[int, int]]:
    """Follows the angles from a point until the colour changes."""
    height, width = angles.shape
    colour = picture[int(y), int(x)]
    points = [(int(x), int(y))]
    heading = np.array([1.0, 0.0])
    for _ in range(4):
        angle = angles[int(y), int(x)]
        turned = np.array([np.cos(angle), np.sin(angle)])
        heading = turned if turned @ heading >= 0 else -turned
        x, y = x + step * heading[0], y + step * heading[1]
        if not (0 <= x < width and 0 <= y < height):
            break
        if np.abs(picture[int(y), int(x)] - colour).sum() > 70:
            break
        points.append((int(x), int(y)))
    return points


def paint(frame: Field, seed: int) -> Field:
    """Thick strokes, then thin ones, in louder colours, lit from the side like wet oil."""
    random = np.random.default_rng(seed)
    picture = cv2.resize(frame, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
    grey = picture.mean(axis=2, keepdims=True)
    picture = np.clip(grey + (picture - grey) * 1.55 + (grey - 170) * 0.15, 0, 255)
    height, width = picture.shape[:2]
    angles = stroke_angles(picture)
    canvas, thickness = picture.astype(np.uint8), np.zeros((height, width), np.uint8)
    for brush, coats in ((height / 60, 0.55), (height / 110, 0.22), (height / 220, 0.03)):
        for _ in range(int(coats * width * height / max(brush, 1) ** 2)):
            x, y = random.uniform(0, width), random.uniform(0, height)
            line = [np.array(trace(picture, angles, x, y, height / 65))]
            if len(line[0]) < 3:
                continue
            colour = picture[int(y), int(x)] * random.normal(1, 0.08) + random.normal(0, 10, 3)
            size = max(round(brush), 1)
            cv2.polylines(canvas, line, False, np.clip(colour, 0, 255).tolist(), size, cv2.LINE_AA)
            cv2.polylines(thickness, line, False, int(random.integers(256)), size, cv2.LINE_AA)
    relief = cv2.Sobel(cv2.GaussianBlur(thickness, (0, 0), 1), cv2.CV_32F, 0, 1)
    lit: Field = cv2.resize(canvas + 0.07 * relief[..., None], frame.shape[1::-1],
                            interpolation=cv2.INTER_AREA)
    return lit


def save(path: Path, picture: Field) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    pixels = np.clip(picture + 0.5, 0, 255).astype(np.uint8)
    options = [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY, cv2.IMWRITE_PNG_COMPRESSION, 9]
    if not cv2.imwrite(str(path), pixels[..., ::-1] if pixels.ndim == 3 else pixels, options):
        raise SystemExit(f"cannot write {path}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path(__file__).parent)
    parser.add_argument("--size", type=int, nargs=2, default=[480, 270], metavar=("W", "H"))
    parser.add_argument("--frames", type=int, default=24)
    parser.add_argument("--keys", type=int, nargs="+", default=[12])
    args = parser.parse_args()
    for number in range(args.frames):
        frame, mask = draw(args.size[0], args.size[1], number / max(args.frames - 1, 1))
        save(args.output / f"frames/{number:03}.jpg", frame)
        save(args.output / f"masks/{number:03}.png", mask * 255)
        if number in args.keys:
            save(args.output / f"keys/{number:03}.png", paint(frame, number))


if __name__ == "__main__":
    main()
