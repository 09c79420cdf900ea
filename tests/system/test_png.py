"""Every kind of PNG file gives its samples, and a damaged one gives a message. The files are
encoded here from the specification, so the expected values owe nothing to libpng."""

import itertools
import json
import pathlib
import struct
import zlib

import numpy
from numpy.testing import assert_allclose

from support import InFolder

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
CHANNELS = {GREY: 1, RGB: 3, PALETTE: 1, GREY_ALPHA: 2, RGBA: 4}
DEPTHS = {GREY: (1, 2, 4, 8, 16), RGB: (8, 16), PALETTE: (1, 2, 4, 8), GREY_ALPHA: (8, 16),
          RGBA: (8, 16)}
SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Each pass of Adam7 interlacing: its first column and row, and its steps across and down.
ADAM7 = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2))


def chunk(kind, data=b""):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def header(width, height, depth, kind, interlaced=False):
    return chunk(b"IHDR", struct.pack(">2I2B2xB", width, height, depth, kind, interlaced))


def pack_row(row, depth):
    bits = row.reshape(-1, 1) >> numpy.arange(depth)[::-1] & 1
    return numpy.packbits(bits).astype(int)


def filtered(samples, depth):
    """The rows take the five filters in turn."""
    step, above = max(1, samples.shape[2] * depth // 8), 0
    for number, row in enumerate(pack_row(row, depth) for row in samples):
        up = above + 0 * row
        left, corner = (numpy.pad(line, (step, 0))[:len(row)] for line in (row, up))
        near = numpy.stack([left, up, corner])
        paeth = numpy.choose(numpy.abs(left + up - corner - near).argmin(axis=0), near)
        guess = (0, left, up, (left + up) // 2, paeth)[number % 5]
        yield bytes([number % 5, *(row - guess) % 256])
        above = row


def compressed(samples, depth, interlaced=False):
    passes = [samples[y::down, x::across] for x, y, across, down in ADAM7]
    return zlib.compress(b"".join(row for part in (passes if interlaced else [samples]) if part.size
                                  for row in filtered(part, depth)))


def make(kind, depth, interlaced=False, has_trns=False, size=(13, 11)):
    """Returns a file's chunks, and the values from 0 to 1 that it holds."""
    random = numpy.random.default_rng(depth)
    samples = random.integers(0, 1 << depth, (size[1], size[0], CHANNELS[kind]))
    chunks, values = [header(*size, depth, kind, interlaced)], samples / ((1 << depth) - 1)
    if kind == PALETTE:
        palette = random.integers(0, 256, (1 << depth, 4), numpy.uint8)
        palette[-1, 3] = 255  # as for any entry past the end of tRNS
        chunks.append(chunk(b"PLTE", palette[:, :3].tobytes()))
        chunks += [chunk(b"tRNS", palette[:-1, 3].tobytes())] * has_trns
        values = palette[samples[..., 0], :3 + has_trns] / 255
    elif has_trns:
        chunks.append(chunk(b"tRNS", samples[0, 0].astype(">u2").tobytes()))
        values = numpy.dstack([values, (samples != samples[0, 0]).any(axis=2)])
    return [*chunks, chunk(b"IDAT", compressed(samples, depth, interlaced)), chunk(b"IEND")], values


class Png(InFolder):
    def convert(self, files, status):
        """Takes the contents by name, and returns each job's result by name."""
        for name, content in files.items():
            pathlib.Path(f"{name}.png").write_bytes(content)
        pathlib.Path("jobs").write_text(
            "".join(f"filter {name}.png -output {name}.npy\n" for name in files))
        lines = self.fragsynth("batch", "jobs", "-json", status=status).stdout.splitlines()
        return dict(zip(files, map(json.loads, lines), strict=True))

    def assert_read(self, cases):
        self.convert({name: SIGNATURE + b"".join(chunks) for name, (chunks, _) in cases.items()}, 0)
        for name, (_, values) in cases.items():
            assert_allclose(numpy.load(f"{name}.npy"), values, rtol=0, atol=1e-6, err_msg=name)

    def test_each_colour_type_and_depth_interlaced_and_with_trns(self):
        self.assert_read({
            f"type{kind}-depth{depth}-{interlaced}-{trns}": make(kind, depth, interlaced, trns)
            for kind, interlaced, trns in itertools.product(DEPTHS, (False, True), (False, True))
            for depth in DEPTHS[kind] if not (trns and kind in (GREY_ALPHA, RGBA))})

    def test_sizes_that_leave_passes_empty_or_bytes_partly_filled(self):
        self.assert_read({
            f"{width}x{height}-{interlaced}": make(PALETTE, 2, interlaced, size=(width, height))
            for width, height in itertools.product((1, 2, 3, 5, 8, 9), repeat=2)
            for interlaced in (False, True)})

    def test_ancillary_chunks_and_split_data_change_no_sample(self):
        (start, data, end), values = make(RGB, 8)
        extras = {
            b"gAMA": struct.pack(">I", 35000), b"sBIT": bytes([5, 6, 5]), b"bKGD": bytes(6),
            b"PLTE": bytes(range(12)), b"pHYs": struct.pack(">2IB", 1, 4, 0), b"tEXt": b"Title\0a",
            b"zTXt": b"Title\0\0" + zlib.compress(b"a"), b"iTXt": b"Title\0\0\0fi\0\0\xc3\xa4",
            b"tIME": struct.pack(">H5B", 2000, 1, 1, 0, 0, 0), b"sPLT": b"a\0\x08" + bytes(6),
            b"cHRM": struct.pack(">8I", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000),
            b"prIv": b"unknown"}
        cases = {kind.decode(): [chunk(kind, text), data] for kind, text in extras.items()}
        cases["split"] = [chunk(b"IDAT", bytes([byte])) for byte in data[8:-4]]
        self.assert_read({name: ([start, *middle, end], values) for name, middle in cases.items()})

    def test_a_damaged_file_is_refused_by_name(self):
        (start, data, end), _ = make(GREY, 8)
        whole = SIGNATURE + start + data + end
        chunks = {
            "type1": [header(13, 11, 8, 1), data], "type9": [header(13, 11, 8, 9), data],
            "depth0": [header(13, 11, 0, GREY), data], "depth3": [header(13, 11, 3, GREY), data],
            "rgb4": [header(13, 11, 4, RGB), data], "no-width": [header(0, 11, 8, GREY), data],
            "no-palette": [header(13, 11, 8, PALETTE), data], "no-header": [data],
            "no-data": [start], "too-few-rows": [header(13, 12, 8, GREY), data],
            "header-checksum": [start[:-4] + bytes(4), data],
            "data-checksum": [start, data[:-4] + bytes(4)],
            "not-deflate": [start, chunk(b"IDAT", bytes(40))],
            "sixth-filter": [start, chunk(b"IDAT", zlib.compress(b"\5" * 14 * 11))],
            "unknown-critical": [start, chunk(b"CRIT"), data]}
        files = {name: SIGNATURE + b"".join(parts) + end for name, parts in chunks.items()}
        files |= {f"signature{at}": whole[:at] + b"?" + whole[at + 1:] for at in range(8)}
        files |= {f"cut{length}": whole[:length] for length in range(0, len(whole), 7)}
        files |= {"to-crlf": whole.replace(b"\n", b"\r\n"), "to-lf": whole.replace(b"\r\n", b"\n")}
        for name, result in self.convert(files, 1).items():
            self.assertEqual(result["status"], "failed", name)
            self.assertIn(f"{name}.png", result["error"])
