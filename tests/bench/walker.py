"""A test shot with true masks: a figure walks past a brick wall while the camera pans after it.

The sample shot's balloon is rigid. Here thin limbs swing, cross and uncover the ground, three
layers of scenery slide past each other, and new scenery enters at the right. Points are complex
numbers, in pixels.
"""

import cv2
import numpy as np

from bench_tracking import DATA
from painters import Picture, blurred, laid_over, mottle

WIDTH, HEIGHT, LENGTH = 640, 360, 24
PAN, PACE = 6.3, 4.4  # pixels a frame: of the ground to the left, and of the figure to the right
FRAMES_A_STRIDE = 30
SKIN, HAIR, COAT, TROUSERS, SHOES = ((140, 175, 230), (35, 55, 95), (40, 170, 235), (150, 85, 45),
                                     (225, 230, 235))
PIXELS = np.add.outer(1j * np.arange(HEIGHT), np.arange(WIDTH)).astype(np.complex64)

Colour = tuple[int, int, int]
# A rod with round ends: its start, its end, the radius at each, and its colour.
Limb = tuple[complex, complex, float, float, Colour]


def texture(name: str, like: Picture) -> Picture:
    """A photograph, mirrored to fill the picture, about 0 with a deviation of 1."""
    photo = cv2.imread(str(DATA / "photos" / name), cv2.IMREAD_GRAYSCALE).T
    filled = np.pad(blurred(photo, 0.6), [(0, side) for side in like.shape], "symmetric")
    return np.asarray((filled[:like.shape[0], :like.shape[1]] - photo.mean()) / photo.std())


def scenery() -> list[tuple[Picture, float]]:
    """From back to front: wide BGRA layers, each with its share of the camera's pan."""
    chance = np.random.default_rng(3)
    y = np.indices((HEIGHT, 2 * WIDTH), np.float32)[0]

    def patches(size: float) -> Picture:
        return np.asarray(sum(mottle(y, size / 2**n, chance) / 2**n for n in range(3)))

    def surface(first: Colour, second: Colour, size: float, photo: str) -> Picture:
        colours = laid_over(np.array(first), second, 0.5 + 0.4 * patches(size))
        return np.asarray(colours * (1 + 0.16 * texture(photo, y))[..., None])

    sky = laid_over(np.array((225, 160, 95)), (240, 220, 190), y / 170)
    sky = laid_over(sky, (250, 248, 246), 0.7 * patches(70))
    trees = surface((45, 95, 50), (70, 165, 125), 36, "grass.png")
    wall = surface((70, 85, 165), (115, 150, 195), 90, "brick.png")
    path = surface((130, 150, 160), (170, 195, 210), 60, "gravel.png")
    return [(np.dstack([sky, np.ones_like(y)]), 0.2),
            (np.dstack([trees, np.clip(y - 105 + 30 * np.tanh(patches(60)), 0, 1)]), 0.55),
            (np.dstack([laid_over(wall, path, y - 270), y > 175]), 1)]


def limbs(number: int) -> list[Limb]:
    """From back to front."""
    phase = 2 * np.pi * number / FRAMES_A_STRIDE + 0.9
    hip = complex(230 + PACE * number, 205 - 4 * np.cos(2 * phase))
    neck = hip + 7 - 84j

    def hanging(start: complex, length: float, forward: float) -> complex:
        return complex(start + 1j * length * np.exp(-1j * forward))

    def leg(beat: float) -> list[Limb]:
        swing = 0.1 + 0.42 * np.sin(beat)
        shin = swing - 0.1 - 0.8 * max(np.cos(beat + 0.4), 0)**2
        knee = hanging(hip, 60, swing)
        ankle = hanging(knee, 58, shin)
        return [(ankle, hanging(ankle, 20, shin + 1.4), 7, 5, SHOES),
                (knee, ankle - 4j, 11, 7, TROUSERS), (hip, knee, 16, 11, TROUSERS)]

    def arm(beat: float) -> list[Limb]:
        swing = -0.6 * np.sin(beat)
        elbow = hanging(neck + 10j, 42, swing)
        return [(elbow, hanging(elbow, 42, 1.3 * swing + 0.55), 6, 5, SKIN),
                (neck + 10j, elbow, 10, 8, COAT)]

    return [*arm(phase + np.pi), *leg(phase + np.pi), *leg(phase),
            (neck, neck + 3 - 20j, 7, 7, SKIN), (neck + 16j, hip - 10j, 21, 20, COAT),
            (neck - 30j, neck - 3 - 25j, 18, 15, HAIR),
            (neck + 8 - 27j, neck + 9 - 18j, 13, 11, SKIN), *arm(phase)]


def add_limb(picture: Picture, limb: Limb) -> tuple[Picture, Picture]:
    """Returns the picture and the limb's cover. Its folds and shading move with it."""
    start, end, first_radius, last_radius, colour = limb
    length = abs(end - start)
    local = (PIXELS - start) * (length / (end - start))
    along = np.clip(local.real, 0, length)
    radius = first_radius + (last_radius - first_radius) * along / length
    cover = np.clip(radius + 0.5 - abs(local - along), 0, 1)
    folds = np.sin(local.real / 3 + 2 * np.sin(local.imag / 5)) * (colour in (COAT, TROUSERS))
    light = 0.88 - 0.16 * local.imag / radius + 0.06 * folds
    return laid_over(picture, light[..., None] * np.array(colour, np.float32), cover), cover


def draw() -> tuple[list[Picture], list[Picture]]:
    """The frames, without grain, and their masks."""
    layers = scenery()
    frames, masks = [], []
    for number in range(LENGTH):
        frame, mask = np.zeros((HEIGHT, WIDTH, 3)), np.zeros((HEIGHT, WIDTH))
        for layer, share in layers:
            shift = np.array([[1, 0, -share * PAN * number], [0, 1, 0]])
            seen = cv2.warpAffine(layer, shift, (WIDTH, HEIGHT), flags=cv2.INTER_CUBIC)
            frame = laid_over(frame, seen[..., :3], seen[..., 3])
        for limb in limbs(number):
            frame, cover = add_limb(frame, limb)
            mask = np.maximum(mask, cover)
        frames.append(blurred(frame, 0.5))
        masks.append(np.round(255 * mask).astype(np.uint8))
    return frames, masks
