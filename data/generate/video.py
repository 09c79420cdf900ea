"""video.py FRAGSYNTH: writes docs/images/video.webp, the README's animation of the sample shot."""
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
SHOT = ROOT / "data/balloon"
OUTPUT = ROOT / "docs/images/video.webp"
GAP = 8
FRAME_MILLISECONDS = 83
MOST_BYTES = 490_000


def side_by_side(footage: Path, key: Path, painted: Path) -> Image.Image:
    """The footage and the key, small; then the result at its own size."""
    result = Image.open(painted)
    height = (result.height - GAP) // 2
    width = height * result.width // result.height
    sheet = Image.new("RGB", (width + GAP + result.width, result.height), "white")
    for top, path in ((0, footage), (height + GAP, key)):
        sheet.paste(Image.open(path).resize((width, height), Image.Resampling.LANCZOS), (0, top))
    sheet.paste(result, (width + GAP, 0))
    return sheet


def main() -> None:
    key, = (SHOT / "keys").iterdir()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([Path(sys.argv[1]).resolve(), "video", "-quiet", "-frames", SHOT / "frames",
                        "-keys", key, "-output", f"{folder}/%03d.png"], check=True)
        first, *rest = (side_by_side(frame, key, Path(folder, f"{frame.stem}.png"))
                        for frame in sorted((SHOT / "frames").iterdir()))
    for quality in range(60, 0, -4):
        # Every frame is stored whole, since WebP's differences turn a slow pan into blocks.
        first.save(OUTPUT, save_all=True, append_images=rest, loop=0, duration=FRAME_MILLISECONDS,
                   quality=quality, method=6, kmin=0, kmax=1)
        if OUTPUT.stat().st_size <= MOST_BYTES:
            break
    print(f"{OUTPUT}: {OUTPUT.stat().st_size} bytes at quality {quality}")


if __name__ == "__main__":
    main()
