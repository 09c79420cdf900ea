"""restore.py PROGRAM: writes the pictures of docs/remove.md and docs/deflicker.md."""
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
SHOT = ROOT / "data/balloon"
SHOWN_FRAME = 4
GAP = 8


def load(folder: Path) -> list[Image.Image]:
    return [Image.open(path).convert("RGB") for path in sorted(folder.iterdir())]


def run(output: Path, *words: object) -> list[Image.Image]:
    given = [*words, "-frames", SHOT / "frames", "-output", output, "-quiet"]
    subprocess.run([sys.argv[1], *map(str, given)], check=True)
    return load(output)


def restyled(frame: Image.Image, seed: int) -> Image.Image:
    """Stronger colours, with a tint and blotches that differ from frame to frame."""
    random = np.random.default_rng(seed)
    colour = np.asarray(frame, float)
    coarse = Image.fromarray(random.integers(256, size=(12, 20, 3), dtype=np.uint8))
    blotches = np.asarray(coarse.resize(frame.size, Image.Resampling.BICUBIC)) / 8 - 16
    vivid = 1.7 * colour - 0.75 * colour.mean(axis=2, keepdims=True)
    return Image.fromarray((vivid * random.normal(1, 0.05, 3) + blotches).clip(0, 255).astype("B"))


def strips(frames: list[Image.Image]) -> Image.Image:
    """Each column band comes from the next frame, so flicker shows as stripes."""
    sheet = frames[0].copy()
    for number, frame in enumerate(frames):
        left = sheet.width * number // len(frames)
        sheet.paste(frame.crop((left, 0, *frame.size)), (left, 0))
    return sheet


def save_pair(name: str, before: Image.Image, after: Image.Image) -> None:
    sheet = Image.new("RGB", (2 * before.width + GAP, before.height), "white")
    sheet.paste(before)
    sheet.paste(after, (before.width + GAP, 0))
    sheet.save(ROOT / f"docs/images/{name}.jpg", quality=88, subsampling=0, optimize=True)


def main() -> None:
    frames = load(SHOT / "frames")
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        clean = run(work / "clean", "remove", "-masks", SHOT / "masks", "-grow", 3)
        save_pair("remove", frames[SHOWN_FRAME], clean[SHOWN_FRAME])
        styled = [restyled(frame, number) for number, frame in enumerate(frames)]
        for number, picture in enumerate(styled):
            picture.save(work / f"{number}.png")
        steady = run(work / "steady", "deflicker", "-styled", work / "%d.png")
        save_pair("deflicker", strips(styled[6:18]), strips(steady[6:18]))


if __name__ == "__main__":
    main()
