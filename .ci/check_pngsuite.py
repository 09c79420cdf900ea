"""check_pngsuite.py DIR: each valid file of PngSuite gives the pixels that other decoders give,
and each invalid one (x*.png) a message."""
import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image


def expected_pixels(path: Path) -> NDArray[np.float64]:
    """RGBA on a 0..1 scale, from Pillow where it is exact and otherwise from ffmpeg."""
    depth, kind = path.read_bytes()[24:26]
    with Image.open(path) as image:
        width, height = image.size
        if depth < 16:
            if kind == 0 and "transparency" in image.info:  # Pillow leaves this value unscaled
                image.info["transparency"] *= 255 // (2**depth - 1)
            return np.asarray(image.convert("RGBA")) / 255
    clear = b"tRNS" in path.read_bytes()
    form = ("gray16le", "ya16le", "rgb48le", "rgba64le")[(kind & 2) + (kind >= 4 or clear)]
    command = ["ffmpeg", "-v", "error", "-i", str(path), "-f", "rawvideo", "-pix_fmt", form, "-"]
    samples = np.frombuffer(subprocess.check_output(command), "<u2")
    return as_rgba(samples.reshape(height, width, -1) / 65535)


def as_rgba(pixels: NDArray[np.float64]) -> NDArray[np.float64]:
    channels = pixels.shape[2]
    alpha = pixels[..., -1] if channels % 2 == 0 else np.ones(pixels.shape[:2])
    return np.dstack([pixels[..., [0, 1, 2] if channels > 2 else [0, 0, 0]], alpha])


def is_right(path: Path, result: dict[str, str]) -> bool:
    if path.name.startswith("x"):
        return result["status"] == "failed" and path.name in result["error"]
    return result["status"] == "done" and np.allclose(as_rgba(np.load(result["output"])),
                                                      expected_pixels(path), rtol=0, atol=1e-6)


def main() -> int:
    files = sorted(Path(sys.argv[1]).rglob("*.png"))
    with tempfile.TemporaryDirectory() as folder:
        jobs = [shlex.join(["filter", str(path), "-output", f"{folder}/{number}.npy"])
                for number, path in enumerate(files)]
        done = subprocess.run([os.environ["BUILD"] + "/fragsynth", "batch", "-", "-json"],
                              input="\n".join(jobs), text=True, capture_output=True, check=False)
        results = [json.loads(line) for line in done.stdout.splitlines()]
        if not files or done.returncode != 1 or len(results) != len(files):
            sys.exit(f"{len(files)} files, {len(results)} results:\n{done.stderr}")
        wrong = [path.name for path, result in zip(files, results) if not is_right(path, result)]
    print(f"PngSuite: {len(files) - len(wrong)} of {len(files)} files are right", *wrong)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
