"""Times and scores the main job at each preset, on the cases in data/ and those in CASES.

PEER names another library that exports ebsynthRun, which then runs the same calls. The columns:

  call     seconds of a warm ebsynthRun, with upload and read-back; the median of --runs
  process  seconds of the program from files to a file, with warm caches; likewise
  energy   patch error plus half the price of uneven use, a pixel; lower is better
  detail   mean gradient size of the result, which falls when texture washes out
  speed-up the peer's call over this one
"""

import argparse
import ctypes
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

from cases import Case, call, detail, energy, read_case, words_of

BUILD = Path(os.environ.get("BUILD", "build")).resolve()
DATA = Path(__file__).parents[2] / "data"
PRESETS = ("fast", "default", "best")
# A peer slower than this is timed once: its first call is then as good as a warm one.
LONG_CALL_SECONDS = 10
# Next to nothing, for the driver's own memory; then a tenth of UHD, and UHD.
SCALING_SIZES = [(64, 36), (1214, 683), (3840, 2160)]
SCALING_GUIDES = ("light", "diffuse", "gloss", "occlusion")


def run_program(folder: Path, words: list[str], output: Path) -> tuple[float, int]:
    """Its seconds, and its peak of resident memory in bytes."""
    start = time.perf_counter()
    command = [str(BUILD / "fragsynth"), *words, "-quiet", "-output", str(output)]
    _, status, usage = os.wait4(subprocess.Popen(command, cwd=folder).pid, 0)
    if status != 0:
        sys.exit(f"fragsynth failed in {folder}")
    return time.perf_counter() - start, usage.ru_maxrss * 1024


def time_calls(library: ctypes.CDLL, case: Case, runs: int) -> tuple[float, str]:
    results = [call(library, case)]
    if results[0].seconds < LONG_CALL_SECONDS or runs > 1:
        results = [call(library, case) for _ in range(runs)]
    scores = f"{energy(case, results[-1]):9.0f}{detail(results[-1].image):8.2f}"
    return statistics.median(result.seconds for result in results), scores


def bench_case(folder: Path, runs: int, work: Path) -> None:
    case = read_case(folder)
    peer_seconds = 0.0
    if os.environ.get("PEER"):
        peer = ctypes.CDLL(str(Path(os.environ["PEER"]).resolve()))
        peer_seconds, scores = time_calls(peer, case, runs)
        print(f"{folder.name:12}{'peer':8}{peer_seconds:9.3f}{'':9}{scores}", flush=True)
    ours = ctypes.CDLL(str(BUILD / "libebsynth.so"))
    for preset in PRESETS:
        os.environ["FRAGSYNTH_PRESET"] = preset
        seconds, scores = time_calls(ours, case, runs)
        words = [*words_of(folder), "-preset", preset]
        times = [run_program(folder, words, work / "out.png")[0] for _ in range(runs + 1)]
        speed_up = f"{peer_seconds / seconds:10.1f}" if peer_seconds else ""
        print(f"{folder.name:12}{preset:8}{seconds:9.3f}{statistics.median(times[1:]):9.3f}"
              f"{scores}{speed_up}", flush=True)


def write_scaled_case(size: tuple[int, int], work: Path) -> list[str]:
    """Fifteen channels: the tint keeps a grey pass from being read as one."""
    def scaled(name: str) -> str:
        picture = Image.open(DATA / "still_life" / f"{name}.png").convert("RGB")
        red, green, blue = picture.resize(size, Image.Resampling.BICUBIC).split()
        tinted = Image.merge("RGB", (red, green, blue.point(lambda value: value * 0.9)))
        tinted.save(work / f"{name}.ppm")
        return f"{name}.ppm"

    words = ["-style", scaled("style")]
    for guide in SCALING_GUIDES:
        words += ["-guide", scaled(f"source_{guide}"), scaled(f"target_{guide}")]
    return words


def bench_scaling(work: Path) -> None:
    print(f"{'size':12}{'process':>9}{'peak MB':>9}{'bytes a pixel over the first':>30}")
    least_peak = 0
    for width, height in SCALING_SIZES:
        words = write_scaled_case((width, height), work)
        run_program(work, [*words, "-searchvoteiters", "1"], work / "warm-up.ppm")
        seconds, peak = run_program(work, words, work / "out.ppm")
        least_peak = least_peak or peak
        print(f"{f'{width}x{height}':12}{seconds:9.2f}{peak / 1e6:9.0f}"
              f"{(peak - least_peak) / (width * height):30.0f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--scaling", action="store_true",
                        help="measure time and memory up to 3840x2160 instead")
    parser.add_argument("cases", nargs="*", type=Path, help="in place of data/ and CASES")
    args = parser.parse_args()
    listed = [*sorted(DATA.iterdir()), *map(Path, os.environ.get("CASES", "").split())]
    with tempfile.TemporaryDirectory() as work:
        if args.scaling:
            bench_scaling(Path(work))
            return
        print(f"{'case':20}{'call':>9}{'process':>9}{'energy':>9}{'detail':>8}{'speed-up':>10}")
        for folder in args.cases or [path for path in listed if (path / "args").exists()]:
            bench_case(folder, args.runs, Path(work))


if __name__ == "__main__":
    main()
