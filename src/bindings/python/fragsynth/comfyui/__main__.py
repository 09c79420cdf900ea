"""Puts a file in ComfyUI's custom_nodes that imports the nodes from this package."""

import argparse
from pathlib import Path

# ComfyUI may put custom_nodes on the import path, so the file must not be named as the package.
LOADER_NAME = "fragsynth_nodes.py"
LOADER = ("# Written by `python -m fragsynth.comfyui`. Delete it to remove the nodes.\n"
          "from fragsynth.comfyui.nodes import NODE_CLASS_MAPPINGS, NODE_DISPLAY_NAME_MAPPINGS\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m fragsynth.comfyui",
        description="Adds fragsynth's nodes to a ComfyUI. Run it with that ComfyUI's own Python.")
    parser.add_argument("folder", type=Path, nargs="?", default=Path(),
                        help="ComfyUI's folder, or its custom_nodes; by default the current one")
    folder = parser.parse_args().folder.absolute()
    places = (folder, folder / "custom_nodes", folder / "ComfyUI" / "custom_nodes")
    found = [place for place in places if place.name == "custom_nodes" and place.is_dir()]
    if not found:
        parser.error(f"{folder} has no folder custom_nodes; give ComfyUI's folder")
    try:
        (found[0] / LOADER_NAME).write_text(LOADER)
    except OSError as error:
        parser.error(str(error))
    print(f"Wrote {found[0] / LOADER_NAME}. Restart ComfyUI, and look under fragsynth.")


if __name__ == "__main__":
    main()
