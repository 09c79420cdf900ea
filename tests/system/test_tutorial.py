"""The commands of docs/tutorial.md run as they are printed, and give what the page says."""

import json
import pathlib
import re
import subprocess

import numpy
import pytest

from support import PROGRAM, read

ROOT = pathlib.Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/tutorial.md").read_text()
SAMPLE = ROOT / "data/balloon"
FRAME_COUNT, WIDTH, HEIGHT = 24, 480, 270
# A block of commands, and the block of messages that may follow it.
STEPS = re.findall(r"```sh\n(.*?)```\n(?:\n```text\n(.*?)```)?", PAGE, re.DOTALL)


@pytest.fixture(scope="module", name="work")
def follow_page(tmp_path_factory):
    """Runs every step in one shell. Gives the page's folder, with each step's log two levels up."""
    checkout = tmp_path_factory.mktemp("checkout")
    (checkout / "data").symlink_to(ROOT / "data")
    (checkout / "build").mkdir()
    (checkout / "build/fragsynth").symlink_to(PROGRAM)
    script = "".join(f'{{\n{commands}}} 2>"$1/{step}.log"\n'
                     for step, (commands, _) in enumerate(STEPS))
    done = subprocess.run(["sh", "-ec", script, "sh", checkout], cwd=checkout, check=False,
                          stdin=subprocess.DEVNULL)
    assert done.returncode == 0, [log.read_text() for log in sorted(checkout.glob("*.log"))]
    return checkout / "build/tutorial"


def frame(folder, number):
    return read(folder / f"{number:05}.png").astype(int)


def difference(one, other):
    return numpy.abs(one - other).mean()


def test_the_messages_are_those_shown(work):
    shown = [(step, line) for step, (_, text) in enumerate(STEPS) for line in text.splitlines()]
    assert len(shown) == len(re.findall("^fragsynth: ", PAGE, re.MULTILINE)) > 0
    for step, line in shown:
        pattern = ".+".join(map(re.escape, line.split("...")))
        log = (work.parents[1] / f"{step}.log").read_text()
        assert re.search(f"^{pattern}$", log, re.MULTILINE), log


@pytest.mark.parametrize("folder, number", [
    ("one-key", 0), ("two-keys", 0), ("two-keys", 23), ("final", 0), ("final", 23)])
def test_a_key_comes_out_exactly(work, folder, number):
    key = frame(SAMPLE / "cartoon", number)
    numpy.testing.assert_array_equal(frame(work / folder, number), key)


def test_one_key_paints_the_last_frame_but_guesses_the_balloon(work):
    painted, drawn = frame(work / "one-key", 23), frame(SAMPLE / "cartoon", 23)
    assert difference(painted, drawn) < difference(frame(SAMPLE / "cartoon", 0), drawn) / 2
    is_trusted, is_balloon = frame(work / "trust", 23) > 127, read(SAMPLE / "masks/023.png") > 127
    assert is_trusted[is_balloon].mean() < 0.5 < is_trusted[~is_balloon].mean()


def test_one_drawn_mask_gives_the_rest(work):
    for number in range(FRAME_COUNT):
        made = frame(work / "masks", number) > 127
        true = read(SAMPLE / f"masks/{number:03}.png") > 127
        assert (made & true).sum() > 0.9 * (made | true).sum(), number


def test_the_layers_are_held_and_the_balloon_keeps_to_its_own(work):
    for number in range(0, FRAME_COUNT, 2):
        numpy.testing.assert_array_equal(frame(work / "layered", number),
                                         frame(work / "layered", number + 1))
        painted = frame(work / "each/layer2", number)[..., 3] > 127
        true = read(SAMPLE / f"masks/{number:03}.png") > 127
        assert (painted & true).sum() > 0.8 * (painted | true).sum(), number


def test_the_movie_has_the_final_frames_at_the_rate_of_the_clip(work):
    movie = work / "cartoon.mp4"
    probe = subprocess.check_output(
        ["ffprobe", "-v", "error", "-show_streams", "-of", "json", movie])
    video, = json.loads(probe)["streams"]
    assert (video["width"], video["height"], video["r_frame_rate"]) == (WIDTH, HEIGHT, "12/1")
    pixels = subprocess.check_output(
        ["ffmpeg", "-v", "error", "-i", movie, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"])
    frames = numpy.frombuffer(pixels, numpy.uint8).reshape(FRAME_COUNT, HEIGHT, WIDTH, 3)
    finals = [frame(work / "final", number) for number in range(FRAME_COUNT)]
    for number in (0, 12, 23):
        errors = [difference(frames[number], final) for final in finals]
        assert numpy.argmin(errors) == number and errors[number] < 5


def test_the_pictures_exist():
    pictures = re.findall(r"\]\((images/.*?)\)", PAGE)
    assert pictures and all((ROOT / "docs" / picture).is_file() for picture in pictures)
