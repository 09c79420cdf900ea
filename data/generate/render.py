"""A small ray marcher that gives the render passes of a sphere and of a still life."""
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]
Shape = Callable[[Array], Array]  # signed distance at each of n points, shaped (n, 3)

MARCH_STEPS = 110
SURFACE = 1.5e-3
FAR = 40.0
SUPERSAMPLING = 2


def vector(*values: float) -> Array:
    return np.array(values, np.float32)


def length(*parts: Array) -> Array:
    return np.asarray(np.sqrt(sum(part * part for part in parts)), np.float32)


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32)


def blend(a: Array, b: Array, width: float) -> Array:
    """The union of two shapes, with a fillet."""
    overlap = np.maximum(width - np.abs(a - b), 0)
    return np.asarray(np.minimum(a, b) - overlap * overlap / (4 * width), np.float32)


def ball(p: Array, x: float, y: float, z: float, radius: float, squash: float = 1) -> Array:
    return (length(p[:, 0] - x, (p[:, 1] - y) * squash, p[:, 2] - z) - radius) / squash


def ring(a: Array, b: Array, axis: Array, radius: float, thickness: float) -> Array:
    return length(length(a, b) - radius, axis) - thickness


def cone(p: Array, start: Array, end: Array, first: float, last: float) -> Array:
    along = np.clip((p - start) @ (end - start) / np.sum((end - start) ** 2), 0, 1)
    away = length(*(p - start - along[:, None] * (end - start)).T)
    return np.asarray(away - first - along * (last - first), np.float32)


def sphere(p: Array) -> Array:
    return ball(p, 0.2, 1.35, 0, 1.35)


def teapot(p: Array) -> Array:
    x, y, z = p.T
    body = ball(p, 0, 1.0, 0, 1.25, 1.2) + 0.012 * np.cos(14 * np.arctan2(z, x)) * length(x, z)
    body = blend(body, ring(x, z, y - 0.07, 0.7, 0.08), 0.1)
    body = blend(body, ring(x, z, y - 1.9, 0.62, 0.07), 0.05)
    body = blend(body, ball(p, 0, 1.9, 0, 0.56, 2.0), 0.03)
    body = blend(body, ball(p, 0, 2.36, 0, 0.17), 0.12)
    body = blend(body, ring(x - 1.35, y - 1.2, z, 0.56, 0.115), 0.1)
    spout = blend(cone(p, vector(-1.0, 0.75, 0), vector(-1.6, 1.1, 0), 0.33, 0.2),
                  cone(p, vector(-1.6, 1.1, 0), vector(-1.85, 1.75, 0), 0.19, 0.12), 0.05)
    spout = blend(spout, cone(p, vector(-1.85, 1.75, 0), vector(-2.08, 1.9, 0), 0.11, 0.08), 0.04)
    return blend(body, spout, 0.12)


def pear(p: Array) -> Array:
    fruit = blend(ball(p, 0, 0.5, 0, 0.52), ball(p, 0.05, 1.1, 0, 0.25), 0.42)
    return blend(fruit, cone(p, vector(0.05, 1.3, 0), vector(0.17, 1.62, 0), 0.03, 0.045), 0.04)


def cup(p: Array) -> Array:
    x, y, z = p.T
    wall = length(np.abs(ball(p, 0, 0.7, 0, 0.6)), np.maximum(y - 0.74, 0) * 2) / 2 - 0.025
    wall = blend(wall, ring(x - 0.66, y - 0.48, z, 0.19, 0.05) + np.maximum(0.56 - x, 0), 0.04)
    radius = length(x, z)
    saucer = length(np.maximum(radius - 0.9, 0), y - 0.04 - 0.16 * radius**2) - 0.04
    return np.minimum(wall, saucer)


def placed(shape: Shape, p: Array, x: float, z: float, reach: float) -> Array:
    """The shape moved along the table. From afar, a ball of radius `reach` stands for it."""
    p = p - vector(x, 0, z)
    distance = ball(p, 0, 0.8, 0, reach)
    near = distance < 1.5
    distance[near] = shape(p[near])
    return distance


def still_life(p: Array) -> Array:
    things = [placed(teapot, p, 0.2, 0.7, 2.5), placed(pear, p, -1.5, -1.0, 1.0),
              placed(cup, p, 1.55, -1.35, 1.3), ball(p, -0.45, 0.3, -1.75, 0.31),
              ball(p, -2.3, 0.24, -0.55, 0.24)]
    return np.asarray(np.min(things, axis=0), np.float32)


def march(shape: Shape, origins: Array, rays: Array, limits: Array) -> tuple[Array, Array]:
    """How far each ray gets, and the smallest angle by which it misses the shape."""
    travelled = np.full(len(rays), 0.02, np.float32)
    closest = np.ones(len(rays), np.float32)
    active = np.arange(len(rays))
    for _ in range(MARCH_STEPS):
        step = shape(origins[active] + rays[active] * travelled[active, None])
        closest[active] = np.minimum(closest[active], step / travelled[active])
        travelled[active] += step * 0.9
        reached = travelled[active]
        active = active[(step > SURFACE * np.minimum(reached, 1)) & (reached < limits[active])]
    return np.minimum(travelled, limits), closest


def normals_of(shape: Shape, points: Array) -> Array:
    steps = np.eye(3, dtype=np.float32) * 2e-3
    return unit(np.stack([shape(points + step) - shape(points - step) for step in steps], axis=1))


def openness(shape: Shape, points: Array, normals: Array) -> Array:
    """Ambient occlusion: 1 in the open."""
    hidden = np.zeros(len(points), np.float32)
    for reach in (0.06, 0.15, 0.3, 0.55, 0.9):
        probes = points + normals * reach
        hidden += np.clip(1 - np.minimum(shape(probes), probes[:, 1]) / reach, 0, 1) / 5
    return 1 - hidden


@dataclass
class Passes:
    """Pictures on a 0..1 scale, shaped (height, width, channels)."""
    light: Array
    diffuse: Array
    gloss: Array
    occlusion: Array
    cover: Array


def camera_rays(width: int, height: int) -> tuple[Array, Array]:
    eye = vector(0, 5.2, -9.5)
    ahead = unit(vector(0, 0.85, 0) - eye)
    right = vector(1, 0, 0)
    rows, columns = np.mgrid[:height, :width].reshape(2, -1, 1) + 0.5
    rays = (ahead * 2.35 + right * (columns - width / 2) / height
            + np.cross(ahead, right) * (height / 2 - rows) / height)
    return np.tile(eye, (len(rays), 1)), unit(rays)


def render(shape: Shape, width: int, height: int) -> Passes:
    def picture(values: Array) -> Array:
        grid = values.reshape(height, SUPERSAMPLING, width, SUPERSAMPLING, -1)
        return np.asarray(np.clip(grid, 0, 1).mean(axis=(1, 3)), np.float32)

    eyes, rays = camera_rays(width * SUPERSAMPLING, height * SUPERSAMPLING)
    to_table = np.minimum(-eyes[:, 1] / np.minimum(rays[:, 1], -1e-3), FAR)
    depth, _ = march(shape, eyes, rays, to_table)
    points = eyes + rays * depth[:, None]
    cover = depth < to_table
    normals = np.tile(vector(0, 1, 0), (len(rays), 1))
    normals[cover] = normals_of(shape, points[cover])

    sun = unit(vector(-0.62, 0.72, -0.36))
    _, closest = march(shape, points + normals * 0.02, np.tile(sun, (len(rays), 1)),
                       np.full(len(rays), 7, np.float32))
    lit = np.clip(closest * 7 - 0.1, 0, 1)
    pool = np.exp(-(length(points[:, 0] + 0.6, points[:, 2] * 0.8) / 5.5) ** 2)
    diffuse = np.maximum(normals @ sun, 0) * lit * np.where(cover, 1, 0.25 + 0.75 * pool)
    gloss = np.maximum(np.sum(normals * unit(sun - rays), axis=1), 0) ** 45 * lit * cover
    occlusion = openness(shape, points, normals)
    ambient = occlusion * (0.2 + 0.16 * np.maximum(-normals[:, 1], 0))
    colour = np.where(cover[:, None], vector(0.85, 0.3, 0.22), vector(0.72, 0.74, 0.78))
    light = (colour * (diffuse * 0.9 + ambient)[:, None] + 0.6 * gloss[:, None]) ** 0.7
    return Passes(picture(light), picture(diffuse), picture(gloss), picture(occlusion),
                  picture(cover.astype(np.float32)))
