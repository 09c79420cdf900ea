"""Times video -over on the sample shot at 960x540, beside plain video from the same key.

The columns are those of bench_video.py. The key is the last frame, with lettering on a hill whose
motion is known and which the balloon passes. Detail and psnr are of the lettering's box.
"""

import argparse
import tempfile
from pathlib import Path

import cv2
import numpy as np

from bench_restore import compare
from bench_video import SAMPLE_FRAMES, Picture, draw_sample, load, numbered, print_row, render

SIZE = (960, 540)
HILL_TRAVEL = 0.12 * SIZE[1]  # pixels to the left, over the shot
BOX = np.s_[385:430, 200:580]


def lettered(frame: Picture, balloon: Picture, time: float) -> Picture:
    ink = np.zeros(frame.shape, np.uint8)
    cv2.putText(ink, "LANDING FIELD", (210, 422), cv2.FONT_HERSHEY_DUPLEX, 1.2, (255, 255, 255), 3,
                cv2.LINE_AA)
    shift = np.array([[1, 0, HILL_TRAVEL * (1 - time)], [0, 1, 0]])
    cover = cv2.warpAffine(ink, shift, SIZE, flags=cv2.INTER_CUBIC) / 255 * (1 - balloon / 255)
    return np.asarray(np.rint(frame + cover * (255 - frame)), np.uint8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flags", type=str.split, default=[], help="as in --flags='-preset fast'")
    args = parser.parse_args()
    case = draw_sample(SIZE, SAMPLE_FRAMES)
    frames, masks, last = numbered(case / "frames"), numbered(case / "masks"), SAMPLE_FRAMES - 1
    truths = [lettered(load(frames[n]), load(masks[n]), n / last) for n in frames]
    with tempfile.TemporaryDirectory(dir=case) as folder:
        work = Path(folder)
        key = {last: work / "key.png"}
        cv2.imwrite(str(key[last]), truths[last])
        for name, flags in (("retouch", ["-over"]), ("  plain video", [])):
            render({n: frames[n] for n in (last - 1, last)}, key, work / "warm-up",
                   flags + args.flags)
            cost = render(frames, key, work / "output", flags + args.flags)
            results = [load(path)[BOX] for path in numbered(work / "output").values()]
            print_row(name, len(results), cost,
                      **compare(results[:last], [truth[BOX] for truth in truths[:last]]))


if __name__ == "__main__":
    main()
