"""roto.py PROGRAM: writes the picture of docs/roto.md, from data/balloon."""
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
SHOT = ROOT / "data/balloon"
VIEW = (80, 0, 380, 270)
GAP = 8


def main() -> None:
    """The first frame's drawn matte; then the last frame, its matte and its cut-out."""
    key, frame = SHOT / "masks/000.png", Image.open(SHOT / "frames/023.jpg")
    with tempfile.TemporaryDirectory() as work:
        subprocess.run([sys.argv[1], "roto", "-frames", str(SHOT / "frames"), "-keys", str(key),
                        "-cutout", "-output", work], check=True)
        cutout = Image.open(f"{work}/023.png").convert("RGBA")
    panels = [Image.open(key), frame, cutout.getchannel("A"),
              Image.alpha_composite(Image.new("RGBA", frame.size, "teal"), cutout)]
    step = VIEW[2] - VIEW[0] + GAP
    sheet = Image.new("RGB", (len(panels) * step - GAP, VIEW[3]), "white")
    for column, panel in enumerate(panels):
        sheet.paste(panel.crop(VIEW), (column * step, 0))
    sheet.save(ROOT / "docs/images/roto.jpg", quality=88, subsampling=0, optimize=True)


if __name__ == "__main__":
    main()
