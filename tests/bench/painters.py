"""Simulated artists. Each paints any frame of a shot in one medium, always by the same rules.

A painter takes a BGR frame, the subject's mask (white on black) and a seed, and returns a BGR
picture. The seed places the strokes, while colours follow from the frame alone, so the painting of
a later frame is a fair answer for a key painted on an earlier one. Lengths are in pixels of a frame
480 high, and scale with the frame.
"""

from collections.abc import Callable
from math import ceil
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]
Painter = Callable[[Picture, Picture, int], Picture]
Chance = np.random.Generator

INK = (18, 14, 16)
PAPER = (232, 243, 247)
# In Lab. The darkest fill is far lighter than the ink, so that a score can tell the two apart.
FILL_LIGHTNESS = (105, 145, 185, 225)
FILL_CHROMA_STEP = 18
SUBPIXEL_BITS = 4


def unit_of(picture: Picture) -> float:
    return float(min(picture.shape[:2]) / 480)


def blurred(picture: Picture, sigma: float) -> Picture:
    return np.asarray(cv2.GaussianBlur(picture.astype(np.float32), (0, 0), sigma))


def to_bytes(picture: Picture) -> Picture:
    return np.asarray(np.clip(picture + 0.5, 0, 255), np.uint8)


def lightness(picture: Picture) -> Picture:
    """From 0 to 1."""
    return np.asarray(cv2.cvtColor(picture.astype(np.float32), cv2.COLOR_BGR2GRAY) / 255)


def laid_over(under: Picture, over: Picture | tuple[int, ...], cover: Picture) -> Picture:
    share = np.clip(cover, 0, 1)[..., None]
    return np.asarray(under * (1 - share) + np.asarray(over, np.float32) * share)


def mottle(like: Picture, size: float, chance: Chance) -> Picture:
    """Smooth noise about 0 with a deviation of 1, in blobs of that many pixels."""
    height, width = like.shape[:2]
    coarse = chance.standard_normal((int(height / size) + 2, int(width / size) + 2), np.float32)
    smooth = cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
    return np.asarray(smooth / smooth.std())


def wobbled(picture: Picture, reach: float, size: float, chance: Chance) -> Picture:
    """As an unsteady hand would copy it: no point moves further than reach."""
    down, across = np.indices(picture.shape[:2], np.float32)
    x, y = (np.tanh(mottle(picture, size, chance)) * np.float32(reach / 2**0.5) for _ in "xy")
    return np.asarray(cv2.remap(picture, across + x, down + y, cv2.INTER_LINEAR, None,
                                cv2.BORDER_REPLICATE))


def distance_from(marked: Picture) -> Picture:
    return np.asarray(cv2.distanceTransform((~marked).astype(np.uint8), cv2.DIST_L2, 5))


def line_along(marked: Picture, width: Picture | float) -> Picture:
    """The cover of a line that follows the marked pixels."""
    return blurred(np.clip(width / 2 + 0.5 - distance_from(marked), 0, 1), 0.5)


def rim(mask: Picture) -> Picture:
    """The subject's outermost pixels. The frame's own border is no outline."""
    inside = (blurred(mask, unit_of(mask)) > 127).astype(np.uint8)
    return np.asarray(inside > cv2.erode(inside, np.ones((3, 3), np.uint8)))


def strong_edges(frame: Picture, contrast: float) -> Picture:
    """Long edges only, since an artist leaves out specks."""
    unit = unit_of(frame)
    edges = cv2.Canny(to_bytes(blurred(frame, 2 * unit)), contrast / 2 / unit, contrast / unit,
                      L2gradient=True)
    _, pieces, sizes, _ = cv2.connectedComponentsWithStats(edges)
    return np.asarray((edges > 0) & (sizes[:, cv2.CC_STAT_AREA] > 30 * unit)[pieces])


def simplified(frame: Picture, mask: Picture) -> Picture:
    """Shapes without their texture. The subject's colours stay out of the background's."""
    small = cv2.resize(frame, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA).astype(np.float32)
    for _ in range(3):
        small = cv2.bilateralFilter(small, 0, 45, 3 * unit_of(frame))
    large = cv2.resize(small, frame.shape[1::-1], interpolation=cv2.INTER_LINEAR)
    sigma, inside = 2 * unit_of(frame), (mask > 127)[..., None]
    parts = [blurred(large * side, sigma) / (blurred(side, sigma)[..., None] + 1e-6)
             for side in (inside, ~inside)]
    return np.where(inside, parts[0], parts[1])


def louder(picture: Picture, saturation: float) -> Picture:
    grey = 255 * lightness(picture)[..., None]
    return np.asarray(np.clip(grey + (picture - grey) * saturation, 0, 255))


def flat_fills(frame: Picture, mask: Picture, saturation: float) -> Picture:
    """From a palette that is the same for every frame."""
    lab = cv2.cvtColor(to_bytes(louder(simplified(frame, mask), saturation)), cv2.COLOR_BGR2Lab)
    tone = np.minimum(lab[..., 0] // 56, len(FILL_LIGHTNESS) - 1).astype(int)
    hue = np.round((lab[..., 1:] - 128.0) / FILL_CHROMA_STEP) * FILL_CHROMA_STEP + 128
    fills = to_bytes(np.dstack([np.take(FILL_LIGHTNESS, tone), hue]))
    # The median rounds the shapes off, and takes out those too thin to fill by hand.
    fills = cv2.medianBlur(fills, 2 * round(3 * unit_of(frame)) + 1)
    return blurred(cv2.cvtColor(fills, cv2.COLOR_Lab2BGR), 0.5)


def scattered(like: Picture, spacing: float, chance: Chance) -> Picture:
    """Points that cover the picture evenly, as rows of x and y in random order."""
    height, width = like.shape[:2]
    cells = spacing * np.argwhere(np.ones((ceil(width / spacing), ceil(height / spacing))))
    return np.asarray(chance.permutation(cells + chance.uniform(0, spacing, cells.shape)))


def sampled(picture: Picture, points: Picture) -> Picture:
    x, y = np.clip(points, 0, np.array(picture.shape[1::-1]) - 1).astype(int).T
    return np.asarray(picture[y, x])


def draw_stroke(canvas: Picture, path: Picture, colour: Any, width: float) -> None:
    points = np.round(path * 2**SUBPIXEL_BITS).astype(np.int32)
    cv2.polylines(canvas, [points], False, colour, max(round(width), 1), cv2.LINE_AA, SUBPIXEL_BITS)


def brush_headings(frame: Picture) -> Picture:
    """Unit vectors along the edges, by the structure tensor, and on a slant where it is plain."""
    unit = unit_of(frame)
    dy, dx = np.gradient(blurred(255 * lightness(frame), 2 * unit) * unit)
    angle = np.arctan2(blurred(-2 * dx * dy, 7 * unit) - 0.3,
                       blurred(dy * dy - dx * dx, 7 * unit) + 0.3) / 2
    return np.dstack([np.cos(angle), np.sin(angle)])


def brush_paths(starts: Picture, headings: Picture, colours: Picture, step: float) -> Picture:
    """A path through each start, which stops at either end where the colour changes."""
    loaded, halves = sampled(colours, starts), []
    for sign in (-1, 1):
        points, heading = [starts], sign * sampled(headings, starts)
        going = np.ones(len(starts), bool)
        for _ in range(4):
            turned = sampled(headings, points[-1])
            heading = np.where((turned * heading).sum(axis=1, keepdims=True) < 0, -turned, turned)
            going &= abs(sampled(colours, points[-1] + step * heading) - loaded).max(axis=1) < 45
            points.append(points[-1] + step * heading * going[:, None])
        halves.append(points)
    return np.stack(halves[0][:0:-1] + halves[1], axis=1)


def oil(frame: Picture, mask: Picture, seed: int) -> Picture:
    """Long strokes in three sizes of brush, after Hertzmann, "Painterly Rendering", 1998."""
    chance, unit = np.random.default_rng(seed), unit_of(frame)
    headings, model = brush_headings(frame), louder(frame, 1.4)
    canvas, ridges = to_bytes(blurred(model, 4 * unit)), np.zeros(mask.shape, np.uint8)
    # A finer brush goes only where the canvas is still that far from the frame.
    for brush, tolerance in ((9 * unit, -1), (5 * unit, 17), (3 * unit, 28)):
        colours = blurred(model, brush / 3)
        missed = blurred(abs(canvas - colours).max(axis=2), brush / 2) * (1 + mask / 512)
        starts = scattered(frame, 1.3 * brush, chance)
        starts = starts[sampled(missed, starts) > tolerance]
        loads = (sampled(colours, starts) + chance.normal(0, 9, (len(starts), 1)) +
                 chance.normal(0, 4, (len(starts), 3)))
        for path, load in zip(brush_paths(starts, headings, colours, 0.7 * brush), loads):
            height = chance.uniform(60, 200)
            draw_stroke(canvas, path, load.tolist(), brush)
            draw_stroke(ridges, path, height, brush)
            for bristle in chance.uniform(-0.35, 0.35, (2, 2)) * brush:
                draw_stroke(ridges, path + bristle, height + chance.normal(0, 45), 1)
    dy, dx = np.gradient(blurred(ridges, 0.8))
    return to_bytes(canvas + 0.35 * (dx + dy)[..., None])


def cel(frame: Picture, mask: Picture, seed: int) -> Picture:
    """Flat fills, and an even line of ink round the subject. Nothing in it is random."""
    outline = line_along(rim(mask), 3.5 * unit_of(frame))
    return to_bytes(laid_over(flat_fills(frame, mask, 1.5), INK, outline))


def heavy_line(frame: Picture, mask: Picture, seed: int) -> Picture:
    """A comic: loud flat colour, a brushed outline that swells, and pen lines on strong edges."""
    chance, unit = np.random.default_rng(seed), unit_of(frame)
    swell = np.tanh(mottle(frame, 30 * unit, chance))
    outline = line_along(rim(mask), (7 + 1.5 * swell) * unit)
    edges = np.where(mask > 127, strong_edges(frame, 50), strong_edges(frame, 110))
    inner = line_along(edges, (2.2 + 0.7 * swell) * unit)
    return to_bytes(laid_over(flat_fills(frame, mask, 2.1), INK, np.maximum(outline, inner)))


def hatching(frame: Picture, mask: Picture, seed: int) -> Picture:
    """Pencil on rough paper: the darker the tone, the more layers of lines cross."""
    chance, unit = np.random.default_rng(seed), unit_of(frame)
    tone = lightness(simplified(frame, mask))
    lead = 0.9 * line_along(rim(mask), 2.4 * unit)
    lead = np.maximum(lead, 0.6 * line_along(strong_edges(frame, 70), 1.4 * unit))
    for below, degrees in ((0.75, -50), (0.52, 35), (0.36, -15), (0.2, 80)):
        # Drawn at twice the size, since OpenCV's thinnest line is too thick for a pencil.
        layer = np.zeros(2 * np.array(mask.shape), np.uint8)
        along = np.exp(1j * np.radians(degrees))
        for start in scattered(frame, 19 * unit, chance):
            heading = along * np.exp(1j * chance.normal(0, 0.06))
            # The hand makes a few parallel lines in one go.
            for row in (-1, 0, 1):
                ends = (np.array([-1, 1]) * chance.uniform(10, 20, 2) + 5j * row) * heading * unit
                draw_stroke(layer, 2 * (start + np.stack([ends.real, ends.imag], axis=1)),
                            chance.uniform(120, 230), 1.4 * unit)
        lines = cv2.resize(layer, mask.shape[::-1], interpolation=cv2.INTER_AREA) / 255
        lead = 1 - (1 - lead) * (1 - lines * np.clip((below - tone) / 0.1 + 0.5, 0, 1))
    tooth = mottle(frame, 1.6 * unit, chance)
    paper = np.array(PAPER) * (1 + 0.012 * tooth - 0.15 * (1 - tone) ** 2)[..., None]
    return to_bytes(laid_over(paper, (52, 46, 46), lead * (0.92 + 0.14 * tooth)))


def watercolour(frame: Picture, mask: Picture, seed: int) -> Picture:
    """Washes of uneven density, after Bousseau et al., "Interactive Watercolor Rendering", 2006."""
    chance, unit = np.random.default_rng(seed), unit_of(frame)
    shapes = louder(simplified(frame, mask), 1.6)
    washes = wobbled(0.7 * flat_fills(frame, mask, 1.6) + 0.3 * shapes, 2 * unit, 9 * unit, chance)
    # Colours run together where the paper was wet, which the subject's seldom is.
    wet = np.clip(mottle(frame, 70 * unit, chance) - 0.6, 0, 1) * (1 - blurred(mask, unit) / 300)
    bled = wobbled(blurred(washes, 5 * unit), 6 * unit, 7 * unit, chance)
    washes = laid_over(washes, bled, wet)
    # Pigment gathers at the edge of a wash as it dries, and in the hollows of the paper.
    edges = np.linalg.norm(washes - blurred(washes, 2 * unit), axis=2)
    tooth = mottle(frame, 2 * unit, chance)
    density = (0.72 + 0.45 * np.tanh(blurred(edges, 0.6 * unit) / 14) + 0.035 * tooth +
               0.07 * mottle(frame, 40 * unit, chance) + 0.03 * mottle(frame, 9 * unit, chance))
    passed = (0.04 + 0.96 * washes / 255) ** density[..., None]
    return to_bytes(passed * PAPER + 1.5 * np.gradient(tooth, axis=0)[..., None])


PAINTERS: dict[str, Painter] = {
    painter.__name__: painter for painter in (oil, cel, hatching, watercolour, heavy_line)}
