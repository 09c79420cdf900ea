"""before_after.py DEMO.png: writes the README's picture from the result of `make demo`."""
import sys
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
CASE = ROOT / "data/still_life"
GAP = 8


def main() -> None:
    """A sphere and its painting, small; then the render and what fragsynth made of it."""
    result = Image.open(sys.argv[1])
    width, height = result.size
    small = ((height - GAP) // 2 * 4 // 3, (height - GAP) // 2)
    sheet = Image.new("RGB", (small[0] + 2 * (width + GAP), height), "white")
    for row, name in enumerate(("source_light.png", "style.png")):
        sphere = Image.open(CASE / name).resize(small, Image.Resampling.LANCZOS)
        sheet.paste(sphere, (0, row * (small[1] + GAP)))
    sheet.paste(Image.open(CASE / "target_light.png"), (small[0] + GAP, 0))
    sheet.paste(result, (small[0] + width + 2 * GAP, 0))
    sheet.save(ROOT / "docs/images/still_life.jpg", quality=88, subsampling=0, optimize=True)


if __name__ == "__main__":
    main()
