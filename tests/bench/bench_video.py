"""Times the video command from files to files, and scores what it makes.

A case is a folder with frames/ (or video/) and keys/, whose first and last keys are used. Without
one, the sample shot is drawn at 960x540. With PEER, a library that exports ebsynthRun, the usual
script around that library runs beside it. It needs Debian's python3-opencv and time. The columns:

  flicker  mean change in grey levels from one result to the next, along the footage's own motion
  detail   mean gradient of the results over that of the key; blur lowers this and the flicker
  psnr     against the truth, in a run whose key is a known recolouring of its frame
  peak MB  the most resident memory of the process

The speed rows time whole processes, with compiled shaders at hand. With RELEASED, the build folder
of an earlier release, they run that too. A repaint has the motion cache of a run with another key.
The 1080p rows take the case enlarged to PNG files and to an H.264 movie; on a software renderer
they take only its first frames.
"""

import argparse
import ctypes
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from cases import detail

Picture = NDArray[Any]
Numbered = dict[int, Path]

BUILD = Path(os.environ.get("BUILD", "build"))
GENERATOR = Path(__file__).parents[2] / "data/balloon/generate.py"
SAMPLE_FRAMES = 25
LARGE_SIZE = (1920, 1080)
LARGE_FRAMES_IN_SOFTWARE = 6
MEMORY_SIZE = (128, 72)
MEMORY_LENGTHS = (100, 1000)
PEER_GUIDE_WEIGHTS = [6 / 3] * 3 + [2 / 3] * 3 + [0.5] + [0.5 / 3] * 3


class Cost(NamedTuple):
    seconds: float
    megabytes: float | None = None


def numbered(folder: Path) -> Numbered:
    numbers = {path: re.findall(r"\d+", path.stem) for path in folder.glob("[!.]*")}
    return dict(sorted((int(found[-1]), path) for path, found in numbers.items() if found))


def load(path: Path) -> Picture:
    return np.asarray(cv2.imread(str(path)))


def draw_sample(size: tuple[int, int], length: int) -> Path:
    folder = BUILD / "bench" / f"balloon-{size[0]}x{size[1]}-{length}"
    if not (folder / f"keys/{length - 1:03}.png").exists():
        words = f"--size {size[0]} {size[1]} --frames {length} --keys 0 {length - 1}".split()
        subprocess.run([sys.executable, GENERATOR, "--output", folder, *words], check=True)
    return folder


def render(frames: Numbered, keys: Numbered, output: Path, flags: list[str]) -> Cost:
    words = ["video", "-quiet", "-frames", str(frames[min(frames)].parent), "-output", str(output),
             "-range", f"{min(frames)}-{max(frames)}", *flags]
    for number, path in keys.items():
        words += ["-key", str(number), str(path)]
    return measure(words)


def measure(words: list[str]) -> Cost:
    # Through GNU time, since a child of this process would inherit its peak.
    with tempfile.NamedTemporaryFile("r") as report:
        start = time.perf_counter()
        subprocess.run(["time", "-f", "%M", "-o", report.name, str(BUILD / "fragsynth"), *words],
                       check=True)
        return Cost(time.perf_counter() - start, int(report.read()) / 1024)


def motion(start: Picture, end: Picture) -> Picture:
    greys = [cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (start, end)]
    estimator = cv2.DISOpticalFlow_create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
    return np.asarray(estimator.calc(*greys, None))


def places(like: Picture) -> Picture:
    return np.moveaxis(np.indices(like.shape[:2], np.float32)[::-1], 0, 2)


def pull(picture: Picture, flow: Picture) -> Picture:
    """Fetches each pixel from where the flow points."""
    return np.asarray(cv2.remap(picture.astype(np.float32), places(flow) + flow, None,
                                cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE))


def flicker(frames: Numbered, results: Numbered) -> float:
    changes = []
    for before, after in pairwise(results):
        earlier, later = load(frames[before]), load(frames[after])
        back = motion(later, earlier)
        round_trip = back + pull(motion(earlier, later), back)
        change = np.abs(load(results[after]) - pull(load(results[before]), back))
        changes.append(change[np.hypot(round_trip[..., 0], round_trip[..., 1]) < 1].mean())
    return float(np.mean(changes))


def recoloured(path: Path) -> Picture:
    return np.asarray(255 - cv2.GaussianBlur(load(path), (0, 0), 1)[..., [1, 2, 0]])


def peer_guides(frame: Picture, positions: Picture, previous: Picture) -> Picture:
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY).astype(np.float32)
    edges = 128 + grey - cv2.GaussianBlur(grey, (0, 0), 6)
    # Scripts keep the positions as a picture, with a third channel that is blank.
    stacked = np.dstack([frame, positions, np.zeros_like(grey), edges, previous])
    return np.ascontiguousarray(np.clip(stacked + 0.5, 0, 255), np.uint8)


def call_peer(library: ctypes.CDLL, style: Picture, source: Picture, target: Picture) -> Picture:
    """With ebsynth's own defaults."""
    height, width = style.shape[:2]
    levels = int(np.log2(min(width, height) / 11)) + 1
    result = np.empty_like(style)
    library.ebsynthRun(
        0, 3, source.shape[2], width, height, style.ctypes, source.ctypes, width, height,
        target.ctypes, None, np.full(3, 1 / 3, np.float32).ctypes,
        np.array(PEER_GUIDE_WEIGHTS, np.float32).ctypes, ctypes.c_float(3500), 5, 1, levels,
        *(np.full(levels, effort, np.int32).ctypes for effort in (6, 4, 5)), 0, None, result.ctypes)
    return result


def render_with_peer(peer: str, frames: Numbered, key: Path, output: Path) -> Cost:
    start = time.perf_counter()
    library = ctypes.CDLL(os.path.abspath(peer))
    output.mkdir()
    style = result = load(key)
    earlier = load(frames[min(frames)])
    positions = places(style) * 255 / np.array(style.shape[1::-1])
    source = peer_guides(earlier, positions, style)
    for number, path in frames.items():
        frame = load(path)
        if number > min(frames):
            back = motion(frame, earlier)
            positions = pull(positions, back)
            target = peer_guides(frame, positions, pull(result, back))
            result = call_peer(library, style, source, target)
        cv2.imwrite(str(output / f"{number}.png"), result)
        earlier = frame
    return Cost(time.perf_counter() - start)


def print_row(name: str, count: int, cost: Cost, **scores: float) -> None:
    values = [cost.seconds, count / cost.seconds, cost.megabytes,
              *(scores.get(score) for score in ("flicker", "detail", "psnr"))]
    cells = "".join(f"{'-' if value is None else format(value, '.2f'):>10}" for value in values)
    print(f"{name:<34}{count:>7}{cells}", flush=True)


def print_scored(name: str, frames: Numbered, key: Path, output: Path, cost: Cost) -> None:
    results = numbered(output)
    kept = float(np.mean([detail(load(path)) for path in results.values()])) / detail(load(key))
    print_row(name, len(results), cost, flicker=flicker(frames, results), detail=kept)


def bench_case(case: Path, args: argparse.Namespace, work: Path) -> None:
    keys = numbered(case / "keys")
    first, last = min(keys), max(keys)
    footage = numbered(case / "frames") or numbered(case / "video")
    frames = {n: path for n, path in footage.items() if first <= n < first + args.frames}
    one_key = {first: keys[first]}
    render(dict(list(frames.items())[:2]), one_key, work / "warm-up", args.flags)

    cost = render(frames, one_key, work / "one", args.flags)
    print_scored(f"{case.name}, one key", frames, keys[first], work / "one", cost)
    if last > first and last in frames:
        cost = render(frames, {**one_key, last: keys[last]}, work / "two", args.flags)
        print_scored("  two keys", frames, keys[first], work / "two", cost)

    cv2.imwrite(str(work / "known.png"), recoloured(frames[first]))
    cost = render(frames, {first: work / "known.png"}, work / "known", args.flags)
    psnr = [cv2.PSNR(load(path), recoloured(frames[n]))
            for n, path in numbered(work / "known").items() if n != first]
    print_row("  recoloured", len(frames), cost, psnr=float(np.mean(psnr)))

    if os.environ.get("PEER"):
        few = dict(list(frames.items())[:args.peer_frames])
        cost = render(few, one_key, work / "few", args.flags)
        print_scored("  one key, the peer's frames", few, keys[first], work / "few", cost)
        cost = render_with_peer(os.environ["PEER"], few, keys[first], work / "peer")
        print_scored("  the peer", few, keys[first], work / "peer", cost)


def time_video(build: Path, words: list[str], output: Path) -> float:
    shutil.rmtree(output, ignore_errors=True)
    if output.is_file():
        output.unlink()
    start = time.perf_counter()
    subprocess.run([str(build / "fragsynth"), "video", "-quiet", *words, "-output", str(output)],
                   check=True)
    return time.perf_counter() - start


def print_speed(name: str, count: int, seconds: float, released: float | None) -> None:
    beside = f"{count / released:>10.2f}{released / seconds:>10.2f}" if released else ""
    print(f"{name:<34}{count:>7}{seconds:>10.2f}{count / seconds:>10.2f}{beside}", flush=True)


def speed_row(name: str, frames: range, words: list[str], output: Path) -> float | None:
    """Returns the seconds of the released build."""
    seconds = []
    for build in [BUILD, *map(Path, filter(None, [os.environ.get("RELEASED")]))]:
        time_video(build, [*words, "-range", f"{frames[0]}-{frames[1]}"], output)
        seconds.append(time_video(build, [*words, "-range", f"{frames[0]}-{frames[-1]}"], output))
    released = seconds[1] if seconds[1:] else None
    print_speed(name, len(frames), seconds[0], released)
    return released


def is_software(words: list[str], work: Path) -> bool:
    said = subprocess.run([str(BUILD / "fragsynth"), "video", *words, "-profile", "-output",
                           str(work / "probe")], check=True, capture_output=True, text=True).stderr
    return "llvmpipe" in said


def bench_large(footage: Numbered, frames: range, key: Path, flags: list[str], work: Path) -> None:
    (work / "large").mkdir()
    sources = {f"large/{number}.png": footage[number] for number in frames} | {"large.png": key}
    for name, path in sources.items():
        large = cv2.resize(load(path), LARGE_SIZE, interpolation=cv2.INTER_CUBIC)
        cv2.imwrite(str(work / name), large)
    words = [*flags, "-key", str(frames[0]), str(work / "large.png"), "-frames"]
    speed_row("  1080p, folder to folder", frames, [*words, str(work / "large")], work / "out")
    if shutil.which("ffmpeg"):
        subprocess.run(["ffmpeg", "-v", "error", "-start_number", str(frames[0]), "-i",
                        "large/%d.png", "-pix_fmt", "yuv420p", "-crf", "18", "large.mp4"],
                       cwd=work, check=True)
        words += [str(work / "large.mp4"), "-start-number", str(frames[0])]
        speed_row("  1080p, movie to movie", frames, words, work / "out.mp4")


def bench_speed(case: Path, args: argparse.Namespace, work: Path) -> None:
    first, key = min(numbered(case / "keys").items())
    footage = numbered(case / "frames") or numbered(case / "video")
    frames = range(first, min(max(footage) + 1, first + args.frames))
    words = [*args.flags, "-frames", str(footage[first].parent), "-key", str(first)]
    released = speed_row(f"{case.name}, one key", frames, [*words, str(key)], work / "out")

    # An earlier release keeps nothing, so a repaint takes it as long as the first run.
    cached = ["-motion", str(work / "motion"), "-range", f"{frames[0]}-{frames[-1]}", *words]
    cv2.imwrite(str(work / "repainted.png"), load(key)[..., ::-1])
    for name, paint in (("filling -motion", key), ("with a repainted key", work / "repainted.png")):
        seconds = time_video(BUILD, [*cached, str(paint)], work / "out")
        print_speed(f"  {name}", len(frames), seconds, released)

    if is_software([*words, str(key), "-range", str(first)], work):
        frames = frames[:LARGE_FRAMES_IN_SOFTWARE]
    bench_large(footage, frames, key, args.flags, work)


def print_heading(title: str, *columns: str) -> None:
    print(f"{title:<34}{'frames':>7}" + "".join(f"{column:>10}" for column in columns))


def bench_memory(flags: list[str], work: Path) -> None:
    """The first run only compiles the shaders, which takes memory of its own."""
    for run, length in enumerate((MEMORY_LENGTHS[0], *MEMORY_LENGTHS)):
        case = draw_sample(MEMORY_SIZE, length)
        cost = render(numbered(case / "frames"), numbered(case / "keys"), work / str(run), flags)
        if run > 0:
            print_row("{}x{}, a key at each end".format(*MEMORY_SIZE), length, cost)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", type=Path, help="also taken from CASES")
    parser.add_argument("--frames", type=int, default=100, help="the most to render of a case")
    parser.add_argument("--peer-frames", type=int, default=4, help="the same for the peer")
    parser.add_argument("--flags", type=str.split, default=[], help="as in --flags='-preset fast'")
    parser.add_argument("--only", choices=["speed", "cases", "memory"])
    args = parser.parse_args()
    listed = [Path(word) for word in os.environ.get("CASES", "").split()]
    cases = args.cases or [case for case in listed if (case / "keys").is_dir()]

    if args.only in (None, "speed"):
        print_heading("video speed", "seconds", "frames/s", "released", "times")
        for case in cases or [draw_sample((960, 540), SAMPLE_FRAMES)]:
            with tempfile.TemporaryDirectory(dir=BUILD) as work:
                bench_speed(case, args, Path(work))
    if args.only != "speed":
        print_heading("video", "seconds", "frames/s", "peak MB", "flicker", "detail", "psnr")
    if args.only in (None, "cases"):
        for case in cases or [draw_sample((960, 540), SAMPLE_FRAMES)]:
            with tempfile.TemporaryDirectory(dir=BUILD) as work:
                bench_case(case, args, Path(work))
    if args.only in (None, "memory"):
        with tempfile.TemporaryDirectory(dir=BUILD) as work:
            bench_memory(args.flags, Path(work))


if __name__ == "__main__":
    main()
