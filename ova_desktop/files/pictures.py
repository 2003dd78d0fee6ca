"""Open a picture file of one digit."""

import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from ..core.arrays import Array, Matrix
from ..core.errors import InputError
from .disk import MAX_PIXELS, AnyPath, reading

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "PPM", "AVIF")
SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".jfif", ".bmp", ".gif", ".tif", ".tiff"),
    *(".webp", ".pgm", ".ppm", ".pbm", ".avif"),
)
WORKING_SIDE = 640  # larger pictures are shrunk to this first


def is_picture(path: AnyPath) -> bool:
    """By its name. Unlike Path.is_dir, os.path.isdir never raises for a path that is unusable."""
    return Path(path).suffix.lower() in SUFFIXES and not os.path.isdir(path)  # noqa: PTH112


def read_picture(path: AnyPath, content: BinaryIO | None = None) -> Matrix:
    """The digit in a picture, as a 20×20 image. With `content`, `path` is only its name."""
    from ..ink.find_digit import find_digit  # brings in scipy.ndimage, which is slow to import

    with reading(path):
        return find_digit(read_rgba(content or Path(path)))


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise InputError(_TOO_LARGE)


_TOO_LARGE = f"the picture is larger than the limit of {MAX_PIXELS // 10**6} megapixels"


def read_rgba(source: Path | BinaryIO) -> Array:
    """(h, w, 4) values from 0 to 1, turned the way the camera was held."""
    from PIL import Image, ImageOps, UnidentifiedImageError  # slow to import

    warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)  # we have a limit
    try:
        with Image.open(source, formats=FORMATS) as picture:
            check_pixels(*picture.size)
            picture.draft(None, (WORKING_SIDE, WORKING_SIDE))
            ImageOps.exif_transpose(picture, in_place=True)
            rgba = _eight_bit(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise InputError("it is not a picture that can be read, such as a PNG or a JPEG") from None
    rgba.thumbnail((WORKING_SIDE, WORKING_SIDE), Image.Resampling.BOX)
    return np.asarray(rgba, np.float32) / 255


def _eight_bit(picture: "Image") -> "Image":
    """Pillow would clip 16-bit and floating-point greys to white instead of scaling them."""
    if picture.mode[0] not in "IF":
        return picture
    grey = picture.convert("F")
    brightest = max(float(np.asarray(grey).max()), 1e-9)
    return grey.point(lambda value: value * (255 / brightest)).convert("L")
