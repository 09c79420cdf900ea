"""Fails if one of the given files under src/ or shaders/ goes against the layers, or is in a cycle.

A shader belongs to the part of src/ that has its folder's name.
"""
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

SOURCE, SHADERS = Path("src"), Path("shaders")
METHODS = [f"video/{path.name}" for path in (SOURCE / "video").iterdir() if path.is_dir()]
NOT_CODE = r"""/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'"""
DEFINITION = r"^(?=\w)(.*\bstatic )?[\w *]*?(\w+)\([^;{]*\)\n{"

# The parts right below each part. A part may include all that lies below it, and public headers.
BELOW: dict[str, list[str]] = {
    "include": [],
    "base": [],
    "gpu": ["base"],
    "filter": ["gpu"],
    "flow": ["filter"],
    "clip": ["flow"],
    "track": ["clip"],
    "subject": ["clip"],
    "synth": ["filter"],
    "still": ["synth"],
    "recipe": ["still"],
    **{method: ["track", "subject", "recipe"] for method in METHODS},  # so none sees another
    "video": METHODS,
    "api": ["video"],
    "selftest": ["api"],
    "bindings": ["api"],
    "io/base": [],
    "io/image": ["io/base"],
    "io/movie": ["io/image"],
    "io/frames": ["io/movie"],
    "cli/common": ["io/frames"],
    "cli/device": ["cli/common"],
    "cli/dispatch": ["cli/device"],
    "cli/jobs": ["cli/dispatch"],
    "cli/clip": ["cli/dispatch"],
    "cli/commands": ["cli/jobs", "cli/clip"],
    "cli/main.c": ["cli/commands"],
}

# The parts of the shader folders that have other names.
SHADER_PARTS = {"common": "gpu", "stage": "gpu", "inspect": "api"}

# The only places that may include each family of outside headers.
OUTSIDE = {
    r"GL/(free)?glut|X11/": r"cli/",
    r"GL/glx": r"gpu/|cli/",
    r"GL/(?!(free)?glut|glx)|EGL/": r"gpu/",
    r"(png|jpeglib|stb_image|libdeflate)\.h": r"io/",
    r"tiffio\.h|webp/|Imf|Iex": r"io/image/formats/",
    r"glib|gio|jansson": r"io/|cli/",
    r"(unistd|fcntl|dlfcn|pthread|io|winternl)\.h|sys/|gio/gunix": r"(io/)?base/system/",
    r"OpenGL/": r"gpu/context/",
    r"windows\.h": r"(io/)?base/system/|cli/device/display/",
}


def part_of(path: str) -> str | None:
    return next((part for part in BELOW if f"{path}/".startswith(f"{part}/")), None)


def reaches(part: str, other: str | None) -> bool:
    return part == other or any(reaches(lower, other) for lower in BELOW[part])


def allowed(path: str, header: str) -> bool:
    if ".." in header:
        return False
    if (SOURCE / header).exists():
        part = part_of(path)
        return part is not None and reaches(part, part_of(header))
    return all(re.match(places, path) for family, places in OUTSIDE.items()
               if re.match(family, header))


def part_of_shader(name: str) -> str | None:
    folder = name.split("/")[0]
    return SHADER_PARTS.get(folder) or part_of(folder) or part_of(f"video/{folder}")


def find_foreign_shaders(file: Path, part: str, pattern: str) -> Iterator[str]:
    for number, line in enumerate(file.read_text().splitlines(), 1):
        for name in re.findall(pattern, line):
            if (SHADERS / f"{name}.glsl").exists() and not reaches(part, part_of_shader(name)):
                yield f"{file}:{number}: {part} must not use the shader {name}"


def find_shader_faults(file: Path) -> Iterator[str]:
    part = part_of_shader(file.relative_to(SHADERS).as_posix())
    if part is None or part == "video":
        yield f"{file}: no part of src/ has its folder's name"
    else:
        yield from find_foreign_shaders(file, part, r'#\s*include\s*"(.+?)\.glsl"')


def includes(path: Path) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if found := re.match(r'\s*#\s*include\s*["<](.+?)[">]', line):
            yield number, found[1]


def module_of(path: str) -> str:
    """x.c and x.h count as one. But x/x.h speaks for its whole folder, and stands alone."""
    return path if re.search(r"\b(\w+)/\1\.h$", path) else path.rsplit(".", 1)[0]


def read_modules() -> dict[str, set[str]]:
    """The modules that each one includes, or whose functions it uses."""
    uses: dict[str, set[str]] = defaultdict(set)
    words: dict[str, set[str]] = defaultdict(set)
    homes: dict[str, str] = {}
    for path in SOURCE.rglob("*.[ch]"):
        module = module_of(path.relative_to(SOURCE).as_posix())
        uses[module] |= {module_of(name) for _, name in includes(path) if (SOURCE / name).exists()}
        if path.suffix == ".c":
            code = re.sub(NOT_CODE, "", path.read_text(), flags=re.S)
            defined = re.findall(DEFINITION, code, re.M)
            homes |= {name: module for is_static, name in defined if not is_static}
            words[module] = set(re.findall(r"(?<![.>\w])\w+", code)) - {name for _, name in defined}
    return {module: (used | {homes[word] for word in words[module] & homes.keys()}) - {module}
            for module, used in uses.items()}


def find_way(uses: dict[str, set[str]], start: str, goal: str) -> list[str]:
    """The shortest chain of uses, or none."""
    ways, seen = [[start]], {start}
    for way in ways:
        if way[-1] == goal:
            return way
        for module in sorted(uses.get(way[-1], set()) - seen):
            seen.add(module)
            ways.append([*way, module])
    return []


def find_faults(file: Path, uses: dict[str, set[str]]) -> Iterator[str]:
    if file.suffix == ".glsl":
        yield from find_shader_faults(file)
        return
    path = file.relative_to(SOURCE).as_posix()
    module, part = module_of(path), part_of(path)
    if part is None:
        yield f"{file}: give its folder a place in {Path(__file__).name}"
        return
    for number, header in includes(file):
        if not allowed(path, header):
            yield f"{file}:{number}: src/{part} must not include {header}"
    if file.suffix == ".c":
        yield from find_foreign_shaders(file, part, r'"(\w+/\w+)"')
    for used in sorted(uses[module]):
        if way := find_way(uses, used, module):
            yield f"{file}: a cycle: {' -> '.join([module, *way])}"


def main() -> int:
    uses = read_modules()
    faults = [fault for path in sys.argv[1:] for fault in find_faults(Path(path), uses)]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
