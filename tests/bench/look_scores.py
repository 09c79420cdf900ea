"""Measures of how far a result looks like the painter's own. bench_look.py describes each."""

from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from bench_tracking import decibels
from cases import detail
from painters import Picture, blurred, distance_from, lightness, rim

FLAT_LEVELS = 3
# The brightest channel of what is wholly ink, and of what has none.
INK_LEVELS = (40, 80)
# How much darker than both its sides a line is when it begins to count, and when it counts in full.
LINE_DEPTHS = (40, 100)


class Sample(NamedTuple):
    result: Picture
    truth: Picture
    mask: Picture
    ever_covered: Picture  # where the subject is, in this frame or in a key
    slack: float  # how many pixels a line may lie from its place


def tone(sample: Sample) -> float:
    return decibels([np.mean(blurred(sample.result - 1.0 * sample.truth, 3)**2)])


def alignment(picture: Picture) -> float:
    """Gradients add up, with their angles doubled, only where they are parallel."""
    dy, dx = np.gradient(lightness(picture))
    doubled = (dx + 1j * dy)**2 / (np.hypot(dx, dy) + 1e-6)
    return float(np.hypot(blurred(doubled.real, 2), blurred(doubled.imag, 2)).sum() /
                 abs(doubled).sum())


def strokes(sample: Sample) -> float:
    return alignment(sample.result) / alignment(sample.truth)


def fine_detail(sample: Sample) -> float:
    return detail(sample.result) / detail(sample.truth)


def level_within(picture: Picture, radius: int) -> Picture:
    window = np.ones((2 * radius + 1,) * 2, np.uint8)
    spread = cv2.dilate(picture, window) - cv2.erode(picture, window)
    return np.asarray((spread <= FLAT_LEVELS).all(axis=2))


def flat(sample: Sample) -> float:
    # The wider window forgives a border between two fills for being a little out of place.
    return float(level_within(sample.result, 2)[level_within(sample.truth, 5)].mean())


def ink(picture: Picture) -> Picture:
    return np.asarray(np.interp(picture.max(axis=2), INK_LEVELS, (1, 0)))


def outline(sample: Sample) -> float:
    return float((distance_from(ink(sample.result) > 0.5)[rim(sample.mask)] <= sample.slack).mean())


def ink_or_trace(picture: Picture) -> Picture:
    """Ink that was left behind is often faded to a grey line, which the eye still sees."""
    depth = cv2.morphologyEx(picture.max(axis=2), cv2.MORPH_BLACKHAT, np.ones((5, 5), np.uint8))
    return np.asarray(np.maximum(ink(picture), np.interp(depth, LINE_DEPTHS, (0, 1))))


def ghost(sample: Sample) -> float:
    drawn = ink_or_trace(sample.truth)
    is_stray = distance_from(drawn > 0) > sample.slack
    return float(ink_or_trace(sample.result)[is_stray].sum() / drawn.sum())


def still_set(sample: Sample) -> float:
    shown = distance_from(sample.ever_covered) > 6
    return decibels([np.mean((sample.result - 1.0 * sample.truth)[shown]**2)])


SCORES: dict[str, Callable[[Sample], float]] = {
    "tone": tone, "strokes": strokes, "detail": fine_detail, "flat": flat, "outline": outline,
    "ghost": ghost, "set": still_set}
