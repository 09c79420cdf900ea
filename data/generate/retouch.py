"""retouch.py PROGRAM: writes the picture of docs/retouch.md, from data/balloon."""
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parents[2]
FRAMES = ROOT / "data/balloon/frames"
KEY, SHOWN = 23, (0, 12, 23)
VIEW = (60, 20, 360, 250)
GAP = 8


def main() -> None:
    key = Image.open(FRAMES / f"{KEY:03}.jpg")
    draw = ImageDraw.Draw(key)
    draw.text((218, 84), "UP!", (20, 30, 90), ImageFont.truetype("DejaVuSans-Bold.ttf", 34), "mm")
    draw.text((180, 205), "LANDING FIELD", "white", ImageFont.truetype("DejaVuSans-Bold.ttf", 20),
              "mm")
    width, height = VIEW[2] - VIEW[0] + GAP, VIEW[3] - VIEW[1] + GAP
    sheet = Image.new("RGB", (len(SHOWN) * width - GAP, 2 * height - GAP), "white")
    with tempfile.TemporaryDirectory() as work:
        key.save(f"{work}/{KEY}.png")
        subprocess.run([sys.argv[1], "video", "-over", "-frames", FRAMES, "-keys",
                        f"{work}/{KEY}.png", "-output", f"{work}/out"], check=True)
        for column, number in enumerate(SHOWN):
            paths = (FRAMES / f"{number:03}.jpg", Path(work) / f"out/{number:03}.png")
            for row, path in enumerate(paths):
                sheet.paste(Image.open(path).crop(VIEW), (column * width, row * height))
    sheet.save(ROOT / "docs/images/retouch.jpg", quality=88, subsampling=0, optimize=True)


if __name__ == "__main__":
    main()
