import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from ova_desktop import InputError, load_picture
from ova_desktop.core.watch import UNWATCHED
from ova_desktop.files import bundled
from ova_desktop.files.datasets import folder
from ova_desktop.files.pictures import read_page


def arc(x, y, across, down, start=0, stop=360):
    angles = np.radians(np.linspace(start, stop, 30))
    return list(zip(x + across * np.cos(angles), y + down * np.sin(angles), strict=True))


# The strokes of each sign, in a box 0.6 wide and 1 high.
SIGNS = {
    "0": [arc(0.3, 0.5, 0.3, 0.5)],
    "1": [[(0.33, 0), (0.27, 1)]],
    "2": [[*arc(0.3, 0.26, 0.28, 0.26, 190, 390), (0, 1), (0.6, 1)]],
    "3": [arc(0.27, 0.24, 0.28, 0.24, 210, 450), arc(0.27, 0.74, 0.33, 0.26, 270, 510)],
    "4": [[(0.2, 0), (0, 0.6), (0.6, 0.6)], [(0.45, 0.18), (0.45, 1)]],
    "5": [[(0.6, 0), (0.1, 0), *arc(0.27, 0.7, 0.33, 0.3, 230, 510)]],
    "7": [[(0, 0), (0.6, 0), (0.2, 1)]],
    "8": [arc(0.3, 0.23, 0.24, 0.23), arc(0.3, 0.73, 0.3, 0.27)],
    "loose 5": [[(0.24, 0), (0.75, -0.03)], [(0.1, 0.08), *arc(0.27, 0.7, 0.33, 0.3, 230, 510)]],
    "loose 4": [[(0.05, 0), (0, 0.55), (0.43, 0.55)], [(0.55, 0), (0.55, 1)]],
    "loose 0": [arc(0.3, 0.5, 0.3, 0.5, 105, 255), arc(0.3, 0.5, 0.3, 0.5, -75, 75)],
    "small loops": [arc(0.3, 0.07, 0.08, 0.07), [(0.38, 0.07), (0.38, 1)]],
    "W": [[(-0.2, 0), (0.05, 1), (0.3, 0.3), (0.55, 1), (0.8, 0)]],
    "X": [[(0, 0), (0.8, 1)], [(0.8, 0), (0, 1)]],
    ".": [arc(0.3, 0.95, 0.02, 0.02)],
    " ": [],
}


def write(picture, lines, at, height, pen, ink="black", pitch=1.0, leading=1.6):
    for row, line in enumerate(lines):
        for column, sign in enumerate(line):
            corner = np.add(at, (column * pitch * height, row * leading * height))
            for stroke in SIGNS[sign]:
                points = [tuple(point) for point in corner + height * np.array(stroke)]
                ImageDraw.Draw(picture).line(points, ink, pen, joint="curve")
    return picture


def drawn(paper="white", ink="black", pen=14, mode="RGB", size=400, scale=1, sign="4"):
    picture, side = Image.new(mode, (size, size), paper), size * scale
    return write(picture, [[sign]], (0.32 * side, 0.25 * side), 0.55 * side, pen, ink)


def blank(paper="white"):
    return Image.new("RGB", (640, 480), paper)


LINES = ["40217", "583", "71042"]


def sheet(lines=LINES, paper="white", ink="navy", **spacing):
    return write(blank(paper), lines, (150, 120), 50, 4, ink, **spacing)


def photographed(picture, shadow=0.55):
    """With grain, a gradient and the edge of a shadow."""
    y, x = np.indices(picture.size[::-1]) / picture.width
    light = (0.9 - 0.2 * y) * np.where(x + 0.3 * y > 0.62, shadow, 1)
    grain = np.random.default_rng(0).normal(0, 3, (*light.shape, 3))
    pixels = (np.asarray(picture) * light[..., None] + grain).clip(0, 255).astype(np.uint8)
    return Image.fromarray(pixels).filter(ImageFilter.GaussianBlur(0.7))


def turned(picture, degrees):
    return picture.rotate(degrees, Image.Resampling.BILINEAR, fillcolor="white")


def ruled(picture, squares=True, grey=150):
    paper = Image.new("RGB", picture.size, "white")
    for at in range(10, 700, 45):
        for line in [[(0, at), (700, at)], [(at, 0), (at, 700)]][: 1 + squares]:
            ImageDraw.Draw(paper).line(line, (grey, grey, grey + 30), 2)
    return Image.fromarray(np.minimum(turned(paper, 4), picture))


def with_shape(picture, shape, box, colour="black", **options):
    getattr(ImageDraw.Draw(picture), shape)(box, colour, **options)
    return picture


def in_boxes(picture, rows, top=105):
    """A box around each digit of a sheet with a pitch of 1.6."""
    for x in range(125, 525, 80):
        for y in range(top, top + 80 * rows, 80):
            ImageDraw.Draw(picture).rectangle((x, y, x + 81, y + 81), outline="black", width=2)
    return picture


def on_desk(picture, colour="#432"):
    return ImageOps.expand(picture, (70, 90, 90, 70), colour)


def with_finger(picture):
    return with_shape(picture, "ellipse", (40, 330, 110, 700), "#a76")


def cropped(picture):
    return picture.crop(ImageOps.invert(picture).getbbox())


@pytest.fixture
def page_of(tmp_path):
    def read(picture, name="page.png", **options):
        picture.save(tmp_path / name, compress_level=1, **options)
        return read_page(tmp_path / name)

    return read


def text(page, model):
    lines = [""] * (page.digits[-1].line + 1)
    for digit in page.digits:
        lines[digit.line] += str(model.answer(digit.image).digit)
    return lines


PICTURES = {
    "punched hole": lambda: photographed(
        with_shape(drawn(ink="navy", pen=4), "ellipse", (20, 40, 60, 80))
    ),
    "sheet on a desk": lambda: photographed(on_desk(drawn(pen=6)), 1),
    "bold and cropped tight": lambda: cropped(drawn(pen=40)),
    "plain": drawn,
    "light on dark": lambda: drawn("black", "white"),
    "chalk photo": lambda: photographed(drawn("#234", "white")),
    "yellow": lambda: drawn(ink="yellow"),
    "red on green": lambda: drawn("#090", "#f00"),
    "red on blue as bright": lambda: drawn("#00f", "#f00"),
    "black cut-out": lambda: drawn((0, 0, 0, 0), "black", mode="RGBA"),
    "white cut-out": lambda: drawn((0, 0, 0, 0), "white", mode="RGBA"),
    "hairline": lambda: drawn(pen=1, size=2000),
    "marker": lambda: drawn(pen=40),
    "small in a corner": lambda: drawn(pen=3, size=800, scale=0.15),
    "sixteen bits": lambda: Image.fromarray(np.asarray(drawn(mode="L", ink=60), np.uint16) * 257),
    "shadow": lambda: photographed(drawn(ink="navy", pen=5)),
    "squared paper": lambda: photographed(ruled(drawn(pen=6))),
    "pencil on squared paper": lambda: photographed(ruled(drawn(ink="#777", pen=4)), 0.9),
    "sliver of a box": lambda: with_shape(
        drawn(ink="#77c", pen=3, size=120), "rectangle", (115, 0, 118, 120)
    ),
    "window border": lambda: ImageOps.expand(drawn(pen=4), 3, "black"),
    "in a box": lambda: with_shape(
        drawn(pen=6), "rectangle", (70, 60, 330, 360), None, outline="black", width=4
    ),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_a_digit_is_found_in_any_kind_of_picture(kind, model, tmp_path):
    PICTURES[kind]().save(tmp_path / "digit.png", compress_level=1)
    answer = model.answer(load_picture(tmp_path / "digit.png"))
    assert (answer.digit, answer.doubt) == (4, "")


SHEETS = {
    "scan": sheet,
    "photo": lambda: photographed(sheet()),
    "rising": lambda: photographed(turned(sheet(pitch=1.4), 14)),
    "falling": lambda: photographed(turned(sheet(pitch=1.4), -14)),
    "close together": lambda: sheet(pitch=0.78, leading=1.25),
    "chalk": lambda: photographed(sheet(paper="#234", ink="white")),
    "squared": lambda: photographed(ruled(sheet())),
    "lined": lambda: photographed(ruled(sheet(), squares=False)),
    "table": lambda: photographed(in_boxes(sheet(pitch=1.6), 3)),
    "held on a desk": lambda: photographed(on_desk(with_finger(sheet()))),
    "cropped tight": lambda: cropped(sheet()),
}


@pytest.mark.parametrize("kind", SHEETS)
def test_every_digit_of_a_sheet_is_found_in_reading_order(kind, page_of, model):
    assert text(page_of(SHEETS[kind]()), model) == LINES


@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda: sheet(["208"], pitch=0.62), ["208"]),
        (lambda: sheet(["111", "111"], pitch=0.5), ["111", "111"]),
        (lambda: sheet(["0", "0", "7"], leading=1.25), ["0", "0", "7"]),
        (lambda: sheet(["3.14"]), ["314"]),
        (lambda: cropped(write(blank(), ["1271"], (20, 20), 120, 12)), ["1271"]),
        (lambda: in_boxes(sheet(["21 17"], pitch=1.6), 1), ["2117"]),
    ],
    ids=["touching", "ones", "column", "point", "strip", "row of boxes"],
)
def test_neighbours_are_told_apart(make, expected, page_of, model):
    assert text(page_of(make()), model) == expected


def test_digits_that_cross_the_lines_of_a_table_are_found(page_of):
    page = page_of(in_boxes(sheet(pitch=1.6), 3, top=62))
    assert np.bincount([digit.line for digit in page.digits]).tolist() == [5, 3, 5]


@pytest.mark.parametrize("sign", ["loose 0", "loose 4", "loose 5"])
def test_a_digit_in_pieces_is_one_digit(sign, page_of, model):
    assert text(page_of(drawn(sign=sign, pen=10)), model) == [sign[-1]]
    assert text(page_of(sheet([["2", sign, "7"]])), model) == [f"2{sign[-1]}7"]


@pytest.mark.parametrize("sign", "WX")
def test_a_letter_is_one_doubtful_mark(sign, page_of, model):
    (mark,) = page_of(drawn(sign=sign)).digits
    assert model.answer(mark.image).doubt


def test_thickening_leaves_a_small_loop_open(page_of):
    (mark,) = page_of(drawn(sign="small loops", pen=2)).digits
    rows = mark.image[np.flatnonzero(mark.image.max(axis=1) > 0.5)[:3]]
    dips = np.minimum(rows[:, :-2], rows[:, 2:]) - rows[:, 1:-1]
    assert dips.max() > 0.1


def test_tiles_of_28_pixels_are_read(page_of, model):
    with np.load(bundled.DIGITS_FILE) as stored:
        tiles, labels = stored["images"][::100], stored["labels"][::100]
    read = [text(page_of(Image.fromarray(tile)), model) for tile in tiles]
    assert sum(lines == [str(label)] for lines, label in zip(read, labels, strict=True)) >= 48


def test_boxes_are_in_the_full_picture_as_its_exif_turns_it(page_of, model):
    picture = write(Image.new("L", (3000, 4000), 230), ["70"], (2000, 500), 60, 6)
    exif = Image.Exif()
    exif[0x0112] = 6
    page = page_of(picture.rotate(90, expand=True), "turned.JPG", exif=exif)
    assert (page.size, page.preview.shape) == ((3000, 4000), (1600, 1200, 3))
    assert text(page, model) == ["70"]
    assert page.digits[1].box == pytest.approx((2057, 497, 2099, 563), abs=6)


def test_an_iphone_photo_opens(tmp_path, model):
    import pillow_heif

    pillow_heif.from_pillow(drawn()).save(tmp_path / "photo.HEIC")
    assert text(read_page(tmp_path / "photo.HEIC"), model) == ["4"]


def test_a_picture_in_a_data_set_gives_its_main_digit(tmp_path, model):
    write(drawn(pen=8), ["7"], (10, 100), 130, 8).save(tmp_path / "sample.png")
    assert len(read_page(tmp_path / "sample.png").digits) == 2
    assert model.predict(folder.read(tmp_path, UNWATCHED).pixels).tolist() == [4]


BLANKS = {
    "shadow": lambda: photographed(blank()),
    "deep shadow": lambda: photographed(blank(), 0.3),
    "squared": lambda: photographed(ruled(blank())),
    "squared in black": lambda: ruled(blank(), grey=0),
    "lined": lambda: photographed(ruled(blank(), squares=False)),
    "finger": lambda: photographed(with_finger(blank())),
    "sheet on a desk": lambda: photographed(on_desk(ruled(blank()))),
    "edge of a sheet": lambda: photographed(
        with_shape(blank(), "line", [(520, 60), (530, 400), (90, 410)], "#aaa", width=4)
    ),
    "sunlit corner": lambda: photographed(
        on_desk(with_shape(blank("#999"), "polygon", [(460, 0), (640, 0), (640, 260)], "#eee")), 1
    ),
    "empty table": lambda: photographed(in_boxes(blank(), 3)),
    "noise": lambda: Image.fromarray(np.random.default_rng(0).integers(0, 256, (300, 400), "u1")),
    "transparent": lambda: Image.new("RGBA", (9, 9)),
    "one pixel": lambda: Image.new("RGB", (1, 1)),
    "one row": lambda: Image.fromarray(np.arange(5000).astype("u1")[None]),
}


@pytest.mark.parametrize("kind", BLANKS)
def test_a_picture_without_writing_looks_blank(kind, page_of):
    with pytest.raises(InputError, match=r"page\.png: .*looks blank"):
        page_of(BLANKS[kind]())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: sheet().save(path), "13 digits .*find_digits"),
        (lambda path: Image.new("1", (10_001, 10_000)).save(path), "100 megapixels"),
        (lambda path: path.write_text("hello"), "not a picture"),
        (lambda path: (drawn().save(path), path.write_bytes(path.read_bytes()[:600])), "damaged"),
        (lambda path: None, "no such file"),
    ],
)
def test_an_unusable_picture_is_refused_with_its_cause(make, cause, tmp_path):
    make(tmp_path / "bad.png")
    with pytest.raises(InputError, match=f"bad.png: .*{cause}"):
        load_picture(tmp_path / "bad.png")
