"""Clips: the program's bytes, from sequences and iterators alike."""

import itertools
import pickle
import tempfile
import tracemalloc

import numpy as np
import pytest

import fragsynth
from fragsynth import ArgumentError, _abi
from scenes import assert_same, blobs, box, crossed, images, load, pan, run_program, save_all

COUNT = 9
FRAMES = crossed(COUNT)
KEYS = {number: 255 - FRAMES[number] for number in (2, 5)}
MASKS = [box(number) for number in range(COUNT)]
STYLED = [frame // 2 + np.uint8(40 * (number % 2)) for number, frame in enumerate(FRAMES)]
EDITS = {2: np.where(box(10)[..., None], np.uint8(0), FRAMES[2])}
COLOURED = {1: np.uint8(box(1)[..., None] * [255, 0, 0]),
            6: np.uint8(box(0)[..., None] * [0, 0, 255])}


def one_buffer(pictures):
    """As a decoder gives them: once, and each over the last."""
    buffer = np.empty_like(pictures[0])
    for picture in pictures:
        buffer[...] = picture
        yield buffer


@pytest.mark.parametrize("line, call", [
    ("video -keys keys", lambda gpu, give: gpu.video(give(FRAMES), keys=KEYS)),
    ("video -keys keys -masks masks -guide styled -weight 2 -edge-weight 1 -match-colours -seed 3",
     lambda gpu, give: gpu.video(give(FRAMES), KEYS, masks=give(MASKS), guides=[(give(STYLED), 2)],
                                 weights={"edge": 1}, match_colours=True, seed=3)),
    ("video -keys keys -cuts 4 -preset fast",
     lambda gpu, give: gpu.video(give(FRAMES), KEYS, cuts=[4], preset="fast")),
    ("video -keys keys -camera locked",
     lambda gpu, give: gpu.video(give(FRAMES), KEYS, camera="locked")),
    ("video -keys edits -over -cuts 7",
     lambda gpu, give: gpu.retouch(give(FRAMES), EDITS, cuts=[7])),
    ("roto -key 3 masks/3.pgm -cuts none",
     lambda gpu, give: gpu.roto(give(FRAMES), {3: MASKS[3]}, cuts=())),
    ("roto -keys coloured", lambda gpu, give: gpu.roto(give(FRAMES), COLOURED)),
    ("remove -masks masks -grow 1",
     lambda gpu, give: gpu.remove(give(FRAMES), give(MASKS), grow=1)),
    ("remove -key 3 masks/3.pgm", lambda gpu, give: gpu.remove(give(FRAMES), keys={3: MASKS[3]})),
    ("deflicker -styled styled -window 3 -cuts 5",
     lambda gpu, give: gpu.deflicker(give(FRAMES), give(STYLED), window=3, cuts=[5])),
], ids="video options cuts camera retouch roto objects remove traced deflicker".split())
def test_gives_the_programs_bytes(gpu, folder, line, call):
    for name, pictures in {"frames": FRAMES, "keys": KEYS, "masks": MASKS, "styled": STYLED,
                           "edits": EDITS, "coloured": COLOURED}.items():
        save_all(name, pictures)
    result = images(call(gpu, np.stack))
    extension = "ppm" if result.ndim == 4 else "pgm"
    run_program(f"{line} -frames frames -output out/%d.{extension}")
    assert_same(result, np.stack([load(f"out/{number}.{extension}") for number in range(COUNT)]))
    assert_same(images(call(gpu, one_buffer)), result)


def test_picks_the_programs_keys(gpu, folder):
    save_all("frames", FRAMES)
    run_program("keys -frames frames -count 3 -output keys")
    expected = sorted(int(path.stem) for path in folder.glob("keys/*"))
    assert gpu.pick_keys(FRAMES, 3) == gpu.pick_keys(iter(FRAMES), 3) == expected


@pytest.mark.parametrize("seed", range(6))
def test_any_plan_streams_to_the_same_bytes(gpu, seed):
    random = np.random.default_rng(seed)
    count = int(random.integers(1, 13))
    cuts = [number for number in range(1, count) if random.random() < 0.2]
    numbers = {int(random.integers(first, end)) for first, end in zip([0, *cuts], [*cuts, count])
               for _ in range(2)}
    frames = pan(count)
    keys = {number: 255 - frames[number] for number in numbers}
    whole = images(gpu.video(frames, keys, cuts=cuts))
    assert len(whole) == count and all(np.array_equal(whole[at], keys[at]) for at in keys)
    assert_same(images(gpu.video(one_buffer(frames), keys, cuts=cuts)), whole)
    first = int(random.integers(count))
    part = gpu.video(one_buffer(frames), keys, cuts=cuts, only=range(first, first + 3))
    assert_same(images(part, first), whole[first:first + 3])


def test_a_cut_is_found_while_an_iterator_streams(gpu):
    frames = [blobs(seed=1)] * 4 + [blobs(seed=2) // 3] * (_abi.CUT_HISTORY + 6)
    assert fragsynth.find_cuts(frames) == fragsynth.find_cuts(iter(frames)) == [4]
    keys = {0: frames[0][..., ::-1]}
    with pytest.raises(ArgumentError, match="4 to 59 has no key.*cuts"):
        next(gpu.video(frames, keys))
    results = gpu.video(iter(frames), keys)
    assert len(images(itertools.islice(results, 4))) == 4
    with pytest.raises(ArgumentError, match="4 to 59 has no key"):
        next(results)


@pytest.mark.parametrize("cuts, most", [((), 8), ("auto", _abi.CUT_HISTORY + 4)])
def test_an_endless_iterator_is_pulled_only_as_needed(gpu, cuts, most):
    counter = itertools.count()
    results = gpu.video((FRAMES[0] for _ in counter), {0: KEYS[2]}, cuts=cuts)
    assert len(images(itertools.islice(results, 3))) == 3
    assert next(counter) <= most


@pytest.mark.parametrize("count, cuts", [(9, ()), (7, ()), (9, [7])])
def test_the_look_ahead_from_a_key_ends_with_an_iterator_or_its_shot(gpu, count, cuts):
    def video(give):
        results = gpu.video(give(FRAMES[:count]), {2: KEYS[2]}, cuts=cuts, only=range(3, 4))
        return images(results, first=3)
    assert_same(video(one_buffer), video(np.stack))


@pytest.mark.parametrize("key", [0, -1])
def test_memory_and_scratch_do_not_grow(gpu, monkeypatch, key):
    files, temporary_file = [], tempfile.TemporaryFile
    monkeypatch.setattr(tempfile, "TemporaryFile",
                        lambda **how: files.append(temporary_file(**how)) or files[-1])
    picture = np.float32(blobs(64, 48) / 255)

    def peaks(count):
        tracemalloc.start()
        frames = (picture.copy() for _ in range(count))
        for _ in gpu.video(frames, {key % count: 1 - picture}, cuts=(), preset="fast"):
            scratch = sum(file.seek(0, 2) for file in files if not file.closed)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return np.array([peak, scratch]) / picture.nbytes
    memory, scratch = peaks(30) - peaks(10)
    assert memory < 2 and (scratch == 0 or key != 0)
    assert all(file.closed for file in files)


def test_passes_come_with_their_frames_and_change_nothing(gpu):
    frames = pan(5)
    keys = {3: 255 - frames[3]}
    results = pickle.loads(pickle.dumps(list(gpu.video(frames, keys, passes=["stmap", "trust"]))))
    assert_same(images(results), images(gpu.video(frames, keys)))
    for frame in results:
        assert set(frame.passes) == {"stmap", "trust"} and 0 <= frame.unexplained < 0.5
        assert frame.passes["stmap"][16, 24, 0] * 48 == pytest.approx(21.5 + frame.number, abs=0.5)
    layer = next(gpu.retouch(FRAMES, EDITS, passes=["layer"], only=range(2, 3))).passes["layer"]
    assert layer[box(10), 3].min() == 255 and layer[0, 0, 3] == 0


def test_one_render_feeds_another(gpu):
    def mattes():
        return gpu.roto(iter(FRAMES), {0: MASKS[0]})
    assert_same(images(gpu.remove(FRAMES, mattes())), images(gpu.remove(FRAMES, images(mattes()))))
    assert next(gpu.roto(FRAMES, {0: MASKS[0]}, cutout=True)).image.shape == (32, 48, 4)


def test_one_mask_serves_all_frames(gpu):
    expected = images(gpu.remove(FRAMES[:3], [MASKS[0]] * 3))
    for mask in (MASKS[0], [MASKS[0]], MASKS[0][None], MASKS[0][..., None], np.float32(MASKS[0])):
        assert_same(images(gpu.remove(FRAMES[:3], mask)), expected)
    with pytest.warns(UserWarning, match="no mask has any white") as caught:
        results = list(gpu.remove(FRAMES[:3], np.zeros((32, 48))))
    assert_same(images(results), np.stack(FRAMES[:3]))
    assert caught[0].filename == __file__


def test_masks_of_0_and_1_are_refused_rather_than_removing_nothing(gpu):
    with pytest.raises(ArgumentError, match="mask > 0"):
        list(gpu.remove(FRAMES[:3], np.uint8(MASKS[0] > 0)))


@pytest.mark.parametrize("give", [list, iter])
@pytest.mark.parametrize("only, key", [(range(1, 3), 3), (range(6, 8), 5), (range(6, 1 << 31), 5)])
def test_only_the_wanted_shots_are_traced(gpu, give, only, key):
    whole = dict(gpu.remove(FRAMES, keys={3: MASKS[3], 5: MASKS[5]}, cuts=[4]))
    part = dict(gpu.remove(give(FRAMES), keys={key: MASKS[key]}, cuts=[4], only=only))
    assert list(part) == [number for number in whole if number in only]
    for number, image in part.items():
        assert_same(image, whole[number])


def test_a_mask_drawn_in_colours_removes_what_a_white_one_does(gpu):
    colours = np.where(np.arange(48)[:, None] < 18, np.uint8([0, 255, 0]), np.uint8([0, 0, 128]))
    assert_same(images(gpu.remove(FRAMES, keys={2: MASKS[2][..., None] * colours})),
                images(gpu.remove(FRAMES, keys={2: MASKS[2]})))


def test_masks_that_grow_over_a_whole_shot_are_refused(gpu):
    with pytest.raises(ArgumentError, match="nothing to fill frame 0 from"):
        list(gpu.remove(FRAMES, MASKS[0], grow=40))


@pytest.mark.parametrize("channels", [[1], [0, 1, 2]])
@pytest.mark.parametrize("scale", [None, 1 / 255])
def test_partly_clear_footage_keeps_its_colours(gpu, channels, scale):
    frames = [np.dstack([frame[..., channels], np.full_like(frame[..., 0], 102)])
              for frame in FRAMES[:3]]
    frames = [np.float32(scale) * frame for frame in frames] if scale else frames
    level = scale or 1
    cut = next(gpu.roto(frames, {0: MASKS[0]}, cutout=True)).image
    assert_same(cut[MASKS[0]][:, -len(channels) - 1:], frames[0][MASKS[0]])
    assert not cut[~MASKS[0]].any()
    key = frames[0].copy()
    key[..., :-1] = 128 * level
    luma = np.array([0.299, 0.587, 0.114]) if len(channels) == 3 else np.ones(1)
    for number, image in gpu.video(frames, {0: key}, keep_luma=True, cuts=()):
        assert abs(image[..., :-1] @ luma - frames[number][..., :-1] @ luma).max() < level


@pytest.mark.parametrize("blank", [0, 128, 255])
def test_blank_styled_frames_are_made_from_the_others(gpu, blank):
    frames = pan(7)
    styled = [np.full_like(frame, blank) if number in (0, 3) else 255 - frame
              for number, frame in enumerate(frames)]
    for result in gpu.deflicker(frames, styled):
        assert result.is_doubtful == (result.number in (0, 3))
        assert abs(result.image.astype(int) - (255 - frames[result.number])).mean() < 2


def test_a_key_that_an_image_model_rounded_is_resized(gpu):
    results = images(gpu.video(FRAMES[:3], {2: KEYS[2][:, :46]}))
    assert results.shape == (3, 32, 48, 3)
    with pytest.raises(ArgumentError, match="the aspect differs"):
        gpu.video(FRAMES[:3], {2: KEYS[2][:, :42]})


def test_an_unpainted_key_is_named(gpu):
    with pytest.warns(UserWarning, match=r"keys\[5\] looks just like frame 5"):
        gpu.video(FRAMES, {2: KEYS[2], 5: FRAMES[5]})


def test_a_plate_is_exact_at_its_frame(gpu):
    clean = pan(COUNT)[1]
    assert_same(dict(gpu.remove(FRAMES[:3], MASKS[:3], plates={1: clean}))[1], clean)


def test_keys_are_widened_and_may_set_the_size(gpu):
    keys = {0: KEYS[2][..., 0].repeat(2, 0).repeat(2, 1), 2: KEYS[2] * np.uint16(257)}
    result = images(gpu.video(FRAMES[:3], keys, size="key"))
    assert_same(result[0], np.dstack([keys[0]] * 3) * np.uint16(257))


def test_given_flow_replaces_the_estimate(gpu):
    still, key = [FRAMES[0]] * 3, {0: KEYS[2]}
    shift = np.broadcast_to([2, 0], (32, 48, 2))
    estimated = images(gpu.video(still, key))
    forward = images(gpu.video(still, key, flow=[shift] * 2))
    assert not np.array_equal(forward, estimated)
    assert_same(images(gpu.video(iter(still), key, flow=iter([shift] * 2), cuts=())), forward)
    assert not np.array_equal(images(gpu.video(still, key, backflow=[-shift] * 2)), estimated)


def test_a_motion_cache_is_filled_and_then_read(gpu):
    class Cache(dict):
        stores = 0

        def __setitem__(self, key, value):
            self.stores += 1
            super().__setitem__(key, value)
    cache, expected = Cache(), images(gpu.video(FRAMES, KEYS))
    for _ in range(2):
        cache.stores = 0
        assert_same(images(gpu.video(FRAMES, KEYS, motion_cache=cache)), expected)
    # Only what drafts are made from is stored again: an entry for each frame that is no key, and
    # a second for those between the two keys.
    drafts = COUNT - len(KEYS) + 2
    assert (cache.stores, len(cache)) == (drafts, drafts + 2 * (COUNT - 1))


def test_a_found_subject_makes_way_for_guides_and_a_given_mask_does_not(gpu):
    """With an RGB key the other built-in guides take 9 of the 24 channels."""
    deep = [np.dstack([frame, mask]).astype(np.uint8) for frame, mask in zip(FRAMES, MASKS)][:2]
    frames, key, fifteen = FRAMES[:2], {0: KEYS[2]}, [deep, deep, deep, FRAMES[:2]]
    assert len(images(gpu.video(frames, key, guides=fifteen))) == 2
    for too_many in ({"guides": fifteen, "masks": MASKS[:2]}, {"guides": [deep] * 4}):
        with pytest.raises(ArgumentError, match="25 channels in all, and the limit is 24"):
            list(gpu.video(frames, key, **too_many))


@pytest.mark.parametrize("give", [list, iter])
@pytest.mark.parametrize("words, call", [
    ("no frames", lambda gpu, give: gpu.video(give([]), KEYS)),
    ("no keys", lambda gpu, give: gpu.video(give(FRAMES), {})),
    ("frame 9, but the frames are 0 to 8", lambda gpu, give: gpu.video(give(FRAMES), {9: KEYS[2]})),
    ("count from 0", lambda gpu, give: gpu.video(give(FRAMES), {-1: KEYS[2]})),
    ("cut at frame 20", lambda gpu, give: gpu.video(give(FRAMES[:3]), {2: KEYS[2]}, cuts=[20])),
    ("`only` from frame 9", lambda gpu, give: gpu.video(give(FRAMES), KEYS, only=range(9, 12))),
    (r"keys\[0\].*\(48, 32, 3\).*\(32, 48, 3\)",
     lambda gpu, give: gpu.video(give(FRAMES), {0: KEYS[2].swapaxes(0, 1)})),
    (r"frames\[2\] is uint8 of the shape \(32, 48\)",
     lambda gpu, give: gpu.video(give(FRAMES[:2] + [MASKS[0]]), {0: KEYS[2]})),
    ("9 frames, but masks has 4", lambda gpu, give: gpu.remove(give(FRAMES), give(MASKS[:4]))),
    ("2 frames, but styled has", lambda gpu, give: gpu.deflicker(give(FRAMES[:2]), give(STYLED))),
    ("covers the whole", lambda gpu, give: gpu.remove(give(FRAMES), np.ones((32, 48)))),
    ("either masks", lambda gpu, give: gpu.remove(give(FRAMES))),
    (r"keys\[0\] is empty.*mask > 0",
     lambda gpu, give: gpu.roto(give(FRAMES), {0: np.uint8(MASKS[0])})),
    (r"keys\[0\] has no edit", lambda gpu, give: gpu.retouch(give(FRAMES), {0: FRAMES[0]})),
    ("needs masks", lambda gpu, give: gpu.video(give(FRAMES), KEYS, passes=["matte"])),
    ("tripod.*locked", lambda gpu, give: gpu.video(give(FRAMES), KEYS, camera="tripod")),
    ("strength is 2", lambda gpu, give: gpu.deflicker(give(FRAMES), STYLED, strength=2)),
    ("5 extra guides", lambda gpu, give: gpu.video(give(FRAMES), KEYS, guides=[FRAMES] * 5)),
    ("one picture", lambda gpu, give: gpu.deflicker(give(FRAMES), STYLED[0])),
])
def test_a_mistake_is_named(gpu, give, words, call):
    with pytest.raises(ArgumentError, match=words):
        list(call(gpu, give))


def test_a_misspelt_argument_is_answered_with_all_the_names(gpu):
    answer = r"did you mean 'patch_size'\? video\(\) takes .*seed.*cuts"
    with pytest.raises(TypeError, match=answer):
        gpu.video([], {}, patchsize=5)


def test_a_bad_scratch_folder_is_named(gpu, folder):
    with pytest.raises(OSError, match="scratch.*absent"):
        list(gpu.video(FRAMES, KEYS, scratch=folder / "absent"))
