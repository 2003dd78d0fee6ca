import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from ova_desktop import InputError, load_picture

FOUR = [[(0.42, 0.25), (0.3, 0.58), (0.68, 0.58)], [(0.57, 0.35), (0.57, 0.8)]]


def drawn(paper="white", ink="black", pen=14, mode="RGB", size=400, scale=1):
    picture = Image.new(mode, (size, size), paper)
    for stroke in FOUR:
        points = [(x * size * scale, y * size * scale) for x, y in stroke]
        ImageDraw.Draw(picture).line(points, ink, pen, joint="curve")
    return picture


def photographed(picture, shadow=0.55):
    """With grain, a gradient and the edge of a shadow."""
    y, x = np.indices(picture.size) / picture.width
    light = (0.9 - 0.2 * y) * np.where(x + 0.3 * y > 0.62, shadow, 1)
    grain = np.random.default_rng(0).normal(0, 3, (*picture.size, 3))
    pixels = (np.asarray(picture) * light[..., None] + grain).clip(0, 255).astype(np.uint8)
    return Image.fromarray(pixels).filter(ImageFilter.GaussianBlur(0.7))


def on_squares(picture, grey=150, turn=4):
    paper = Image.new("RGB", picture.size, "white")
    for at in range(10, 400, 45):
        for line in ([(at, 0), (at, 400)], [(0, at), (400, at)]):
            ImageDraw.Draw(paper).line(line, (grey, grey, grey + 30), 2)
    return Image.fromarray(np.minimum(paper.rotate(turn, fillcolor="white"), picture))


def with_hole(picture):
    ImageDraw.Draw(picture).ellipse((20, 40, 60, 80), "black")
    return picture


def on_desk(picture):
    desk = Image.new("RGB", (560, 560), "#432")
    desk.paste(picture, (70, 90))
    return desk


PICTURES = {
    "punched hole": lambda: photographed(with_hole(drawn(ink="navy", pen=4))),
    "sheet on a desk": lambda: photographed(on_desk(drawn(pen=6)), 1),
    "bold and cropped tight": lambda: drawn(pen=50).crop((98, 92, 272, 320)),
    "plain": drawn,
    "light on dark": lambda: drawn("black", "white"),
    "chalk photo": lambda: photographed(drawn("#234", "white")),
    "yellow": lambda: drawn(ink="yellow"),
    "red on green": lambda: drawn("#090", "#f00"),
    "black cut-out": lambda: drawn((0, 0, 0, 0), "black", mode="RGBA"),
    "white cut-out": lambda: drawn((0, 0, 0, 0), "white", mode="RGBA"),
    "hairline": lambda: drawn(pen=1, size=2000),
    "marker": lambda: drawn(pen=44),
    "small in a corner": lambda: drawn(pen=3, size=800, scale=0.15),
    "sixteen bits": lambda: Image.fromarray(np.asarray(drawn(mode="L", ink=60), np.uint16) * 257),
    "shadow": lambda: photographed(drawn(ink="navy", pen=5)),
    "squared paper": lambda: photographed(on_squares(drawn(pen=6))),
    "pencil on squared paper": lambda: photographed(on_squares(drawn(ink="#777", pen=4)), 0.9),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_a_digit_is_found_in_any_kind_of_picture(kind, model, tmp_path):
    PICTURES[kind]().save(tmp_path / "digit.png")
    answer = model.answer(load_picture(tmp_path / "digit.png"))
    assert (answer.digit, answer.doubt) == (4, "")


def test_a_photo_is_turned_as_its_exif_says(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    drawn().rotate(90).save(tmp_path / "turned.JPG", exif=exif)
    drawn().save(tmp_path / "upright.png")
    assert load_picture(tmp_path / "turned.JPG") == pytest.approx(
        load_picture(tmp_path / "upright.png"), abs=0.3
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: drawn(ink="white").save(path), "blank"),
        (lambda path: photographed(drawn(ink="white")).save(path), "blank"),
        (lambda path: Image.new("RGBA", (9, 9)).save(path), "blank"),
        (lambda path: Image.new("RGB", (1, 1)).save(path), "blank"),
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
