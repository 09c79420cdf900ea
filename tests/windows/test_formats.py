"""The tests of EXR, TIFF, DPX, WebP and PSD against other programs, on the zip's libraries."""

import unittest

import test_production_formats as formats
from wine import UnderWine


class OnWindows(UnderWine):
    fragsynth = UnderWine.windows


class Exr(OnWindows, formats.ExrTest):
    pass


class Tiff(OnWindows, formats.TiffTest):
    pass


class Dpx(OnWindows, formats.DpxTest):
    pass


class Webp(OnWindows, formats.WebpTest):
    pass


class Psd(OnWindows, formats.PsdTest):
    pass


if __name__ == "__main__":
    unittest.main()
