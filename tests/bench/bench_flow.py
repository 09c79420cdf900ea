"""Scores the flow command at each preset by its mean end-point error in pixels.

A case is a folder with two pictures and the true motion from the first to the second in a .flo
file, as the Middlebury benchmark has them. Without one, the pairs of flow_pairs.py are scored:
those that constants may be chosen on, and then those that are held out. The fast preset is the flow
of the clip commands' default.
It needs Debian's python3-opencv, whose Dense Inverse Search and DeepFlow run beside it.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
from flow_pairs import HELD_OUT, HELD_OUT_SEEDS, TUNED, TUNED_SEEDS, Array, Kind, make_pair

PROGRAM = Path(os.environ.get("BUILD", "build")) / "fragsynth"
PRESETS = ("fast", "default", "best")
PEERS = {"DIS medium": cv2.DISOpticalFlow_create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM),
         "DeepFlow": cv2.optflow.createOptFlow_DeepFlow()}
UNKNOWN_MOTION = 1e6


def end_point_error(flow: Array, truth: Array) -> float:
    known = np.abs(truth).max(axis=2) < UNKNOWN_MOTION
    return float(np.linalg.norm(flow[known] - truth[known], axis=1).mean())


def score(first: Array, second: Array, truth: Array) -> list[float]:
    """The error of each preset, and then of each peer."""
    flows = []
    with tempfile.TemporaryDirectory() as work:
        frames, output = [f"{work}/0.png", f"{work}/1.png"], f"{work}/found.flo"
        cv2.imwrite(frames[0], first)
        cv2.imwrite(frames[1], second)
        for preset in PRESETS:
            subprocess.run([str(PROGRAM), "flow", *frames, "-output", output, "-preset", preset,
                            "-quiet"], check=True)
            flows.append(cv2.readOpticalFlow(output))
        greys = [cv2.imread(frame, cv2.IMREAD_GRAYSCALE) for frame in frames]
    flows += [peer.calc(*greys, None) for peer in PEERS.values()]
    return [end_point_error(flow, truth) for flow in flows]


def show(name: str, errors: Array | list[float]) -> None:
    print(f"{name:20}" + "".join(f"{error:12.3f}" for error in errors), flush=True)


def show_heading(title: str) -> None:
    print(f"\n{title:20}" + "".join(f"{name:>12}" for name in (*PRESETS, *PEERS)))


def score_kinds(title: str, kinds: list[Kind], seeds: range) -> None:
    show_heading(title)
    rows = []
    for kind in kinds:
        rows.append(np.mean([score(*make_pair(kind, seed)) for seed in seeds], axis=0))
        show(kind.__name__.replace("_", " "), rows[-1])
    # A plain mean would say little but how the small things went.
    show("geometric mean", np.exp(np.mean(np.log(rows), axis=0)))


def main() -> None:
    if not sys.argv[1:]:
        score_kinds("Tuned to", TUNED, TUNED_SEEDS)
        score_kinds("Held-out seeds", TUNED, HELD_OUT_SEEDS)
        score_kinds("Held-out kinds", HELD_OUT, HELD_OUT_SEEDS)
        return
    show_heading("Case")
    for case in map(Path, sys.argv[1:]):
        first, second = (cv2.imread(str(path)) for path in sorted(case.glob("*.png"))[:2])
        truth = cv2.readOpticalFlow(str(next(case.glob("*.flo"))))
        show(case.name, score(first, second, truth))


if __name__ == "__main__":
    main()
