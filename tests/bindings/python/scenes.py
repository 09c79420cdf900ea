"""Small pictures and clips, and the program to compare results with."""

import os
import pathlib
import re
import subprocess
import sys
import textwrap

import numpy as np

import _fragsynth_native

WIDTH, HEIGHT = 48, 32
PROGRAM = pathlib.Path(os.environ.get("FRAGSYNTH_LIBRARY", _fragsynth_native.__file__)).with_name(
    _fragsynth_native.PROGRAM)


def blobs(width=WIDTH, height=HEIGHT, seed=0):
    coarse = np.random.default_rng(seed).random((height // 6 + 3, width // 6 + 3, 3))
    picture = coarse.repeat(6, 0).repeat(6, 1)
    for axis in (0, 1):
        picture = sum(np.roll(picture, shift, axis) for shift in range(4)) / 4
    return (255 * picture[4:4 + height, 4:4 + width]).astype(np.uint8)


def pan(count, seed=0):
    scene = blobs(WIDTH + count, HEIGHT, seed)
    return [scene[:, number:number + WIDTH] for number in range(count)]


def box(number):
    mask = np.zeros((HEIGHT, WIDTH), bool)
    mask[10:22, 8 + 2 * number % 24:20 + 2 * number % 24] = True
    return mask


def crossed(count):
    """A pan, which a red box crosses."""
    return [np.where(box(number)[..., None], np.uint8([250, 20, 20]), frame)
            for number, frame in enumerate(pan(count))]


def images(results, first=0):
    results = list(results)
    assert [number for number, _ in results] == list(range(first, first + len(results)))
    return np.stack([image for _, image in results])


def assert_same(first, second):
    assert (first.shape, first.dtype) == (second.shape, second.dtype)
    np.testing.assert_array_equal(first, second)


def save(path, picture):
    picture = picture * np.uint8(255) if picture.dtype == bool else picture
    path = pathlib.Path(path)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(b"P%d %d %d 255\n" % (3 + picture.ndim, picture.shape[1], picture.shape[0])
                     + picture.tobytes())


def save_all(folder, pictures):
    for number, picture in pictures.items() if isinstance(pictures, dict) else enumerate(pictures):
        save(f"{folder}/{number}.{'ppm' if picture.ndim == 3 else 'pgm'}", picture)


def load(path):
    data = pathlib.Path(path).read_bytes()
    head = re.match(rb"P([56])\s+(\d+)\s+(\d+)\s+255\s", data)
    shape = (int(head[3]), int(head[2])) + ((3,) if head[1] == b"6" else ())
    return np.frombuffer(data[head.end():], np.uint8).reshape(shape)


def run_program(line):
    done = subprocess.run([PROGRAM, *line.split()], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr


def run_python(script, **environment):
    """In a file, which spawned workers can import."""
    pathlib.Path("script.py").write_text(textwrap.dedent(script))
    return subprocess.run([sys.executable, "script.py"], capture_output=True, text=True,
                          timeout=300, env={**os.environ, **environment})
