"""A user's program, which mypy checks against the installed package too."""

import numpy as np

import fragsynth

scene = np.random.default_rng(0).integers(0, 256, (8, 14, 3), np.uint8).repeat(4, 0).repeat(4, 1)
frames = [scene[:, left:left + 48] for left in range(3)]
source, target = frames[0], frames[2]
style = painted = np.invert(source)

with fragsynth.Session() as gpu:
    out = gpu.synthesize(style, guides=[(source, target, 2.0)], seed=1)
    assert np.abs(out - (255.0 - target)).mean() < 20
    for number, frame in gpu.video(frames, keys={0: painted}, preset="fast"):
        assert np.abs(frame - (255.0 - frames[number])).mean() < 20
print(f"fragsynth {fragsynth.__version__} works on {gpu.device.renderer}")
