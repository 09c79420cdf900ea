"""gallery.py PROGRAM: writes the manual's pictures of the ready commands, from data/photos."""
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

ROOT = Path(__file__).resolve().parents[2]
PHOTOS = ROOT / "data/photos"
SIZE = (400, 300)
GAP = 8

Pair = tuple[Image.Image, Image.Image]


def run(work: Path, command: str, picture: Image.Image, *flags: str) -> Image.Image:
    picture.save(work / "in.png")
    program = Path(sys.argv[1]).resolve()
    subprocess.run([program, command, "in.png", *flags, "-output", "out.png"], check=True, cwd=work)
    return Image.open(work / "out.png").convert("RGB")


def inpainted(work: Path) -> Pair:
    photo = Image.open(PHOTOS / "rocket.jpg").convert("RGB")
    mask = Image.new("L", photo.size)
    ImageDraw.Draw(mask).rounded_rectangle((298, 118, 346, 385), 12, fill=255)
    mask.save(work / "mask.png")
    view = (120, 80, 520, 380)
    return photo.crop(view), run(work, "inpaint", photo, "-mask", "mask.png").crop(view)


def grown(work: Path) -> Pair:
    sample = Image.open(PHOTOS / "gravel.png").crop((0, 0, 180, 180))
    shown = Image.new("RGB", SIZE, "white")
    shown.paste(sample, ((SIZE[0] - sample.width) // 2, (SIZE[1] - sample.height) // 2))
    return shown, run(work, "texture", sample, "-size", f"{SIZE[0]}x{SIZE[1]}", "-tile", "-mirror")


def upscaled(work: Path) -> Pair:
    """The example is the left of the cat's face, and the input the right."""
    photo = Image.open(PHOTOS / "chelsea.jpg")
    photo.crop((0, 0, 230, 300)).save(work / "example.png")
    small = photo.crop((230, 0, 450, 300)).reduce(4)
    sharp = run(work, "upscale", small, "-example", "example.png", "-factor", "4")
    return small.resize(sharp.size, Image.Resampling.LANCZOS), sharp


def save_stylized(work: Path) -> None:
    photo = Image.open(PHOTOS / "chelsea.jpg").crop((60, 0, 400, 300))
    painting = ROOT / "data/balloon/keys/012.png"
    panels = [photo, ImageOps.fit(Image.open(painting), photo.size)] + [
        run(work, "stylize", photo, "-style", str(painting), "-colours", colours)
        for colours in ("photo", "painting")]
    sheet = Image.new("RGB", (len(panels) * (photo.width + GAP) - GAP, photo.height), "white")
    for column, panel in enumerate(panels):
        sheet.paste(panel, (column * (photo.width + GAP), 0))
    sheet.save(ROOT / "docs/images/stylize.jpg", quality=88, subsampling=0, optimize=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as work:
        save_stylized(Path(work))
        pairs = [make(Path(work)) for make in (inpainted, grown, upscaled)]
    width = sum(before.width + GAP for before, _ in pairs) - GAP
    sheet = Image.new("RGB", (width, 2 * SIZE[1] + GAP), "white")
    for column, pair in enumerate(pairs):
        for row, picture in enumerate(pair):
            sheet.paste(picture, (column * (SIZE[0] + GAP), row * (SIZE[1] + GAP)))
    sheet.save(ROOT / "docs/images/recipes.jpg", quality=88, subsampling=0, optimize=True)


if __name__ == "__main__":
    main()
