"""The nodes, on real tensors. ComfyUI is a stand-in that loads and calls them as it does."""

import runpy
import subprocess
import sys
import types

import numpy as np
import pytest

from fragsynth import ArgumentError, filters
from scenes import assert_same, box, crossed, images

try:
    import torch
except ModuleNotFoundError:
    # Unlike importorskip(), this counts and names each test.
    pytestmark = pytest.mark.skip(reason="it needs PyTorch, Debian's python3-torch")
else:
    FRAMES = torch.from_numpy(np.stack(crossed(5))) / 255
    MASKS = torch.from_numpy(np.stack([box(number) for number in range(5)])).float()
    NO_MASK = torch.zeros(1, 64, 64)
    STYLED = FRAMES * torch.tensor([0.5, 0.7, 0.5, 0.7, 0.5])[:, None, None, None]


class Interrupted(BaseException):
    pass


class Comfy:
    def __init__(self):
        self.shares, self.cancels_at = [], 2

    def ProgressBar(self, total):
        return types.SimpleNamespace(update_absolute=lambda done: self.shares.append(done / total))

    def throw_exception_if_processing_interrupted(self):
        if self.shares and self.shares[-1] >= self.cancels_at:
            raise Interrupted

    def run(self, name, **given):
        node = self.nodes["NODE_CLASS_MAPPINGS"][name]
        fields = node.INPUT_TYPES()
        assert set(given) <= {*fields["required"], *fields.get("optional", ())}
        values = {key: given[key] if key in given else settings["default"]
                  for key, (_, settings) in fields["required"].items()}
        with torch.inference_mode():
            results = getattr(node(), node.FUNCTION)(**{**values, **given})
        assert isinstance(results, tuple) and len(results) == len(node.RETURN_NAMES)
        for kind, result in zip(node.RETURN_TYPES, results):
            if kind != "STRING":
                assert (result.ndim, result.dtype) == ({"IMAGE": 4, "MASK": 3}[kind], torch.float32)
                assert 0 <= result.min() and result.max() <= 1
        assert self.nodes["NODE_DISPLAY_NAME_MAPPINGS"][name] and self.shares[-1] == 1
        return results


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("portable")
    command = [sys.executable, "-m", "fragsynth.comfyui", folder]
    assert b"custom_nodes" in subprocess.run(command, capture_output=True).stderr
    (folder / "ComfyUI/custom_nodes").mkdir(parents=True)
    subprocess.run(command, check=True)
    stand_in = Comfy()
    stand_in.utils = stand_in.model_management = stand_in
    with pytest.MonkeyPatch.context() as patch:
        for name in ("comfy", "comfy.utils", "comfy.model_management"):
            patch.setitem(sys.modules, name, stand_in)
        loader, = (folder / "ComfyUI/custom_nodes").iterdir()
        stand_in.nodes = runpy.run_path(str(loader))
    return stand_in


@pytest.fixture
def comfy(installed):
    installed.__init__()
    return installed


def test_video_is_the_packages(comfy, gpu):
    keys = 1 - FRAMES[[4, 1]]
    expected = images(gpu.video(FRAMES.numpy(), {4: keys[0], 1: keys[1]}, seed=3)).clip(0, 1)
    for given, numbers in ((keys, "-1, 1"), (1 - FRAMES, "1 4")):
        result, = comfy.run("FragsynthVideo", frames=FRAMES, keys=given, key_frames=numbers,
                            seed=2**40 + 3, masks=NO_MASK)
        assert_same(result.numpy(), expected)
    masked, = comfy.run("FragsynthVideo", frames=FRAMES.half(), keys=keys, key_frames="4,1",
                        masks=MASKS, match_colours=True, relight=1.0, camera="locked")
    assert masked.shape == FRAMES.shape


def test_layers_and_fixes_are_the_packages(comfy, gpu):
    green, corner = torch.zeros_like(FRAMES[:1]), torch.zeros_like(MASKS[0])
    green[..., 1] = corner[:8, :8] = 1
    result, = comfy.run("FragsynthVideo", frames=FRAMES, keys=1 - FRAMES[:1], hold=2,
                        layer_keys=green, layer_masks=MASKS[2], layer_frames="2",
                        fix_keys=green, fix_masks=corner, fix_frames="3")
    layer, fix = (torch.cat([green[0], alpha[..., None]], 2) for alpha in (MASKS[2], corner))
    expected = gpu.video(FRAMES, {0: 1 - FRAMES[0]}, layers=[{2: layer}], fixes={3: fix}, hold=2)
    assert_same(result.numpy(), images(expected).clip(0, 1))


def test_roto_feeds_remove(comfy):
    mattes, doubtful = comfy.run("FragsynthRoto", frames=FRAMES, masks=MASKS[2], key_frames="2")
    assert ((mattes > 0.5) == (MASKS > 0.5)).float().mean() > 0.97 and "2" not in doubtful
    clean, = comfy.run("FragsynthRemove", frames=FRAMES, masks=mattes)
    assert torch.equal(clean[mattes < 0.4], FRAMES[mattes < 0.4])
    assert (clean - FRAMES)[MASKS > 0].abs().mean() > 0.2


def test_a_mask_may_have_any_of_its_shapes(comfy):
    expected, = comfy.run("FragsynthRemove", frames=FRAMES[:2], masks=MASKS[[0, 0]])
    for mask in (MASKS[0], MASKS[:1], MASKS[:1, None], MASKS[:1, ..., None], MASKS[0] > 0):
        assert torch.equal(comfy.run("FragsynthRemove", frames=FRAMES[:2], masks=mask)[0], expected)


def test_deflicker_is_the_packages(comfy, gpu):
    result, = comfy.run("FragsynthDeflicker", frames=FRAMES, styled=STYLED, window=3, cuts="none")
    expected = images(gpu.deflicker(FRAMES, STYLED, window=3, cuts=()))
    assert_same(result.numpy(), expected.clip(0, 1))
    assert result.mean((1, 2, 3)).std() < STYLED.mean((1, 2, 3)).std() / 2


def test_picked_keys_feed_a_retouch(comfy):
    keys, numbers = comfy.run("FragsynthPickKeys", frames=FRAMES)
    assert torch.equal(keys[0], FRAMES[int(numbers)])
    edit = torch.from_numpy(box(11)).float()
    result, = comfy.run("FragsynthRetouch", frames=FRAMES, keys=keys * 0, key_frames=numbers,
                        edit_masks=edit)
    assert result[int(numbers)][edit > 0].max() < 0.01
    assert torch.equal(result[:, :4], FRAMES[:, :4])


def test_cancel_ends_a_node_on_its_way_back(comfy):
    comfy.cancels_at = 0.2
    with pytest.raises(Interrupted):
        comfy.run("FragsynthDeflicker", frames=FRAMES, styled=STYLED)
    assert comfy.shares[-1] < 0.5


@pytest.mark.parametrize("name, given, words", [
    ("Remove", lambda: {"masks": MASKS[:3]}, r"\(3, 32, 48\), and frames \(5, 32, 48, 3\)"),
    ("Remove", lambda: {"masks": MASKS.transpose(1, 2)}, r"\(48, 32\).*\(32, 48, 3\)"),
    ("Remove", lambda: {"masks": FRAMES}, "a MASK is"),
    ("Roto", lambda: {"masks": NO_MASK}, "Load Image's empty mask"),
    ("Roto", lambda: {"masks": MASKS[:2]}, "key_frames names 1"),
    ("Video", lambda: {"keys": FRAMES[:1], "key_frames": "5"}, "0 to 4"),
    ("Video", lambda: {"keys": FRAMES[:2], "key_frames": "4, -1"}, "twice"),
    ("Video", lambda: {"keys": FRAMES[:1], "cuts": "1-3"}, "'1-3'"),
    ("Video", lambda: {"keys": FRAMES.permute(0, 3, 1, 2)}, "an IMAGE is"),
    ("Deflicker", lambda: {"styled": STYLED[:4]}, "5 frames, but styled has 4"),
])
def test_a_mistake_is_named(comfy, name, given, words):
    with pytest.raises(ArgumentError, match=words):
        comfy.run(f"Fragsynth{name}", frames=FRAMES, **given())


def test_the_package_takes_tensors_that_numpy_does_not(gpu):
    layer = torch.nn.Conv2d(3, 2, 3, padding=1, padding_mode="replicate")
    picture = FRAMES[0].bfloat16().requires_grad_()
    expected = layer(picture.float().permute(2, 0, 1)).permute(1, 2, 0).detach()
    result = gpu.filter(picture, filters.conv(layer.weight, layer.bias))
    np.testing.assert_allclose(result, expected, atol=1e-5)
