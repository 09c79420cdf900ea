"""Progress, interruptions, threads and processes."""

import concurrent.futures
import gc
import os
import pickle
import signal
import sys
import threading
import time

import pytest

import fragsynth
from scenes import assert_same, blobs, box, images, pan, run_python

SOURCE = blobs(seed=1)
FRAMES = pan(6)
KEYS = {1: 255 - FRAMES[1], 4: 255 - FRAMES[4]}
ENDLESS = {"rounds": 1000, "searches": 1000, "stop_threshold": 0}
posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs fork or a signal timer")


def paint(gpu, **options):
    return gpu.synthesize(255 - SOURCE, [(SOURCE, blobs(seed=2))], **options)


CALLS = {
    "still": paint,
    "inpaint": lambda gpu, **options: gpu.inpaint(SOURCE, box(0), **options),
    "video": lambda gpu, **options: list(gpu.video(FRAMES, KEYS, **options)),
    "iterator": lambda gpu, **options: list(gpu.video(iter(FRAMES), KEYS, cuts=(), **options)),
    "traced": lambda gpu, **options: list(gpu.remove(FRAMES, keys={0: box(0)}, **options)),
    "keys": lambda gpu, **options: gpu.pick_keys(FRAMES, **options),
}


@pytest.mark.parametrize("name", CALLS)
def test_progress_rises_to_one_and_may_stop_the_call(gpu, name):
    shares = []
    CALLS[name](gpu, progress=shares.append)
    assert shares == sorted(shares) and shares[0] >= 0 and shares[-1] == 1
    assert len({share for share in shares if 0 < share < 1}) > 1

    class Stop(BaseException):
        pass

    def stop(share):
        shares.append(share)
        if share > 0:
            raise Stop
    shares, expected = [], paint(gpu)
    with pytest.raises(Stop):
        CALLS[name](gpu, progress=stop)
    assert sum(share > 0 for share in shares) == 1
    assert_same(paint(gpu), expected)


def test_a_sequences_own_exception_comes_through(gpu):
    class Damaged(list):
        def __getitem__(self, number):
            if number == 3:
                raise FileNotFoundError("frame 3")
            return super().__getitem__(number)
    with pytest.raises(FileNotFoundError, match="frame 3"):
        list(gpu.video(Damaged(FRAMES), KEYS, cuts=()))


@pytest.mark.parametrize("work", [
    lambda gpu: paint(gpu, **ENDLESS),
    lambda gpu: list(gpu.deflicker(FRAMES * 10**4, FRAMES * 10**4, cuts=())),
    lambda gpu: paint(gpu, progress=lambda _: [time.sleep(0.01) for _ in range(10**4)]),
], ids=["still", "clip", "callback"])
def test_ctrl_c_ends_a_call_while_other_threads_run(gpu, work):
    """The timer's thread could not send it if the call held the GIL."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    expected = paint(gpu)
    for delay in (0.05, 0.11, 0.23):
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(delay, signal.raise_signal, [signal.SIGINT]).start()
            work(gpu)
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler
    assert_same(paint(gpu), expected)


def test_threads_share_a_session_or_have_their_own(gpu):
    def work(index):
        with fragsynth.Session() as own:
            session = own if index == 0 else gpu
            return paint(session, seed=index), images(session.video(FRAMES, KEYS))
    with concurrent.futures.ThreadPoolExecutor(3) as pool:
        results = list(pool.map(work, range(3)))
    for index, (still, clip) in enumerate(results):
        assert_same(still, paint(gpu, seed=index))
        assert_same(clip, images(gpu.video(FRAMES, KEYS)))


def test_a_callback_may_not_use_its_session_but_may_drop_a_render():
    # The shared session may still hold a render that Ctrl+C interrupted as it was being closed.
    with fragsynth.Session() as gpu:
        with pytest.raises(fragsynth.Error, match="Session of its own"):
            paint(gpu, progress=lambda _: paint(gpu))
        renders = [gpu.video(FRAMES, KEYS)]
        next(renders[0])
        assert len(gpu._renders) == 1
        assert_same(paint(gpu, progress=lambda _: renders.clear()), paint(gpu))
        assert not gpu._renders


def test_a_closed_session_says_so():
    with fragsynth.Session() as gpu:
        assert gpu.device.renderer in repr(gpu)
        assert 0 <= gpu.device.number < fragsynth.device_count()
        started, waiting = gpu.video(FRAMES, KEYS), gpu.video(iter(FRAMES), KEYS)
        next(started), next(started)
    gpu.close()
    for use in (lambda: paint(gpu), lambda: next(started), lambda: next(waiting)):
        with pytest.raises(fragsynth.Error, match="closed"):
            use()
    gc.collect()


def test_a_session_does_not_travel(gpu):
    with pytest.raises(TypeError, match="spawn"):
        pickle.dumps(gpu)


WORKERS = """
    import multiprocessing, sys
    import fragsynth, scenes

    def turn(session=None):
        return (session or fragsynth.Session()).filter(scenes.blobs()).sum() == scenes.blobs().sum()

    def turn_inherited():
        return turn(gpu)

    def in_worker(method, work):
        with multiprocessing.get_context(method).Pool(1) as pool:
            try:
                print(pool.apply_async(work).get(200))
            except fragsynth.NoDeviceError as error:
                print("spawn" in str(error) and "fork" in str(error) and "refused")

    if __name__ == "__main__":
"""


def test_spawned_workers_work_and_an_open_render_does_not_spoil_the_exit(folder):
    done = run_python(WORKERS + """
        gpu = fragsynth.Session()
        render = gpu.video(scenes.pan(3), {0: 255 - scenes.blobs()})
        next(render)
        in_worker("spawn", turn)
    """)
    assert (done.returncode, done.stdout.split(), done.stderr) == (0, ["True"], "")


@posix_only
def test_forked_workers_work_before_the_first_session_and_say_why_not_after(folder):
    done = run_python(WORKERS + """
        fragsynth.device_count()
        in_worker("fork", turn)
        gpu = fragsynth.Session()
        in_worker("fork", turn)
        in_worker("fork", turn_inherited)
        print(turn(gpu))
    """)
    assert done.stdout.split() == ["True", "refused", "refused", "True"], done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="it hides EGL's drivers")
@pytest.mark.parametrize("environment, words", [
    ({"FRAGSYNTH_LIBRARY": "absent.so"}, ["LibraryError", "absent.so", "FRAGSYNTH_LIBRARY"]),
    ({"LD_LIBRARY_PATH": "."}, ["LibraryError", "libEGL.so.1", "apt-get install libegl1"]),
    ({"__EGL_VENDOR_LIBRARY_FILENAMES": "absent.json"}, ["NoDeviceError", "libegl-mesa0"]),
])
def test_what_is_missing_is_named_with_its_cure(folder, environment, words):
    (folder / "libEGL.so.1").touch()
    done = run_python("import fragsynth; print('imported'); fragsynth.Session()", **environment)
    assert done.stdout == "imported\n"
    assert all(word in done.stderr.splitlines()[-1] for word in words), done.stderr
