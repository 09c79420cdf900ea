"""A simulated oil painting: bristle strokes in layers, with light raking over the paint."""
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from render import Array

SCALE = 3  # strokes are drawn this much larger, then reduced
STEP = 2.0  # pixels between the points of a stroke


@dataclass
class Subject:
    """What to paint, as pictures of one size."""
    colour: Array  # RGB, 0..255
    angle: Array  # of the strokes
    region: Array  # a stroke ends where this changes


@dataclass
class Layer:
    strokes: int
    width: float
    length: float
    wander: float  # how far from the stroke its colour may be picked up


def ramp(values: Array, stops: dict[float, str]) -> Array:
    """Colours for the values, between stops given as hexadecimal RGB."""
    colours = np.array([list(bytes.fromhex(colour)) for colour in stops.values()])
    channels = [np.interp(values, list(stops), channel) for channel in colours.T]
    return np.stack(channels, axis=-1).astype(np.float32)


class Canvas:
    def __init__(self, subject: Subject, seed: int) -> None:
        self.subject = subject
        self.random = np.random.default_rng(seed)
        self.height, self.width = subject.angle.shape
        size = (self.width * SCALE, self.height * SCALE)
        self.paint = Image.fromarray((subject.colour * 0.8).astype(np.uint8)).resize(size)
        self.relief = Image.new("L", size, 100)

    def pixel(self, x: float, y: float) -> tuple[int, int]:
        return min(max(int(y), 0), self.height - 1), min(max(int(x), 0), self.width - 1)

    def trace(self, x: float, y: float, length: float) -> Array:
        """The points of a stroke through x, y, each with its angle."""
        region = self.subject.region[self.pixel(x, y)]
        tilt = self.random.normal(0, 0.13)
        halves = []
        for sign in (-STEP, STEP):
            u, v = x, y
            points: list[tuple[float, float, float]] = []
            while len(points) * STEP < length / 2:
                angle = float(self.subject.angle[self.pixel(u, v)]) + tilt
                points.append((u, v, angle))
                u, v = u + sign * np.cos(angle), v + sign * np.sin(angle)
                if self.subject.region[self.pixel(u, v)] != region:
                    break
            halves.append(points)
        return np.array(halves[0][::-1] + halves[1][1:], np.float32)

    def load_brush(self, x: float, y: float, wander: float) -> Array:
        here = self.pixel(x, y)
        there = self.pixel(*self.random.normal((x, y), wander))
        same = self.subject.region[there] == self.subject.region[here]
        colour = self.subject.colour[there if same else here] * self.random.normal(1, 0.06)
        return np.asarray(colour + self.random.normal(0, 4, 3), np.float32)

    def stroke(self, x: float, y: float, layer: Layer) -> None:
        path = self.trace(x, y, layer.length * self.random.uniform(0.6, 1.4))
        first, second = (self.load_brush(x, y, layer.wander) for _ in range(2))
        across = np.stack([-np.sin(path[:, 2]), np.cos(path[:, 2])], axis=1)
        taper = 0.55 + 0.45 * np.sin(np.linspace(0.5, 2.9, len(path)))[:, None]
        width = layer.width * self.random.uniform(0.7, 1.2)
        thickness = self.random.uniform(90, 170)
        region = self.subject.region[self.pixel(x, y)]
        for side in np.linspace(-0.5, 0.5, int(width * 1.3) + 2):
            line = path[:, :2] + across * taper * side * width
            line = line[self.random.integers(2):len(line) - self.random.integers(3)]
            points = [(u * SCALE, v * SCALE) for u, v in line
                      if self.subject.region[self.pixel(u, v)] == region]
            mix = np.clip(0.5 + side + self.random.normal(0, 0.25), 0, 1)
            colour = (first * mix + second * (1 - mix)) * self.random.normal(1, 0.03)
            ridge = thickness + 130 * side * side + self.random.normal(0, 12)
            ImageDraw.Draw(self.paint).line(points, tuple(int(c) for c in colour.clip(0, 255)), 4)
            ImageDraw.Draw(self.relief).line(points, int(np.clip(ridge, 0, 255)), 4)

    def finish(self) -> Image.Image:
        size = (self.width, self.height)
        relief = np.asarray(self.relief.filter(ImageFilter.GaussianBlur(1.5)).reduce(SCALE), float)
        slope = (np.gradient(relief, axis=0) + np.gradient(relief, axis=1))[..., None]
        colour = np.asarray(self.paint.resize(size, Image.Resampling.LANCZOS), float)
        return Image.fromarray((colour * (1 + slope / 420) + slope / 9).clip(0, 255).astype("u1"))


def paint(subject: Subject, layers: list[Layer], seed: int) -> Image.Image:
    canvas = Canvas(subject, seed)
    for layer in layers:
        for x, y in canvas.random.uniform(0, (canvas.width, canvas.height), (layer.strokes, 2)):
            canvas.stroke(x, y, layer)
    return canvas.finish()
