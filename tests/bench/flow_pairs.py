"""Seeded pairs of frames with their true motion, of many kinds.

A scene is a stack of layers. Each is a picture as the second frame shows it, and the motion that
takes a point of the first frame there, so the truth is exact for any motion and is known for hidden
pixels too. Both frames are drawn at twice their size and reduced, as a sensor would.
"""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
PHOTOS = sorted((Path(__file__).parents[2] / "data/photos").iterdir())
FINE = 2
MARGIN = 64  # pixels of a layer beyond each side of the frame


@dataclass
class Layer:
    colour: Array
    motion: Array
    cover: Array | None = None


@dataclass
class Scene:
    layers: list[Layer]  # the farthest first
    noise: float = 1  # grey levels
    light: Array | float = 1  # of the second frame
    is_grey: bool = False
    is_only_front_scored: bool = False


class Studio:
    """Random textures, shapes and motions, on the fine grid and in pixels of the frame."""

    def __init__(self, name: str, seed: int, width: int, height: int) -> None:
        self.random = np.random.default_rng([zlib.crc32(name.encode()), seed])
        self.size = np.array([width, height])
        across, down = ((np.arange(FINE * (side + 2 * MARGIN), dtype=np.float32) + 0.5) / FINE
                        - MARGIN for side in (width, height))
        self.x, self.y = np.meshgrid(across, down)

    def between(self, low: float, high: float) -> float:
        return float(self.random.uniform(low, high))

    def place(self) -> Array:
        return np.array(self.random.uniform(0.1, 0.9, 2) * self.size)

    def heading(self, length: float) -> Array:
        angle = self.between(0, 2 * np.pi)
        return length * np.array([np.cos(angle), np.sin(angle)])

    def waves(self, pixels: float) -> Array:
        """Smooth noise with a deviation of about 1."""
        cells = [int(side / FINE / pixels) + 3 for side in self.x.shape]
        coarse = self.random.standard_normal(cells, np.float32)
        return np.array(cv2.resize(coarse, self.x.shape[::-1], interpolation=cv2.INTER_CUBIC))

    def plain(self, grain: float, shading: float = 6) -> Array:
        detail = grain * (self.waves(2) + self.waves(5) + self.waves(13)) / 2
        tone = self.between(60, 190) + self.random.uniform(-25, 25, 3)
        return np.array((detail + shading * self.waves(120))[..., None] + tone, np.float32)

    def photo(self, contrast: float = 1) -> Array:
        picture = cv2.imread(str(PHOTOS[self.random.integers(len(PHOTOS))])).astype(np.float32)
        picture = picture.mean() + contrast * (picture - picture.mean())
        start, scale = self.random.uniform(0, 400, 2), self.between(0.8, 1.3)
        return np.array(cv2.remap(picture, scale * self.x + float(start[0]),
                                  scale * self.y + float(start[1]), cv2.INTER_CUBIC,
                                  borderMode=cv2.BORDER_REFLECT))

    def bars(self, angle: float, period: float, share: float) -> Array:
        along = self.x * float(np.cos(angle)) + self.y * float(np.sin(angle))
        inside = (share / 2 - np.abs(along / period % 1 - 0.5)) * period
        return np.array((inside + 0.5).clip(0, 1))

    def facade(self) -> Array:
        lean = self.between(-0.15, 0.15)
        windows = (self.bars(lean, self.between(7, 20), self.between(0.4, 1.1)) *
                   self.bars(lean + self.between(1.3, 1.8), self.between(7, 20), 0.55))
        wall = self.plain(self.between(0.3, 2))
        return np.array(wall - self.between(10, 55) * windows[..., None])

    def blob(self, radius: float, centre: Array | None = None) -> Array:
        x, y = map(float, self.place() if centre is None else centre)
        return np.array(np.hypot(self.x - x, self.y - y) < radius * (1 + 0.2 * self.waves(radius)))

    def slab(self, width: float, height: float) -> Array:
        x, y = map(float, self.place())
        lean = self.between(-0.2, 0.2)
        return np.array((np.abs(self.x - x + lean * (self.y - y)) < width / 2) &
                        (np.abs(self.y - y - lean * (self.x - x)) < height / 2))

    def plane(self, shift: Array, strain: float = 0.01) -> Array:
        """The motion of a slanted plane: a shift, a stretch and some perspective."""
        x, y = self.x - float(self.size[0] / 2), self.y - float(self.size[1] / 2)
        a, b, c, d, e, f = map(float, self.random.normal(0, strain, 6))
        depth = (e * x + f * y) / float(self.size[0])
        return np.dstack([float(shift[0]) + (a + depth) * x + b * y,
                          float(shift[1]) + c * x + (d + depth) * y])

    def ripple(self, pixels: float, length: float) -> Array:
        return pixels * np.dstack([self.waves(length), self.waves(length)])


def slabs(studio: Studio, texture: Callable[[], Array], speed: float, count: int) -> list[Layer]:
    """Planes at several depths, passed by the camera."""
    way = studio.heading(speed)
    back = Layer(texture(), studio.plane(way * studio.between(-0.3, 0.3)))
    return [back] + [Layer(texture(), studio.plane(way * (i + 2) / (count + 1)),
                           studio.slab(*studio.random.uniform(0.25, 0.6, 2) * studio.size))
                     for i in range(count)]


def things(studio: Studio, texture: Callable[[], Array], speed: float, count: int) -> list[Layer]:
    """Things that each go their own way before a photograph."""
    return [Layer(studio.photo(), studio.plane(studio.heading(speed / 3)))] + [
        Layer(texture(), studio.plane(studio.heading(speed * studio.between(0.4, 1)), 0.02),
              studio.blob(studio.between(25, 65))) for _ in range(count)]


def faint_planes(studio: Studio) -> Scene:
    return Scene(slabs(studio, lambda: studio.plain(studio.between(0.7, 3)), 8, 3))


def facades(studio: Studio) -> Scene:
    return Scene(slabs(studio, studio.facade, 14, 4), noise=0.5)


def stripes(studio: Studio) -> Scene:
    def striped() -> Array:
        bars = studio.bars(studio.between(0, np.pi), studio.between(8, 30), 0.5)
        return np.array(studio.plain(1) + 40 * bars[..., None])
    return Scene(things(studio, striped, 7, 3))


def foliage(studio: Studio) -> Scene:
    way = studio.heading(10)
    layers = [Layer(studio.photo(), studio.plane(0.2 * way))]
    for depth in (0.5, 0.75, 1):
        leaves = (studio.waves(7) > 0.3) & studio.blob(90)
        twigs = np.abs(studio.waves(70)) < 0.025
        layers.append(Layer(0.7 * studio.plain(14), studio.plane(depth * way), leaves | twigs))
    return Scene(layers)


def large_motion(studio: Studio) -> Scene:
    return Scene(things(studio, studio.photo, 36, 3))


def fast_pan(studio: Studio) -> Scene:
    """Under a plain sky, which can only be taken to move with the ground."""
    pan = studio.plane(studio.heading(20), 0.004)
    ground = studio.y > studio.size[1] / 2 + 20 * studio.waves(60)
    subject = Layer(studio.photo(), studio.plane(studio.heading(2)), studio.blob(45))
    return Scene([Layer(studio.plain(0.3), pan), Layer(studio.photo(), pan, ground), subject])


def cloth(studio: Studio) -> Scene:
    motion = studio.plane(studio.heading(2)) + studio.ripple(1.3, 90)
    return Scene([Layer(studio.plain(studio.between(1.5, 4), 15), motion)], noise=1.5)


def shadows(studio: Studio) -> Scene:
    shade = cv2.GaussianBlur(studio.blob(70).astype(np.float32), (0, 0), 12)
    return Scene(things(studio, studio.photo, 6, 2),
                 light=(1 + 0.06 * studio.waves(150)) * (1 - 0.35 * shade))


def noise(studio: Studio) -> Scene:
    return Scene(things(studio, lambda: studio.photo(0.6), 6, 3), noise=7)


def plain_things(studio: Studio) -> Scene:
    return Scene(things(studio, lambda: studio.plain(0.3), 8, 3))


def small_things(studio: Studio) -> Scene:
    layers = [Layer(studio.photo(), studio.plane(studio.heading(2)))]
    layers += [Layer(studio.plain(20), studio.plane(studio.heading(16), 0), studio.blob(10))
               for _ in range(8)]
    return Scene(layers, is_only_front_scored=True)


def still_wall(studio: Studio) -> Scene:
    subject = Layer(studio.photo(), studio.plane(studio.heading(5)),
                    studio.blob(70, studio.size / 2))
    return Scene([Layer(studio.plain(0, 2), studio.plane(np.zeros(2), 0)), subject], noise=3)


def grey(studio: Studio) -> Scene:
    return Scene(slabs(studio, lambda: studio.photo(studio.between(0.2, 1)), 10, 4), is_grey=True)


def occlusion(studio: Studio) -> Scene:
    fence = studio.bars(studio.between(-0.3, 0.3), studio.between(50, 90), 0.3) > 0.5
    front = Layer(studio.photo(), studio.plane(studio.heading(9)), fence)
    return Scene(things(studio, studio.photo, 8, 2) + [front])


def dusk(studio: Studio) -> Scene:
    """A dark street, through which the camera moves forwards."""
    def dim() -> Array:
        return np.array(0.35 * (studio.facade() + 0.2 * studio.photo()))
    layers = slabs(studio, dim, 9, 4)
    outwards: Array = np.dstack([studio.x, studio.y]) - studio.place().astype(np.float32)
    for depth, layer in enumerate(layers):
        layer.motion += 0.008 * (1 + depth) * outwards
    return Scene(layers, noise=0.7)


def turning_ball(studio: Studio) -> Scene:
    inside = 1 - ((studio.x - studio.size[0] / 2) ** 2 +
                  (studio.y - studio.size[1] / 2) ** 2) / (0.4 * studio.size[1]) ** 2
    motion = np.sqrt(inside.clip(0))[..., None] * studio.heading(7) + studio.ripple(0.4, 20)
    return Scene([Layer(studio.plain(2), studio.plane(studio.heading(4), 0.002)),
                  Layer(studio.photo(), motion.astype(np.float32), inside > 0)])


def soft_focus(studio: Studio) -> Scene:
    def blurred() -> Array:
        return np.array(cv2.GaussianBlur(studio.photo(), (0, 0), FINE * studio.between(1.5, 4)))
    return Scene(slabs(studio, blurred, 9, 3), noise=2)


Kind = Callable[[Studio], Scene]
TUNED: list[Kind] = [faint_planes, facades, stripes, foliage, large_motion, fast_pan, cloth,
                     shadows, noise, plain_things, small_things, still_wall]
# No constant may be chosen on these, or on the held-out seeds of the others.
HELD_OUT: list[Kind] = [grey, occlusion, dusk, turning_ball, soft_focus]
TUNED_SEEDS, HELD_OUT_SEEDS = range(3), range(100, 103)


def make_pair(kind: Kind, seed: int, width: int = 400,
              height: int = 300) -> tuple[Array, Array, Array]:
    """Two frames of 8 bits and the motion of the first, which is NaN where it is not scored."""
    studio = Studio(kind.__name__, seed, width, height)
    scene = kind(studio)
    first, second = scene.layers[0].colour.copy(), scene.layers[0].colour.copy()
    truth = scene.layers[0].motion * (np.nan if scene.is_only_front_scored else 1)
    grid = FINE * (np.dstack([studio.x, studio.y]) + MARGIN) - 0.5
    for layer in scene.layers:
        landing = (grid + FINE * layer.motion).astype(np.float32)
        moved = cv2.remap(layer.colour, landing, None, cv2.INTER_CUBIC,
                          borderMode=cv2.BORDER_REFLECT)
        if layer.cover is None:
            first = moved
            continue
        cover = cv2.remap(layer.cover.astype(np.float32), landing, None, cv2.INTER_LINEAR)
        first += cover[..., None] * (moved - first)
        second[layer.cover] = layer.colour[layer.cover]
        truth[cover > 0.5] = layer.motion[cover > 0.5]
    second *= np.atleast_3d(scene.light)

    def film(fine: Array) -> Array:
        frame = cv2.resize(cv2.GaussianBlur(fine, (0, 0), 0.4 * FINE), None, fx=1 / FINE,
                           fy=1 / FINE, interpolation=cv2.INTER_AREA)[window]
        frame = frame + studio.random.normal(0, scene.noise, frame.shape)
        return np.array(np.rint(frame[..., 1] if scene.is_grey else frame).clip(0, 255), np.uint8)

    window = np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]
    return film(first), film(second), truth[::FINE, ::FINE][window].astype(np.float32)
