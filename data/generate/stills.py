"""Writes the cases data/still_life and data/islands. Needs numpy and Pillow."""
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

from paint import Layer, Subject, paint, ramp
from render import Array, Passes, render, sphere, still_life

DATA = Path(__file__).resolve().parent.parent


def save(path: Path, values: Array) -> None:
    path.parent.mkdir(exist_ok=True)
    Image.fromarray(np.rint(values.squeeze() * 255).astype(np.uint8)).save(path, optimize=True)


def noise(width: int, height: int, size: int, seed: int) -> Array:
    """Smooth noise of about unit strength, with features of `size` pixels."""
    coarse = np.random.default_rng(seed).normal(size=(height // size + 2, width // size + 2))
    smooth = Image.fromarray(coarse.astype("f4")).resize((width, height), Image.Resampling.BICUBIC)
    return np.asarray(smooth, np.float32)


def blurred(values: Array, radius: float) -> Array:
    image = Image.fromarray((values * 255).astype(np.uint8))
    return np.asarray(image.filter(ImageFilter.GaussianBlur(radius)), np.float32) / 255


def painted_sphere(passes: Passes) -> Image.Image:
    diffuse, gloss, occlusion, cover = (
        values[..., 0] for values in (passes.diffuse, passes.gloss, passes.occlusion, passes.cover))
    height, width = cover.shape
    inside = cover > 0.5
    gold = ramp(diffuse + 0.5 * (occlusion - 1) * (1 - diffuse),
                {-0.3: "3a1230", -0.08: "8a2a3c", 0.0: "6e1e34", 0.15: "b43424", 0.45: "e8701c",
                 0.75: "f8a828", 1.0: "ffd45a"})
    shine = np.clip(gloss * 1.7, 0, 1)[..., None]
    gold += shine * (np.array([255, 250, 228]) - gold)
    cloth = ramp(diffuse + 0.25 * (occlusion - 1) + 0.035 * noise(width, height, 24, 1),
                 {-0.2: "100e2c", 0.0: "1e2458", 0.2: "1c4274", 0.4: "22708c", 0.58: "54a8a8",
                  0.74: "b4dcc4"})
    rows, columns = np.mgrid[:height, :width]
    around = np.arctan2(rows - rows[inside].mean(), columns - columns[inside].mean()) + np.pi / 2
    rim = inside & (blurred(cover, 9) < 0.97)
    angle = np.where(rim, around, np.where(inside, -0.9, -0.3) + 0.22 * noise(width, height, 70, 2))
    subject = Subject(np.where(inside[..., None], gold, cloth), angle, inside.astype(np.float32))
    layers = [Layer(2500, 15, 52, 7), Layer(3400, 8, 36, 9), Layer(1100, 3.5, 22, 13)]
    return paint(subject, layers, seed=3)


def write_still_life(folder: Path) -> None:
    source, target = render(sphere, 640, 480), render(still_life, 800, 560)
    for side, passes in (("source", source), ("target", target)):
        for name in ("light", "diffuse", "gloss", "occlusion", "cover"):
            save(folder / f"{side}_{name}.png", getattr(passes, name))
    painted_sphere(source).save(folder / "style.png", optimize=True)


def terrain(width: int, height: int, peaks: list[tuple[float, float, float]], seed: int) -> Array:
    """Heights around 0 at the shore, with an island for each x, y and radius."""
    rows, columns = np.mgrid[:height, :width]
    cones = [1 - np.hypot(columns - x, rows - y) / radius for x, y, radius in peaks]
    rough = sum(noise(width, height, size, seed + size) * size / 330 for size in (48, 22, 9))
    return np.asarray(np.maximum(np.max(cones, axis=0), -0.9) + rough, np.float32)


def zones(heights: Array) -> Array:
    """0 for the sea, then shallows, sand, forest and rock."""
    return np.digitize(heights, [-0.25, 0, 0.13, 0.58]).astype(np.float32)


def write_islands(folder: Path) -> None:
    source = terrain(320, 320, [(150, 165, 112), (265, 60, 36)], seed=5)
    target = terrain(480, 320, [(120, 110, 84), (200, 180, 66), (375, 215, 78), (345, 60, 40),
                                (70, 260, 34)], seed=11)
    labels = {0: "0000ff", 1: "00ffff", 2: "ffff00", 3: "00a000", 4: "ff0000"}
    for side, heights in (("source", source), ("target", target)):
        colours = ramp(zones(heights), {float(zone): colour for zone, colour in labels.items()})
        save(folder / f"{side}_zones.png", colours / 255)
    colour = ramp(source + 0.02 * noise(320, 320, 5, 7),
                  {-0.9: "143c78", -0.3: "1c64a0", -0.2: "2ca0b8", -0.05: "80dcd0", -0.01: "ffffff",
                   0.02: "f4dc9c", 0.12: "e0b868", 0.16: "88b038", 0.35: "2c7838", 0.55: "185030",
                   0.6: "7c6050", 0.78: "b09c90", 0.9: "fcf8f4"})
    slope_y, slope_x = np.gradient(blurred(np.clip(source / 2 + 0.5, 0, 1), 4))
    angle = np.where(source < -0.4, 0.3 * noise(320, 320, 20, 8), np.arctan2(slope_x, -slope_y))
    layers = [Layer(2500, 6, 16, 5), Layer(3500, 3, 9, 7)]
    paint(Subject(colour, angle, zones(source)), layers, seed=9).save(folder / "style.png")


if __name__ == "__main__":
    write_still_life(DATA / "still_life")
    write_islands(DATA / "islands")
