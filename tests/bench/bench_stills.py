"""Times and scores the main job at each preset, on the cases in data/ and those in CASES.

Two more come from data/still_life: one with a target much smaller than its source, and one with
tones that its source lacks. PEER names other libraries that export ebsynthRun, such as ebsynth's or
an earlier libebsynth.so of ours, which then run the same calls. The columns:

  call     seconds of a warm ebsynthRun, with upload and read-back; the median of --runs
  compile  seconds that a process's first call takes on top, with all caches empty
  process  seconds of the program from files to a file, with warm caches, at the default preset
  energy   patch error plus half the price of uneven use, a pixel; lower is better
  detail   mean gradient size of the result, which falls when texture washes out
  default  the call's time and energy over the default preset's
  speed-up each peer's call over this one
"""

import argparse
import ctypes
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from PIL import Image

from cases import Case, call, detail, energy, read_case, with_target, words_of

BUILD = Path(os.environ.get("BUILD", "build")).resolve()
DATA = Path(__file__).parents[2] / "data"
PRESETS = ("default", "fast", "best")
# A peer slower than this is timed once: its first call is then as good as a warm one.
LONG_CALL_SECONDS = 10
NO_CACHES = {"FRAGSYNTH_CACHE": "", "MESA_SHADER_CACHE_DISABLE": "true",
             "__GL_SHADER_DISK_CACHE": "0"}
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


def time_calls(library: ctypes.CDLL, case: Case, runs: int) -> tuple[float, float, str]:
    results = [call(library, case)]
    if results[0].seconds < LONG_CALL_SECONDS or runs > 1:
        results = [call(library, case) for _ in range(runs)]
    reached = energy(case, results[-1])
    scores = f"{reached:9.0f}{detail(results[-1].image):8.2f}"
    return statistics.median(result.seconds for result in results), reached, scores


def first_call_extra(library_path: Path, case: Case) -> float:
    os.environ.update(NO_CACHES)
    library = ctypes.CDLL(str(library_path))
    library.ebsynthBackendAvailable(0)
    return call(library, case).seconds - call(library, case).seconds


def compile_column(library_path: Path, case: Case) -> str:
    """Blank for a library that is not one of ours, and so has no shaders."""
    if b"FRAGSYNTH_CACHE" not in library_path.read_bytes():
        return f"{'':9}"
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return f"{process.submit(first_call_extra, library_path, case).result():9.2f}"


def process_column(folder: Path | None, work: Path) -> str:
    if not folder:
        return f"{'':9}"
    times = [run_program(folder, words_of(folder), work / "out.png")[0] for _ in range(2)]
    return f"{times[-1]:9.3f}"


def bench_case(name: str, case: Case, folder: Path | None, runs: int, work: Path) -> None:
    os.environ["FRAGSYNTH_PRESET"] = "default"
    peer_seconds = []
    for number, peer in enumerate(os.environ.get("PEER", "").split(), 1):
        path = Path(peer).resolve()
        seconds, _, scores = time_calls(ctypes.CDLL(str(path)), case, runs)
        peer_seconds.append(seconds)
        print(f"{name:12}{f'peer {number}':8}{seconds:9.4f}{compile_column(path, case)}{'':9}"
              f"{scores}", flush=True)
    ours = BUILD / "libebsynth.so"
    usual_seconds = usual_energy = 0.0
    for preset in PRESETS:
        os.environ["FRAGSYNTH_PRESET"] = preset
        seconds, reached, scores = time_calls(ctypes.CDLL(str(ours)), case, runs)
        extras = f"{'':18}"
        if preset == "default":
            usual_seconds, usual_energy = seconds, reached
            extras = compile_column(ours, case) + process_column(folder, work)
        speed_ups = "".join(f"{peer / seconds:10.1f}" for peer in peer_seconds)
        print(f"{name:12}{preset:8}{seconds:9.4f}{extras}{scores}"
              f"{seconds / usual_seconds:7.2f}{reached / usual_energy:6.2f}{speed_ups}", flush=True)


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
        print(f"{'case':20}{'call':>9}{'compile':>9}{'process':>9}{'energy':>9}{'detail':>8}"
              f"{'default':>13}{'speed-up':>10}")
        for folder in args.cases or [path for path in listed if (path / "args").exists()]:
            bench_case(folder.name, read_case(folder), folder, args.runs, Path(work))
        if not args.cases:
            still_life = read_case(DATA / "still_life")
            bench_case("small", with_target(still_life, 4), None, args.runs, Path(work))
            bench_case("tones", with_target(still_life, 2, 1.1, 40), None, args.runs, Path(work))


if __name__ == "__main__":
    main()
