"""Tests the checkout and its build or, with FRAGSYNTH_INSTALLED=1, what pip installed."""

import os
import pathlib
import sys

import pytest

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parents[2]

paths = [str(HERE)]
if not os.environ.get("FRAGSYNTH_INSTALLED"):
    paths.append(str(ROOT / "src/bindings/python"))
    build = ROOT / os.environ.get("BUILD", "build")
    os.environ["FRAGSYNTH_LIBRARY"] = str(next(build.glob("libfragsynth.[sd][oy]*")))
sys.path[:0] = paths
os.environ["PYTHONPATH"] = os.pathsep.join(paths)


@pytest.fixture(scope="session")
def gpu():
    import fragsynth
    with fragsynth.Session() as session:
        yield session


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path
