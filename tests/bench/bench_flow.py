"""Scores the flow command at each preset: its mean end-point error in pixels, and its time.

A case is a folder with two pictures and the true motion from the first to the second in a .flo
file, as the Middlebury benchmark has them. Without one, three are made from a frame of the sample
shot. The fast preset is the flow of the clip commands' default.
It needs Debian's python3-opencv, whose own Dense Inverse Search runs beside it.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

PROGRAM = Path(os.environ.get("BUILD", "build")) / "fragsynth"
SAMPLE = Path(__file__).parents[2] / "data/balloon/keys/012.png"
UNKNOWN_MOTION = 1e6
DISC_RADIUS = 9


def write_case(folder: Path, first: NDArray[Any], second: NDArray[Any],
               truth: NDArray[Any]) -> Path:
    folder.mkdir()
    for name, frame in (("0.png", first), ("1.png", second)):
        cv2.imwrite(str(folder / name), frame.clip(0, 255).astype(np.uint8))
    cv2.writeOpticalFlow(str(folder / "truth.flo"), truth.astype(np.float32))
    return folder


def make_cases(work: Path) -> list[Path]:
    picture = cv2.imread(str(SAMPLE))
    height, width = picture.shape[:2]
    grid = np.dstack(np.meshgrid(np.arange(width), np.arange(height))).astype(np.float32)
    moved = cv2.transform(grid, cv2.getRotationMatrix2D((width / 3, height / 2), 2, 0.95))
    turned = cv2.remap(picture, moved, None, cv2.INTER_CUBIC)

    # Discs cut from the picture turned upside down, each moving about its own width.
    random = np.random.default_rng(1)
    discs, truth = [picture.copy(), picture.copy()], np.full_like(grid, 2 * UNKNOWN_MOTION)
    for centre in grid[40:-40:70, 40:-40:70].reshape(-1, 2):
        angle = random.uniform(0, 2 * np.pi)
        motion = np.rint(np.multiply(2 * DISC_RADIUS, (np.cos(angle), np.sin(angle)))).astype(int)
        y, x = np.nonzero(np.linalg.norm(grid - centre, axis=2) < DISC_RADIUS)
        discs[0][y, x] = discs[1][y + motion[1], x + motion[0]] = picture[::-1, ::-1, ::-1][y, x]
        truth[y, x] = motion

    # The middle of the picture passes a plain wall, which is what is scored.
    walls = [random.normal(200, 3, picture.shape) for _ in range(2)]
    y, x = np.nonzero(np.linalg.norm(grid - (width / 2, height / 2), axis=2) < height / 4)
    walls[0][y, x] = walls[1][y + 2, x + 5] = picture[y, x]
    still = np.zeros_like(grid)
    still[y, x] = still[y + 2, x + 5] = 2 * UNKNOWN_MOTION

    return [write_case(work / "turn", turned, picture, moved - grid),
            write_case(work / "small things", discs[0], discs[1], truth),
            write_case(work / "noisy wall", walls[0], walls[1], still)]


def end_point_error(flow: NDArray[Any], truth: NDArray[Any]) -> float:
    known = np.abs(truth).max(axis=2) < UNKNOWN_MOTION
    return float(np.linalg.norm(flow[known] - truth[known], axis=1).mean())


def score(case: Path, output: Path) -> None:
    frames = [str(path) for path in sorted(case.glob("*.png"))[:2]]
    truth = cv2.readOpticalFlow(str(next(case.glob("*.flo"))))
    for preset in ("fast", "default", "best"):
        start = time.perf_counter()
        subprocess.run([str(PROGRAM), "flow", *frames, "-output", str(output), "-preset", preset,
                        "-quiet"], check=True)
        seconds = time.perf_counter() - start
        error = end_point_error(cv2.readOpticalFlow(str(output)), truth)
        print(f"{case.name:16}{preset:16}{error:8.3f}{seconds:10.2f}")
    peer = cv2.DISOpticalFlow_create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
    flow = peer.calc(*(cv2.imread(frame, cv2.IMREAD_GRAYSCALE) for frame in frames), None)
    print(f"{case.name:16}{'OpenCV medium':16}{end_point_error(flow, truth):8.3f}")


def main() -> None:
    print(f"{'case':16}{'preset':16}{'error':>8}{'process s':>10}")
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        for case in [Path(given) for given in sys.argv[1:]] or make_cases(work):
            score(case, work / "found.flo")


if __name__ == "__main__":
    main()
