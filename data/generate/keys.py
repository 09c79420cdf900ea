"""keys.py FRAGSYNTH: writes docs/images/keys.jpg, and prints the figures of docs/keys.md."""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

ROOT = Path(__file__).resolve().parents[2]
WIDTH, HEIGHT, LENGTH, COUNT, GAP = 240, 160, 48, 3, 6
# The frames at which the camera changes pace, and the share of its way that it has then come.
MOVES = {
    "rest, then pan": ((0, 28, 47), (0, 0.03, 1)),
    "pan, then rest": ((0, 18, 47), (0, 0.95, 1)),
    "two quick pans": ((0, 4, 14, 34, 44, 47), (0, 0, 0.5, 0.52, 1, 1)),
}


def panorama() -> Image.Image:
    """Three photographs side by side."""
    strip = Image.new("RGB", (3 * WIDTH, HEIGHT))
    for index, name in enumerate(("coffee", "chelsea", "rocket")):
        photo = Image.open(ROOT / f"data/photos/{name}.jpg").convert("RGB")
        strip.paste(photo.resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS), (index * WIDTH, 0))
    return strip


def paint(strip: Image.Image) -> Image.Image:
    """With colours that depend on the place, so that only a key can tell them."""
    wash = np.random.default_rng(1).integers(0, 256, (4, 18, 3), dtype=np.uint8)
    colours = Image.fromarray(wash).resize(strip.size, Image.Resampling.BICUBIC)
    return Image.blend(strip.filter(ImageFilter.MedianFilter(3)), colours, 0.4)


def view(strip: Image.Image, left: int) -> Image.Image:
    return strip.crop((left, 0, left + WIDTH, HEIGHT))


def render_error(program: str, folder: Path, lefts: list[int], keys: list[int]) -> float:
    """The mean difference of `video` from the true painting, in grey levels."""
    truth = paint(panorama())
    command = [program, "video", "-frames", "shot", "-cuts", "none", "-output", "out", "-quiet"]
    for key in keys:
        view(truth, lefts[key]).save(folder / f"painted{key}.png")
        command += ["-key", str(key), f"painted{key}.png"]
    subprocess.run(command, cwd=folder, check=True)
    errors = [
        abs(np.asarray(Image.open(folder / f"out/{frame}.png"), float) - view(truth, left)).mean()
        for frame, left in enumerate(lefts)
    ]
    return float(np.mean(errors))


def unshown(lefts: list[int], keys: list[int]) -> float:
    """The share of the clip's pixels that no key shows."""
    shown = np.zeros(3 * WIDTH, bool)
    for key in keys:
        shown[lefts[key]:lefts[key] + WIDTH] = True
    return 1 - float(np.mean([shown[left:left + WIDTH] for left in lefts]))


def draw(rows: dict[str, list[int]], lefts: list[int]) -> None:
    """For each choice of keys, the scene, dark where none of them shows it."""
    strip = panorama()
    sheet = Image.new("RGB", (strip.width, len(rows) * (HEIGHT + GAP) - GAP), "white")
    for row, keys in enumerate(rows.values()):
        picture = strip.point(lambda value: value // 5)
        for key in keys:
            picture.paste(view(strip, lefts[key]), (lefts[key], 0))
        pen = ImageDraw.Draw(picture)
        for place, key in enumerate(keys):
            pen.rectangle((lefts[key], 0, lefts[key] + WIDTH - 1, HEIGHT - 1), outline="white")
            corner = (lefts[key] + 6, 4 + 14 * place)
            pen.rectangle((corner, (corner[0] + 52, corner[1] + 11)), fill="black")
            pen.text((corner[0] + 2, corner[1]), f"frame {key}", fill="white")
        sheet.paste(picture, (0, row * (HEIGHT + GAP)))
    sheet.save(ROOT / "docs/images/keys.jpg", quality=88, subsampling=0, optimize=True)


def main() -> None:
    program, strip = str(Path(sys.argv[1]).resolve()), panorama()
    even = [(2 * index + 1) * LENGTH // (2 * COUNT) for index in range(COUNT)]
    for index, (name, (frames, shares)) in enumerate(MOVES.items()):
        way = np.interp(range(LENGTH), frames, shares) * (strip.width - WIDTH)
        lefts = [round(left) for left in way]
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            (folder / "shot").mkdir()
            for frame, left in enumerate(lefts):
                view(strip, left).save(folder / f"shot/{frame}.png")
            command = f"keys -frames shot -cuts none -count {COUNT} -output keys -json -quiet"
            answer = subprocess.check_output([program, *command.split()], cwd=folder)
            rows = {"even": even, "picked": json.loads(answer)["keys"]}
            for label, keys in rows.items():
                error = render_error(program, folder, lefts, keys)
                print(f"{name}: {label} {keys}: {unshown(lefts, keys):.1%} unshown, "
                      f"error {error:.1f}")
        if index == 0:
            draw(rows, lefts)


if __name__ == "__main__":
    main()
