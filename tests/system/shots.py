"""Small shots whose background is known, for the tests of remove and deflicker."""

import pathlib

import numpy

from support import blobs, noise, read, write

WIDTH, HEIGHT = 83, 57  # neither divides by anything that a pyramid would like
STAGES = ("fragment", "compute")


def landscape(length, pan, seed=1):
    """Frames of a textured wall, which slides left by `pan` pixels a frame."""
    wall = 20 + 0.7 * blobs(256, 64, seed) + 0.15 * noise(64, 256, 1, seed=seed)
    return numpy.stack([wall[:HEIGHT, pan * n:pan * n + WIDTH] for n in range(length)]).round()


def save(folder, frames, dtype=numpy.uint8):
    for number, frame in enumerate(frames):
        pixels = frame.clip(0, numpy.iinfo(dtype).max).round().astype(dtype)
        write(f"{folder}/{number:02}.png", pixels)


def load(folder):
    return numpy.stack([read(path) for path in sorted(pathlib.Path(folder).glob("*.png"))]) * 1.0


def rms(difference):
    return float(numpy.sqrt(numpy.mean(numpy.square(difference))))


def detail(frames):
    return float(numpy.abs(numpy.diff(frames, axis=2)).mean())
