"""Single pictures: the program's bytes, from arrays as people have them."""

import numpy as np
import pytest

import fragsynth
from fragsynth import ArgumentError, Guide, filters
from scenes import assert_same, blobs, box, load, pan, run_program, save

SOURCE, TARGET = blobs(seed=1), blobs(40, 36, seed=2)
STYLE = 255 - SOURCE
GUIDES = [(SOURCE, TARGET, 2.0)]


@pytest.mark.parametrize("line, call", [
    ("-style style.ppm -guide source.ppm target.ppm -weight 2",
     lambda gpu: gpu.synthesize(STYLE, guides=GUIDES)),
    ("-style style.ppm -weight 3 -guide source.ppm target.ppm -guide source.ppm target.ppm "
     "-seed 4 -uniformity 500 -vote weighted -searchvoteiters 3 -preset fast",
     lambda gpu: gpu.synthesize(STYLE, [(SOURCE, TARGET), Guide(SOURCE, TARGET)], style_weight=3,
                                seed=4, uniformity=500, vote="weighted", rounds=3, preset="fast")),
    ("inpaint style.ppm -mask mask.pgm", lambda gpu: gpu.inpaint(STYLE, box(0))),
    ("texture style.ppm -size 56x40 -tile -mirror",
     lambda gpu: gpu.texture(STYLE, 56, 40, tile=True, mirror=True)),
    ("upscale target.ppm -example style.ppm -factor 3", lambda gpu: gpu.upscale(TARGET, STYLE, 3)),
    ("filter style.ppm -resize 30x -rotate 90 -blur 1.5 -match target.ppm -edges",
     lambda gpu: gpu.filter(STYLE, filters.resize(30), filters.rotate(90), filters.blur(1.5),
                            filters.match(TARGET), filters.edges())),
], ids=["still", "options", "inpaint", "texture", "upscale", "filter"])
def test_gives_the_programs_bytes(gpu, folder, line, call):
    for name, picture in {"style.ppm": STYLE, "source.ppm": SOURCE, "target.ppm": TARGET,
                          "mask.pgm": box(0)}.items():
        save(name, picture)
    run_program(f"{line} -output out.ppm")
    assert_same(call(gpu), load("out.ppm"))


def unaligned(array):
    return np.frombuffer(b"x" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize("dtype, scale", [(np.uint8, 1), (np.uint16, 257), (np.float32, 1 / 255)])
def test_any_layout_gives_the_same(gpu, dtype, scale):
    picture = (STYLE.astype(float) * scale).astype(dtype)
    for layout in (np.asfortranarray, lambda a: a[::-1, ::-1, ::-1].copy()[::-1, ::-1, ::-1],
                   lambda a: a.repeat(2, 1)[:, ::2], unaligned, memoryview,
                   lambda a: a.astype(a.dtype.newbyteorder())):
        assert_same(gpu.filter(layout(picture), filters.rotate(180)), picture[::-1, ::-1])


def test_other_types_are_converted(gpu):
    for given, expected in [(STYLE.tolist(), STYLE), (STYLE.astype(np.int32), STYLE),
                            (STYLE / 256, np.float32(STYLE / 256)),
                            (np.float16(STYLE / 256), np.float32(STYLE / 256)),
                            (box(0), box(0) * np.uint8(255)), (STYLE[..., :1], STYLE[..., :1]),
                            (np.broadcast_to(np.uint8(7), (4, 6)), np.full((4, 6), 7, np.uint8))]:
        assert_same(gpu.filter(given), expected)


def test_pillows_modes_mean_what_they_show(gpu):
    pillow = pytest.importorskip("PIL.Image")
    for mode, shown in [("RGB", "RGB"), ("P", "RGB"), ("CMYK", "RGB"), ("1", "L"), ("LA", "LA")]:
        picture = pillow.fromarray(STYLE).convert(mode)
        assert_same(gpu.filter(picture), np.asarray(picture.convert(shown)))
    deep = STYLE[..., 0].astype(np.uint16)
    assert_same(gpu.filter(pillow.fromarray(deep.astype(np.int32))), deep)
    with pytest.raises(fragsynth.ArgumentError, match="full scale is unknown"):
        gpu.filter(pillow.fromarray(deep.astype(np.int32) << 16))


@pytest.mark.parametrize("mode", ["RGB", "L", "P", "I"])
def test_a_colour_that_a_png_names_as_clear_is_alpha(gpu, folder, mode):
    pillow = pytest.importorskip("PIL.Image")
    marked = np.eye(8, dtype=np.uint8)
    picture = pillow.fromarray(200 * marked).convert(mode)
    picture.save("layer.png", transparency=(0, 0, 0) if mode == "RGB" else 0)
    with pillow.open("layer.png") as layer:
        assert_same(gpu.filter(layer)[..., -1] > 0, marked > 0)


@pytest.mark.parametrize("style", [STYLE[..., 0], STYLE * np.uint16(257), np.float32(STYLE / 255)])
def test_a_result_is_like_its_style(gpu, style):
    result = gpu.synthesize(style, GUIDES)
    assert (result.shape, result.dtype) == (TARGET.shape[:2] + style.shape[2:], style.dtype)
    expected = (255 - TARGET)[..., 0]
    assert np.corrcoef(np.atleast_3d(result)[..., 0].ravel(), expected.ravel())[0, 1] > 0.7


def test_a_match_points_into_the_style(gpu):
    image, field, error = gpu.match(STYLE, [(SOURCE, SOURCE[4:, 6:], [4, 4, 4])], uniformity=0)
    assert image.shape[:2] == field.shape[:2] == error.shape == (28, 42)
    rows, columns = np.indices(error.shape)
    assert (field == np.dstack([columns + 6, rows + 4]))[2:-2, 2:-2].mean() > 0.9
    assert np.median(error) < error.max()


def test_only_a_target_mask_changes(gpu):
    initial = blobs(seed=5)[..., 0] * np.uint16(257)
    result = gpu.synthesize(STYLE, initial=initial, target_mask=box(0))
    assert_same(result[~box(0)], np.dstack([initial] * 3)[~box(0)])
    assert (result[box(0)][:, 0] != initial[box(0)]).mean() > 0.9


def test_linear_floats_are_matched_on_a_curve(gpu):
    style = np.float32((STYLE / 255) ** 2.2 * 4)
    plain, linear = (gpu.synthesize(style, GUIDES, linear=linear) for linear in (False, True))
    assert linear.max() > 1 and not np.array_equal(plain, linear)


def test_a_convolution_gives_floats(gpu):
    weights = np.zeros((5, 3, 3, 3))
    weights[:, 0, 1, 1] = range(5)
    result = gpu.filter(STYLE, filters.conv(weights, [-1] * 5, relu=True))
    expected = np.maximum(STYLE[..., :1] / 255 * range(5) - 1, 0)
    np.testing.assert_allclose(result, expected, atol=1e-5)


def test_flow_finds_a_pan(gpu):
    first, _, second = pan(3)
    forward, backward, occlusion = gpu.motion(first, second)
    np.testing.assert_allclose(np.median(gpu.flow(first, second), (0, 1)), [-2, 0], atol=0.2)
    np.testing.assert_allclose(np.median(forward, (0, 1)), [-2, 0], atol=0.2)
    np.testing.assert_allclose(np.median(backward, (0, 1)), [2, 0], atol=0.2)
    assert occlusion[:, 0].mean() > 200 > 20 > occlusion[:, 8:].mean()


@pytest.mark.parametrize("kind, words, call", [
    (ArgumentError, "odd", lambda gpu: gpu.synthesize(STYLE, GUIDES, patch_size=4)),
    (ValueError, "guide 1 is 40x36", lambda gpu: gpu.synthesize(STYLE, [(TARGET, TARGET)])),
    (ArgumentError, "40x36", lambda gpu: gpu.flow(SOURCE, TARGET)),
    (ArgumentError, "finite|NaN", lambda gpu: gpu.synthesize(STYLE * np.nan, GUIDES)),
    (ArgumentError, "out of range", lambda gpu: gpu.inpaint(STYLE, patch_size=2**32 + 5)),
    (ArgumentError, "seed is -1", lambda gpu: gpu.synthesize(STYLE, GUIDES, seed=-1)),
    (ArgumentError, "1000000", lambda gpu: gpu.synthesize(STYLE, width=10**6, height=10**6)),
    (ArgumentError, "guide|size", lambda gpu: gpu.synthesize(STYLE)),
    (ArgumentError, "default, fast, best", lambda gpu: gpu.inpaint(STYLE, preset="quick")),
    (ArgumentError, "guide 1 has 3 channels and 2 weights",
     lambda gpu: gpu.synthesize(STYLE, [(SOURCE, TARGET, [1, 2])])),
    (TypeError, "the style is a tuple", lambda gpu: gpu.synthesize((0, STYLE), GUIDES)),
    (ArgumentError, r"\(3, 32, 48\)", lambda gpu: gpu.inpaint(STYLE.transpose(2, 0, 1))),
    (ArgumentError, r"\(1, 32, 48, 3\)", lambda gpu: gpu.inpaint(STYLE[None])),
    (ArgumentError, "full scale", lambda gpu: gpu.filter(STYLE.astype(int) * 9)),
    (ArgumentError, "bias", lambda gpu: filters.conv(np.zeros((2, 3, 1, 1)), [0])),
    (ArgumentError, "device 99", lambda gpu: fragsynth.Session(99)),
    (TypeError, "patchsize.*patch_size", lambda gpu: gpu.synthesize(STYLE, GUIDES, patchsize=3)),
    (TypeError, "whole number", lambda gpu: gpu.texture(STYLE, 40.5, 40)),
    (TypeError, "must be a list", lambda gpu: gpu.synthesize(STYLE, (SOURCE, TARGET))),
    (TypeError, "style.png", lambda gpu: gpu.synthesize("style.png", GUIDES)),
    (TypeError, "is None", lambda gpu: gpu.synthesize(STYLE, [(None, TARGET)])),
])
@pytest.mark.filterwarnings("ignore:Creating an ndarray from ragged")  # before NumPy 1.24
def test_a_mistake_is_named(gpu, kind, words, call):
    with pytest.raises(kind, match=words):
        call(gpu)
