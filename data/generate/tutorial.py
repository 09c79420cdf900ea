"""tutorial.py PROGRAM: runs the commands of docs/tutorial.md, and writes that page's pictures."""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BALLOON = (120, 27, 270, 217)  # where it is in frame 14
GAP = 8


def follow_page(program: Path, checkout: Path) -> None:
    (checkout / "data").symlink_to(ROOT / "data")
    (checkout / "build").mkdir()
    (checkout / "build/fragsynth").symlink_to(program)
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    subprocess.run(["sh", "-ec", "".join(blocks)], cwd=checkout, check=True)


def save_sheet(name: str, rows: list[list[Image.Image]], scale: float = 1) -> None:
    width, height = (round(side * scale) for side in rows[0][0].size)
    size = (len(rows[0]) * (width + GAP) - GAP, len(rows) * (height + GAP) - GAP)
    sheet = Image.new("RGB", size, "white")
    for y, row in enumerate(rows):
        for x, panel in enumerate(row):
            sheet.paste(panel.resize((width, height), Image.Resampling.LANCZOS),
                        (x * (width + GAP), y * (height + GAP)))
    sheet.save(ROOT / f"docs/images/tutorial_{name}.jpg", quality=88, subsampling=0, optimize=True)


def footage(number: int) -> Image.Image:
    return Image.open(ROOT / f"data/balloon/frames/{number:03}.jpg")


def main() -> None:
    with tempfile.TemporaryDirectory() as checkout:
        follow_page(Path(sys.argv[1]).resolve(), Path(checkout))

        def made(folder: str, number: int) -> Image.Image:
            picture = Image.open(f"{checkout}/build/tutorial/{folder}/{number:05}.png")
            paper = Image.new("RGBA", picture.size, "lightgrey")
            return Image.alpha_composite(paper, picture.convert("RGBA")).convert("RGB")

        shown = (4, 12, 19)
        rows = [[footage(n) for n in shown], [made("final", n) for n in shown]]
        save_sheet("result", rows, 2 / 3)
        save_sheet("key", [[footage(0), made("keys", 0)]])
        save_sheet("trust", [[made("one-key", 23), made("trust", 23)]])
        steps = ("one-key", "two-keys", "masks", "final")
        save_sheet("steps", [[made(step, 14).crop(BALLOON) for step in steps]], 1.6)
        layers = ("each/layer1", "each/layer2", "layered")
        save_sheet("layers", [[made(layer, n) for layer in layers] for n in (4, 20)], 2 / 3)


if __name__ == "__main__":
    main()
