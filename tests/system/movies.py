"""What the tests of movies share. The system's ffmpeg makes and judges them, whichever one
FRAGSYNTH_FFMPEG gives to the program."""

import json
import subprocess

import numpy
from support import InFolder, blobs, write

FRAMES = 12
RATE = "30000/1001"


def ffmpeg(words, data=None):
    return subprocess.run(["ffmpeg", "-v", "error", "-y", *words.split()], input=data,
                          stdout=subprocess.PIPE, check=True).stdout


def ffprobe(words, path):
    return json.loads(subprocess.check_output(
        ["ffprobe", "-v", "error", *words.split(), "-of", "json", f"file:{path}"]))


def streams(path):
    return {stream["codec_type"]: stream for stream in ffprobe("-show_streams", path)["streams"]}


def decode(path, height=32, width=48, layout="rgb24", channels=3, kind=numpy.uint8):
    raw = ffmpeg(f"-i file:{path} -fps_mode passthrough -sws_flags accurate_rnd+full_chroma_int "
                 f"-f rawvideo -pix_fmt {layout} -")
    return numpy.frombuffer(raw, kind).reshape(-1, height, width, channels)


def scene(width=48, height=32, speed=1):
    """Soft, so that halving the colour's resolution changes it little."""
    wide = blobs(48, 24, 1).repeat(2, 0).repeat(2, 1) // 2 + 64
    return numpy.stack([wide[:height, n:n + width] for n in range(0, speed * FRAMES, speed)])


def write_movie(path, frames, options="-c:v ffv1 -c:a pcm_s16le"):
    """The sound is a tone during frames 6 to 8 alone."""
    height, width = frames.shape[1:3]
    ffmpeg(f"-f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {RATE} -i - -f lavfi "
           f"-i aevalsrc=sin(4000*t)*gte(t\\,0.2)*lt(t\\,0.3):d=0.4 {options} file:{path}",
           frames.tobytes())


def write_keys(frames, numbers=range(FRAMES)):
    for number in numbers:
        write(f"keys/{number}.png", 255 - frames[number])


def distance(first, second):
    assert first.shape == second.shape, (first.shape, second.shape)
    return numpy.abs(first.astype(float) - second).mean()


class MovieCase(InFolder):
    def video(self, words, **options):
        return self.fragsynth("video", *words.split(), **options).stderr
