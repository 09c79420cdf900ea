"""Names the build that the tests use, so that `pytest FILE` works without make."""

import os
import pathlib

BUILD = pathlib.Path(__file__).resolve().parents[1] / os.environ.get("BUILD", "build")

# Tests change folder, so these must be absolute.
os.environ["BUILD"] = str(BUILD)
os.environ.setdefault("FRAGSYNTH_CACHE", str(BUILD / "cache"))
