"""pin_clips.py PROGRAM ARCHIVE: keeps what a release's program stores of clips. See README.md."""

import json
import lzma
import os
import pathlib
import shutil
import signal
import struct
import subprocess
import sys
import tarfile
import tempfile
import time
import zlib

import numpy

WIDTH, HEIGHT, LENGTH = 40, 24, 10
LARGE_WIDTH, LARGE_HEIGHT = 464, 352  # over 160,000 pixels, so the tracker skips every second one
FINISHED_FRAMES = (0, 1, 9)  # that stay of a whole run, unless it is the truth
CODECS = {".mp4": "libx264 -crf 8 -pix_fmt yuv420p", ".mkv": "png -compression_level 0 -pred none"}
STEP_IN_CHECKPOINT = struct.Struct("<72xq")

TO_FOLDER, TO_MOVIE = "-output out", "-output out.mkv"
MASKED = ("-masks masks -mask-weight 8 -guide guide -weight 2 -colour-weight 9 -position-weight 3 "
          "-edge-weight 1 -temporal-weight 0.25 -uniformity 2000 -seed 7 -preset fast")
PASSES = "-pass stmap stmap -pass trust trust -pass error error"

# Each job's scene, its command line, its truth, and the steps after which a run of it is killed.
# A truth of None is the job's own uninterrupted result.
JOBS = {
    "video": ("wall", f"video -frames frames -keys keys {TO_FOLDER}", "painted", [4, 12]),
    "video_one_key": ("wall", f"video -frames frames -key 0 keys/0.png {TO_FOLDER}",
                      "painted", [4]),
    "video_masked": ("wall", f"video -frames frames -keys keys {MASKED} {TO_FOLDER}",
                     "painted", [12]),
    "video_masked_last_key": ("wall", f"video -frames frames -key 9 keys/9.png {MASKED} "
                              "-output out/%d.webp", "painted", [4]),
    "video_passes": ("wall", f"video -frames frames -keys keys {PASSES} -preset best "
                     f"-style-weight 2 -patchsize 7 -relight 0.5 {TO_FOLDER}", "painted", [4, 12]),
    "video_deep_alpha": ("wall", "video -frames frames -keys deep -output out/%d.tif",
                         "painted_with_alpha", [12]),
    "video_float": ("wall", "video -frames frames -key 0 float/0.exr -output out/%d.exr",
                    "painted", []),
    "video_keep_luma": ("wall", f"video -frames frames -key 0 keys/0.png -keep-luma {TO_FOLDER}",
                        None, [4]),
    "video_cut_out": ("wall", "video -frames frames -keys keys -match-colours -masks masks -cutout "
                      f"-cuts none {TO_FOLDER}", None, []),
    "video_from_movie": ("wall", f"video -frames clip.mp4 -keys keys {TO_FOLDER}", "painted", [4]),
    "video_movie": ("wall", f"video -frames clip.mp4 -keys keys -seed 3 {TO_MOVIE}",
                    "painted", [12]),
    "video_motion": ("wall", f"video -frames frames -key 0 keys/0.png -motion motion {TO_FOLDER}",
                     "painted", []),
    "video_large": ("large", f"video -frames frames -keys keys {TO_FOLDER}", "painted", [4, 12]),
    "video_large_one_key": ("large", "video -frames frames -key 0 keys/0.png -masks masks "
                            f"{TO_FOLDER}", "painted", [4]),
    "over": ("wall", f"video -frames frames -keys edits -over {TO_FOLDER}", "edited", [4, 12]),
    "over_movie": ("wall", "video -frames clip.mp4 -key 0 layer.png -over -relight 0.5 "
                   f"-preset fast -pass layer layers {TO_MOVIE}", "edited", [4]),
    "roto": ("discs", f"roto -frames frames -keys drawn {TO_FOLDER}", "mattes", [4, 12]),
    "roto_one_key": ("discs", "roto -frames frames -key 9 drawn/9.png -preset fast "
                     "-output out/%d.tif", "mattes", [5]),
    "roto_across_keys": ("discs", f"roto -frames frames -keys coloured {TO_FOLDER}",
                         "objects", [14]),
    "roto_movie": ("discs", "roto -frames clip.mkv -key 0 drawn/0.png -cutout -preset best "
                   f"{TO_MOVIE}", "cut_out", [4]),
    "remove": ("post", f"remove -frames frames -masks masks {TO_FOLDER}", "clean", [6, 16]),
    "remove_plate": ("post", "remove -frames frames -masks masks -plates plates -seed 5 "
                     "-output out/%d.dpx", "clean", [14]),
    "remove_movie": ("post", "remove -frames clip.mkv -key 0 masks/0.png -grow 2 -preset fast "
                     f"{TO_MOVIE}", "clean", [16]),
    "deflicker": ("flicker", f"deflicker -frames frames -styled styled {TO_FOLDER}", None, [5, 15]),
    "deflicker_movie": ("flicker", "deflicker -frames clip.mkv -styled styled.mkv -window 12 "
                        f"-strength 0.9 -preset fast {TO_MOVIE}", None, [15]),
}


def write(path, pixels, bits=8):
    """As a PNG file, from levels of 0 to 255. Its data is left for the archive to compress."""
    height, width, channels = numpy.atleast_3d(pixels).shape
    levels = (pixels * ((2**bits - 1) / 255)).round().astype(f">u{bits // 8}")
    header = struct.pack(">2I5B", width, height, bits, [0, 4, 2, 6][channels - 1], 0, 0, 0)
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in levels), 0)
    chunks = [struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
              for chunk in (b"IHDR" + header, b"IDAT" + rows, b"IEND")]
    pathlib.Path(path).parent.mkdir(exist_ok=True)
    pathlib.Path(path).write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(chunks))


def save(folder, frames, numbers=range(LENGTH), bits=8):
    for number in numbers:
        write(f"{folder}/{number}.png", frames[number], bits)


def save_with_movie(folder, frames, movie):
    save(folder, frames)
    codec = CODECS[pathlib.Path(movie).suffix]
    subprocess.run(f"ffmpeg -v error -i {folder}/%d.png -c:v {codec} {movie}".split(), check=True)


def film(scene, width=WIDTH, height=HEIGHT, scale=1):
    """The scene is a function of x and y, and moves 2 to the left and 1 up in each frame."""
    y, x = numpy.mgrid[:height, :width]
    return numpy.stack([scene(x + 2 * scale * n, y + scale * n) for n in range(LENGTH)]) * 1.0


def wallpaper(x, y, scale=1):
    """It looks the same after four frames, so only a checkpoint says how far it has moved."""
    chance, total = numpy.random.default_rng(1), 128
    for across, down in ((4, 0), (-1, 2), (3, 2), (2, 4), (-2, 4), (5, -2)):  # in 32 pixels
        turns = (across * x + down * y) % (32 * scale) / (32 * scale)
        total = total + 20 * numpy.sin(2 * numpy.pi * (turns[..., None] + chance.random(3)))
    return total.round()


def blocks(x, y, side, seed):
    """Flat squares, which never repeat."""
    return numpy.random.default_rng(seed).integers(24, 232, (64, 64, 3))[y // side, x // side]


def box(x, y, left, top, width, height):
    return (x >= left) & (x < left + width) & (y >= top) & (y < top + height)


def with_alpha(colours, alpha):
    return numpy.concatenate([colours, alpha[..., None]], axis=-1)


def save_truth(name, frames, judged):
    save(name, frames)
    save(f"{name}_judged", 255 * judged)


def make_wall(program):
    frames, painted = film(wallpaper), film(lambda x, y: blocks(x, y, 7, 2))
    in_both_keys = film(lambda x, y: box(x, y, 18, 9, WIDTH - 18, HEIGHT - 9))
    save("keys", painted, (0, 9))
    save("masks", film(lambda x, y: 255 * ((x - 2 * y) % 32 < 16)))
    save_truth("painted", painted, in_both_keys)
    save_with_movie("frames", frames, "clip.mp4")
    save("guide", 255 - frames[..., 1])
    # The fraction fills the low byte of 16 bits.
    deep = with_alpha(painted + 0.3, film(lambda x, y: blocks(x, y, 7, 3)[..., 0]))
    save("deep", deep, (0, 9), bits=16)
    save_truth("painted_with_alpha", deep, in_both_keys)
    os.mkdir("float")
    subprocess.run([program, *"filter keys/0.png -output float/0.exr".split()], check=True)

    edit = film(lambda x, y: box(x, y, 22, 11, 14, 10))
    edited = numpy.where(edit[..., None], painted, frames)
    save("edits", edited, (0, 9))
    write("layer.png", with_alpha(painted, 255 * edit)[0])
    save_truth("edited", edited, edit)


def make_large(_):
    """The painting is flat but for a small motif, which keeps the files small."""
    def shoot(scene):
        return film(scene, LARGE_WIDTH, LARGE_HEIGHT, 2)

    motif = shoot(lambda x, y: box(x, y, 300, 120, 48, 36))
    painted = numpy.where(motif[..., None], shoot(lambda x, y: blocks(x, y, 12, 2)), 128)
    save("frames", shoot(lambda x, y: wallpaper(x, y, 2)))
    save("keys", painted, (0, 9))
    save("masks", shoot(lambda x, y: 255 * ((x - 2 * y) % 64 < 32)))
    save_truth("painted", painted, motif)


def make_discs(_):
    """Two discs cross a still wall. After four frames each has left the place where it began."""
    y, x = numpy.mgrid[:HEIGHT, :WIDTH]
    orange, green = (numpy.stack([numpy.hypot(x - start - speed * n, y - row) < 4.6
                                  for n in range(LENGTH)])
                     for start, speed, row in ((7, 3, 6), (30, -2, 17)))
    frames = numpy.where(orange[..., None], [230, 130, 40], wallpaper(x, y) // 4 + [0, 20, 90])
    frames[green] = 90, 220, 110
    save_with_movie("frames", frames, "clip.mkv")
    save("drawn", 255 * orange, (0, 9))
    objects = orange[..., None] * [255, 0, 0], green[..., None] * [0, 255, 0]
    write("coloured/0.png", objects[0][0])
    write("coloured/9.png", objects[1][9])
    save_truth("mattes", 255 * orange, orange | green)
    save_truth("objects", sum(objects), orange | green)
    save_truth("cut_out", with_alpha(frames, 255 * orange), orange | green)


def make_post(_):
    """A post stands still before the wall, which other frames show."""
    y, x = numpy.mgrid[:HEIGHT, :WIDTH]
    clean = film(lambda x, y: (wallpaper(x, y) + 2 * blocks(x, y, 5, 4)) // 3)
    post = numpy.stack([box(x, y, 17, 8, 6, 8)] * LENGTH)
    save_with_movie("frames", numpy.where(post[..., None], [255, 0, 255], clean), "clip.mkv")
    save("masks", 255 * post)
    save("plates", clean, [0])
    save_truth("clean", clean, post)


def make_flicker(_):
    """The style darkens half-way, which each side knows only from the walk through the other."""
    frames = film(wallpaper)
    gains = numpy.array([1, 0.9, 1, 0.95, 1, 0.5, 0.6, 0.5, 0.55, 0.5])[:, None, None, None]
    save_with_movie("frames", frames, "clip.mkv")
    save_with_movie("styled", (255 - frames) * gains, "styled.mkv")


SCENES = {"wall": make_wall, "large": make_large, "discs": make_discs, "post": make_post,
          "flicker": make_flicker}


def kill_at(command, step, folder):
    """The run goes on only in short spells, so that it cannot pass the checkpoint unseen."""
    with subprocess.Popen([*command, "-checkpoint", str(step)], cwd=folder,
                          start_new_session=True) as process:
        while not (states := list(folder.rglob(".*.state"))):
            assert process.poll() is None, command
            process.send_signal(signal.SIGCONT)
            time.sleep(0.0005)
            process.send_signal(signal.SIGSTOP)
        os.killpg(process.pid, signal.SIGKILL)
    assert STEP_IN_CHECKPOINT.unpack_from(states[0].read_bytes()) == (step,), command


def count_flows(command, folder):
    """Of a copy of the run in that folder, if it goes on."""
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(folder, copy, dirs_exist_ok=True)
        subprocess.run([*command, "-resume", "-dump", "dump"], cwd=copy, check=True)
        return len(list(pathlib.Path(copy).glob("dump/frame*-flow*")))


def pin(program, name, scene, words, truth, steps):
    """Each run's folder is left with only what the run added to the scene."""
    command, scene = [program, *words.split(), "-quiet"], pathlib.Path("scenes", scene)
    job = {"scene": scene.name, "words": words, "truth": truth, "flows_left": {},
           "flows": count_flows(command, scene)}
    # A finished movie is never built on.
    for step in steps if TO_MOVIE in words and truth else (None, *steps):
        folder = pathlib.Path("runs", name, f"step_{step}" if step else "finished")
        shutil.copytree(scene, folder)
        if step:
            kill_at(command, step, folder)
            job["flows_left"][folder.name] = count_flows(command, folder)
        else:
            subprocess.run(command, cwd=folder, check=True)
        for given in os.listdir(scene):
            (shutil.rmtree if (folder / given).is_dir() else os.remove)(folder / given)
        if truth and not step:
            for path in folder.glob("*/[0-9]*.*"):
                if path.parent.name != "motion" and int(path.stem) not in FINISHED_FRAMES:
                    path.unlink()
    return job


def anonymous(member):
    member.uid = member.gid = member.mtime = 0
    member.uname = member.gname = ""
    return member


def main():
    program, archive = map(os.path.abspath, sys.argv[1:])
    with tempfile.TemporaryDirectory() as work:
        for name, make in SCENES.items():
            os.makedirs(f"{work}/scenes/{name}")
            os.chdir(f"{work}/scenes/{name}")
            make(program)
        os.chdir(work)
        jobs = {name: pin(program, name, *job) for name, job in JOBS.items()}
        pathlib.Path("jobs.json").write_text(json.dumps(jobs, indent=1))
        with tarfile.open(archive, "w:xz", preset=9 | lzma.PRESET_EXTREME) as tar:
            for name in sorted(os.listdir()):
                tar.add(name, filter=anonymous)


if __name__ == "__main__":
    main()
