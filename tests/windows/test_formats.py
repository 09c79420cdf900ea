"""The tests of picture formats against other programs, on the zip's libraries."""

import test_photo_formats as photos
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


class Heif(OnWindows, photos.HeifTest):
    pass


class Gif(OnWindows, photos.GifTest):
    pass


class Bmp(OnWindows, photos.BmpTest):
    pass
