"""Image files against another implementation: Pillow writes what we read, and the reverse."""

import pathlib

import numpy
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image, ImageOps

from support import InFolder, blobs, noise, read, write


class FormatTest(InFolder):
    def convert(self, names):
        lines = [f"filter {name} -output {name}.png" for name in names]
        pathlib.Path("jobs").write_text("\n".join(lines))
        self.fragsynth("batch", "jobs")

    def test_lossless_files_of_every_kind(self):
        picture = Image.fromarray(noise(37, 43, 4))
        kinds = {
            "png": ["1", "L", "LA", "P", "RGB", "RGBA"],
            "bmp": ["1", "L", "P", "RGB"],
            "tga": ["L", "LA", "P", "RGB", "RGBA"],
            "ppm": ["1", "L", "RGB"],
        }
        names = [f"{mode}.{kind}" for kind, modes in kinds.items() for mode in modes]
        for name in names:
            mode = name.split(".")[0]
            (picture.convert("RGB") if mode == "P" else picture).convert(mode).save(name)
        picture.save("packed.tga", compression="tga_rle", orientation=1)
        picture.quantize(50).save("see-through.png")
        picture.convert("RGB").save("misnamed.jpg", format="BMP")
        names += ["packed.tga", "see-through.png", "misnamed.jpg"]
        self.convert(names)
        for name in names:
            with self.subTest(name), Image.open(name) as given, Image.open(name + ".png") as ours:
                assert_array_equal(ours.convert("RGBA"), given.convert("RGBA"))

    def test_photos_come_upright_and_in_rgb(self):
        picture = Image.fromarray(blobs(40, 24, 1))
        picture.save("progressive.jpg", progressive=True)
        picture.convert("L").save("grey.jpg")
        inks = numpy.dstack([blobs(40, 24, 1), blobs(40, 24, 2)[..., 0]]) // 2
        inks[:, :20, :3] = inks[:, 20:, 3] = 0  # where Pillow's way of mixing inks is also ours
        Image.fromarray(inks, "CMYK").save("print.jpg", quality=100)
        for orientation in range(1, 9):
            exif = Image.Exif()
            exif[0x0112] = orientation
            picture.save(f"{orientation}.jpg", exif=exif)
            picture.save(f"turned{orientation}.png", exif=exif)
        names = [path.name for kind in ("*.jpg", "turned*")
                 for path in pathlib.Path().glob(kind)]
        self.convert(names)
        for name in names:
            with self.subTest(name), Image.open(name) as given, Image.open(name + ".png") as ours:
                expected = ImageOps.exif_transpose(given).convert("RGB")
                assert_allclose(numpy.int32(ours.convert("RGB")), numpy.int32(expected), atol=1)

    def test_deep_and_large_outputs(self):
        deep = numpy.random.default_rng(1).integers(0, 65536, (9, 7), numpy.uint16)
        write("deep.png", deep)
        write("large.png", blobs(1024, 600, 1))
        self.convert(["deep.png", "large.png"])
        assert_array_equal(read("deep.png.png"), deep)
        assert_array_equal(read("large.png.png"), read("large.png"))
