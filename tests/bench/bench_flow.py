"""Scores the flow command at each preset: its mean end-point error in pixels, and its time.

A case is a folder with two pictures and the true motion from the first to the second in a .flo
file, as the Middlebury benchmark has them. Without one, a frame of the sample shot is turned and
zoomed. It needs Debian's python3-opencv, whose own Dense Inverse Search runs beside it.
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


def make_case(folder: Path) -> Path:
    second = cv2.imread(str(SAMPLE))
    height, width = second.shape[:2]
    turn = cv2.getRotationMatrix2D((width / 3, height / 2), 2, 0.95)
    grid = np.dstack(np.meshgrid(np.arange(width), np.arange(height))).astype(np.float32)
    moved = cv2.transform(grid, turn)
    folder.mkdir()
    cv2.imwrite(str(folder / "0.png"), cv2.remap(second, moved, None, cv2.INTER_CUBIC))
    cv2.imwrite(str(folder / "1.png"), second)
    cv2.writeOpticalFlow(str(folder / "truth.flo"), moved - grid)
    return folder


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
        for case in [Path(given) for given in sys.argv[1:]] or [make_case(work / "turn")]:
            score(case, work / "found.flo")


if __name__ == "__main__":
    main()
