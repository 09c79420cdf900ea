"""Puts the shaders in a folder through glslangValidator, as each kind of driver would get them.

Tests run in software, so each is also tried as a GPU gets it. The fragment stage must be both GLSL
330 and 410 core, macOS's, with no extension, warning or character outside ASCII.
"""
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FOR_SOFTWARE = "#define SOFTWARE_RENDERER\n"
SPAN = re.compile(r"// (\S+\.glsl), from line (\d+)$")
BRANCH = re.compile(r"\s*#\s*(if|el)")
FILES_A_RUN = 50


def variants(path: Path) -> Iterator[tuple[str, str]]:
    built = path.read_text()
    for_gpu = built.replace(FOR_SOFTWARE, "\n")
    yield path.name, built
    if for_gpu != built and built.count("SOFTWARE_RENDERER") > 1:
        yield f"gpu-{path.name}", for_gpu
    if path.suffix != ".comp":
        yield f"410-{path.name}", for_gpu.replace("#version 330 core", "#version 410 core", 1)


def validate(paths: list[Path]) -> str:
    done = subprocess.run(["glslangValidator", *paths], capture_output=True, text=True, check=False)
    has_faults = done.returncode != 0 or "WARNING" in done.stdout
    names = "|".join(re.escape(f"{path}\n") for path in paths)
    said = re.sub(f"({names})(?!ERROR|WARNING)", "", done.stdout) + done.stderr
    return said if has_faults else ""


def directives(text: str) -> str:
    """The preprocessor's lines alone, with a mark of its place after each that opens a branch."""
    kept, name, number, goes_on = [], "", 0, False
    for line in text.splitlines():
        if span := SPAN.match(line):
            name, number = span[1], int(span[2])
            continue
        if (goes_on or line.lstrip().startswith("#")) and not line.startswith("#version"):
            kept.append(line)
            goes_on = line.endswith("\\")
        if BRANCH.match(line):
            kept.append(f'"{name}:{number}"')
        number += 1
    return "\n".join(kept) + "\n"


def branches_taken(text: str) -> list[str]:
    done = subprocess.run(["cpp", "-P", "-undef", "-w"], input=text, capture_output=True,
                          text=True, check=True)
    return re.findall(r'"(\S+:\d+)"', done.stdout)


def faults_in_sources(taken: set[str]) -> Iterator[str]:
    for path in sorted(Path("shaders").rglob("*.glsl")):
        text = path.read_text()
        masks = re.findall(r"\bbvec\d (\w+)", text)
        for number, line in enumerate(text.splitlines(), 1):
            if any(re.search(rf"\b{mask}(\(\))?\.\w\w", line) for mask in masks):
                yield f"{path}:{number}: NVIDIA's compiler gets a swizzled bvec wrong\n"
            if not line.isascii() or re.match(r"\s*#\s*extension", line):
                yield f"{path}:{number}: strict GLSL has only ASCII, and no extensions\n"
            if BRANCH.match(line) and f"{path.relative_to('shaders')}:{number}" not in taken:
                yield f"{path}:{number}: no test builds this branch\n"


def main() -> int:
    built = sorted(path for path in Path(sys.argv[1]).iterdir()
                   if path.suffix in (".vert", ".frag", ".comp"))
    texts = dict(variant for path in built for variant in variants(path))
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        paths = [Path(folder, name) for name in texts]
        for path in paths:
            path.write_text(texts[path.name])
        runs = [paths[at:at + FILES_A_RUN] for at in range(0, len(paths), FILES_A_RUN)]
        faults = "".join(pool.map(validate, runs))
        distinct = {directives(text) for name, text in texts.items() if not name.startswith("410-")}
        taken = {place for places in pool.map(branches_taken, distinct) for place in places}
    faults += "".join(faults_in_sources(taken))
    print(f"{faults}{len(built)} shaders, {len(texts)} variants")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
