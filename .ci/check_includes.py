"""Fails if an include in the given files under src/ points against the layers."""
import re
import sys
from pathlib import Path

# The folders that each one may include, besides itself and the public headers.
BELOW: dict[str, set[str]] = {
    "include": set(),
    "base": set(),
    "gpu": {"base"},
    "filter": {"base", "gpu"},
    "synth": {"base", "gpu", "filter"},
    "flow": {"base", "gpu", "filter"},
    "video": {"base", "gpu", "filter", "synth", "flow"},
    "api": {"base", "gpu", "filter", "synth", "flow", "video"},
    "io": set(),
    "cli": {"io"},
}

# The only folders that may include each family of outside headers.
OUTSIDE = {
    r"GL/(free)?glut": {"cli"},
    r"GL/glx": {"gpu", "cli"},
    r"(GL/(?!(free)?glut|glx)|EGL/)": {"gpu"},
    r"(png|jpeglib|stb_image|libdeflate)\.h": {"io"},
    r"(glib|gio|json-glib)": {"io", "cli"},
}


def allowed(layer: str, header: str) -> bool:
    folder = header.split("/")[0]
    if folder == "..":
        return False
    if folder in BELOW:
        return folder == layer or folder in BELOW[layer]
    return all(layer in layers for family, layers in OUTSIDE.items() if re.match(family, header))


def main() -> int:
    faults = 0
    for path in map(Path, sys.argv[1:]):
        for number, line in enumerate(path.read_text().splitlines(), 1):
            found = re.match(r'\s*#\s*include\s*["<](.+?)[">]', line)
            if found and not allowed(path.parts[1], found[1]):
                print(f"{path}:{number}: src/{path.parts[1]} must not include {found[1]}")
                faults += 1
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
