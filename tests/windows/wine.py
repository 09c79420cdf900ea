"""What the tests under Wine share. .ci/check_windows starts them."""

import contextlib
import os
import pathlib
import subprocess
import time

from support import PATIENCE_SECONDS, InFolder, blobs, noise, write

FOLDER = pathlib.Path(os.environ["WINDOWS_FOLDER"])
TOOLS = pathlib.Path(os.environ["WINDOWS_TOOLS"])
EXE = FOLDER / "fragsynth.exe"
STOPPED = 0xC000013A & 0xFF  # all of Windows' status that Linux can show


def drive_path(path):
    return "Z:" + os.path.abspath(path).replace("/", "\\")


def contents(folder):
    return {path.name: path.read_bytes() for path in pathlib.Path(folder).iterdir()}


def wait_for(is_so):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_so():
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.005)


def write_shot(count, keys):
    wide = blobs(128, 32, 1)
    for number in range(count):
        frame = wide[:, number:number + 48]
        write(f"frames/{number:02}.png", frame)
        if number in keys:
            write(f"keys/{number:02}.png", 255 - frame + noise(32, 48, 3, seed=number) // 16)


class UnderWine(InFolder):
    """fragsynth() runs Linux's program, and windows() the zip's."""

    def wine(self, *words, status=0, given=None, seconds=120, **environment):
        done = subprocess.run(["wine", *map(str, words)], env={**os.environ, **environment},
                              input=given or "", encoding="utf-8", capture_output=True,
                              timeout=seconds, check=False)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def windows(self, *words, **options):
        return self.wine(EXE, *words, **options)

    @contextlib.contextmanager
    def started(self, *words, program=EXE, **options):
        with subprocess.Popen(["wine", program, *words], **options) as process:
            try:
                yield process
            finally:
                process.kill()
