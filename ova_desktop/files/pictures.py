"""Open a picture file, and find the digits in it."""

import os
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from ..core.arrays import Array, Matrix
from ..core.errors import InputError
from .disk import MAX_PIXELS, AnyPath, reading
from .model import default_model

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "PPM", "AVIF", "HEIF")
SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".jfif", ".bmp", ".gif", ".tif", ".tiff"),
    *(".webp", ".pgm", ".ppm", ".pbm", ".avif", ".heic", ".heif"),
)
WORKING_SIDE = 1600  # larger pictures are shrunk to this first


@dataclass(frozen=True, eq=False)
class FoundDigit:
    image: Matrix  # (20, 20), framed like the training digits
    box: tuple[int, int, int, int]  # left, top, right and bottom, in the full-size picture
    line: int  # from 0


@dataclass(frozen=True, eq=False)
class Page:
    preview: Array  # (h, w, 3) bytes, no larger than WORKING_SIDE
    size: tuple[int, int]  # the full width and height
    digits: tuple[FoundDigit, ...]  # in reading order, and never empty


def has_picture_name(path: AnyPath) -> bool:
    return Path(path).suffix.lower() in SUFFIXES


def is_picture(path: AnyPath) -> bool:
    """By its name. Unlike Path.is_dir, os.path.isdir never raises for a path that is unusable."""
    return has_picture_name(path) and not os.path.isdir(path)  # noqa: PTH112


def read_page(path: AnyPath, content: BinaryIO | None = None) -> Page:
    """A picture and every digit in it. With `content`, `path` is only its name."""
    with reading(path):
        return find_page(*read_rgb(content or Path(path)))


def read_picture(path: AnyPath, content: BinaryIO | None = None) -> Matrix:
    """The only digit in a picture, as a 20×20 image. With `content`, `path` is only its name."""
    digits = read_page(path, content).digits
    with reading(path):
        if len(digits) > 1:
            raise InputError(f"{len(digits)} digits were found in it; use find_digits to get each")
    return digits[0].image


def find_page(rgb: Array, size: tuple[int, int]) -> Page:
    """The digits in what `read_rgb` returns."""
    from ..ink.find_digits import find_digits  # brings in scipy.ndimage, which is slow to import

    lines = find_digits(rgb, default_model())
    if not lines:
        raise InputError("the picture looks blank: no digit stands out from its background")
    zoom = np.tile(np.divide(size, rgb.shape[1::-1]), 2)
    digits = []
    for number, line in enumerate(lines):
        for digit in line:
            left, top, right, bottom = map(round, digit.box * zoom)
            digits.append(FoundDigit(digit.image, (left, top, right, bottom), number))
    return Page(rgb, size, tuple(digits))


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise InputError(_TOO_LARGE)


_TOO_LARGE = f"the picture is larger than the limit of {MAX_PIXELS // 10**6} megapixels"


def read_rgb(source: Path | BinaryIO) -> tuple[Array, tuple[int, int]]:
    """(h, w, 3) bytes, shrunk and turned the way the camera was held; and the full size."""
    import pillow_heif  # slow to import, like Pillow
    from PIL import Image, ImageOps, UnidentifiedImageError

    pillow_heif.register_heif_opener()
    warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)  # we have a limit
    try:
        with Image.open(source, formats=FORMATS) as picture:
            width, height = picture.size
            check_pixels(width, height)
            shrink = max(width, height, WORKING_SIDE) / WORKING_SIDE
            picture.draft(None, (int(width / shrink) or 1, int(height / shrink) or 1))
            ImageOps.exif_transpose(picture, in_place=True)
            if (picture.width - picture.height) * (width - height) < 0:
                width, height = height, width
            small = _eight_bit(picture).convert("RGBA" if picture.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise InputError("it is not a picture that can be read, such as a PNG or a JPEG") from None
    shrink = max(*small.size, WORKING_SIDE) / WORKING_SIDE
    working = round(small.width / shrink) or 1, round(small.height / shrink) or 1
    small = small.resize(working, Image.Resampling.BOX, reducing_gap=2)
    return _on_paper(np.array(small)), (width, height)


def _eight_bit(picture: "Image") -> "Image":
    """Pillow would clip 16-bit and floating-point greys to white instead of scaling them."""
    if picture.mode[0] not in "IF":
        return picture
    grey = picture.convert("F")
    brightest = max(float(np.asarray(grey).max()), 1e-9)
    return grey.point(lambda value: value * (255 / brightest)).convert("L")


def _on_paper(pixels: Array) -> Array:
    """RGB for RGB or RGBA bytes. A cut-out digit gets paper of the opposite of its own shade."""
    if pixels.shape[2] == 3 or pixels[..., 3].min() == 255:
        return np.ascontiguousarray(pixels[..., :3])
    colour, alpha = pixels[..., :3], pixels[..., 3:] / np.float32(255)
    solid = alpha[..., 0] >= alpha.max() / 2
    usual = np.median(colour[solid], axis=0)
    has_own_paper = solid.mean() > 0.7
    paper = usual if has_own_paper else 255 * (usual.mean() < 128)
    return np.rint(colour * alpha + paper * (1 - alpha)).astype(np.uint8)
