"""Layers, subjects and fixes, which take several renders that pull on each other."""

import numpy as np
import pytest

from fragsynth import ArgumentError
from scenes import HEIGHT, WIDTH, assert_same, box, crossed, images, pan, run_program, save_all

COUNT = 9
FRAMES = crossed(COUNT)


def layer(colour, mask):
    return np.dstack([np.full((HEIGHT, WIDTH, 3), colour), 255 * mask]).astype(np.uint8)


SET = {0: 255 - pan(COUNT)[0], 7: 255 - pan(COUNT)[7]}
ACTOR = {3: layer((0, 200, 0), box(3))}
FIXES = {2: layer((0, 0, 255), np.roll(box(0), (-10, 26), (0, 1)))}
SUBJECT = {4: box(4)}

JOBS = [
    ("-layer set -layer actor -fixes fixes -hold 2",
     {"layers": [SET, ACTOR], "fixes": FIXES, "hold": 2}),
    ("-keys set -subject subject -refine", {"keys": SET, "subject": SUBJECT, "refine": True}),
    ("-layer actor -background 102030", {"layers": [ACTOR], "background": (16, 32, 48)}),
    ("-layer actor -background footage -cuts 6 -unkeyed pass",
     {"keys": ACTOR, "background": "footage", "cuts": [6], "unkeyed": "pass"}),
    ("-keys set -layer actor -fixes fixes -cuts 5",
     {"keys": SET, "layers": [ACTOR], "fixes": FIXES, "cuts": [5]}),
]


@pytest.mark.parametrize("flags, options", JOBS)
def test_lists_iterators_and_parts_give_the_programs_frames(gpu, folder, flags, options):
    save_all("frames", FRAMES)
    save_all("set", SET)
    save_all("subject", SUBJECT)
    for name, keys in ("actor", ACTOR), ("fixes", FIXES):
        (folder / name).mkdir()
        for number, key in keys.items():
            np.save(f"{name}/{number}.npy", key)
    run_program(f"video -frames frames {flags} -output out/%d.npy")
    floats = np.stack([np.load(f"out/{number}.npy") for number in range(COUNT)])
    expected = (255 * floats).round().astype(np.uint8)
    assert_same(images(gpu.video(FRAMES, **options)), expected)
    assert_same(images(gpu.video(iter(FRAMES), **options)), expected)
    assert_same(images(gpu.video(iter(FRAMES), **options, only=range(5, 8)), 5), expected[5:8])


def test_the_passes_of_every_render_come_with_the_result(gpu):
    shares = []
    frames = list(gpu.video(FRAMES, layers=[SET, ACTOR], fixes=FIXES, passes=["layer", "trust"],
                            progress=shares.append))
    assert all(set(frame.passes) == {"layer1", "layer2", "trust"} for frame in frames)
    assert_same(frames[3].passes["layer2"][..., 3], ACTOR[3][..., 3])
    assert_same(frames[0].passes["layer1"][..., :3], SET[0])
    assert shares == sorted(shares) and shares[-1] == 1


def test_an_endless_clip_is_read_only_a_little_ahead(gpu):
    pulled = []

    def endless():
        while True:
            pulled.append(None)
            yield FRAMES[0]
    results = gpu.video(endless(), layers=[{0: SET[0]}, {0: layer((9, 9, 9), box(0))}],
                        fixes={1: FIXES[2]}, cuts=(), preset="fast")
    for number, _ in zip(range(30), results):
        assert len(pulled) < number + 40
    results.close()


@pytest.mark.parametrize("words, options", [
    ("only one of", {"keys": SET, "masks": box(0), "subject": SUBJECT}),
    (r"layers\[1\]\[0\] is opaque", {"layers": [ACTOR, SET]}),
    (r"no keys in `layers\[1\]`", {"layers": [SET, {}]}),
    ("0 to 255", {"keys": ACTOR, "background": (0, 0, 256)}),
    ("hold is 0", {"keys": SET, "hold": 0}),
])
def test_a_mistake_is_named(gpu, words, options):
    with pytest.raises(ArgumentError, match=words):
        list(gpu.video(FRAMES, **options))
