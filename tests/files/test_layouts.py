"""The many ways in which the same digits are laid out, and what must never pass in silence."""

import gzip
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from sklearn.datasets import load_digits

from ova_desktop import Dataset, InputError, export_dataset, load_dataset
from ova_desktop.core.resize import resize
from ova_desktop.files.datasets import read_dataset

from . import writers
from .test_datasets import (
    BYTES,
    COURSE_X,
    COURSE_Y,
    KAGGLE,
    LABELS,
    UPRIGHT,
    assert_holds,
    read_back,
)

ROWS = BYTES.reshape(40, -1)
TRAIN, TEST = np.flatnonzero(np.arange(40) % 4), np.arange(0, 40, 4)
SMALL = load_digits()


@pytest.mark.parametrize(
    ("write", "names"),
    [
        (writers.npz, "x_{0} y_{0}"),
        (writers.npz, "{0}_images {0}_labels"),
        (writers.mat7, "X{1} Y{1}"),
        (writers.octave, "{0}X {0}y"),
        (writers.hdf5, "{0}/data {0}/target"),
        (writers.hdf5, "usps/{0}/a usps/{0}/b"),
    ],
)
def test_a_files_test_part_is_kept_apart(write, names, tmp_path):
    variables = {}
    for part, rows in (("test", TEST), ("train", TRAIN)):
        x, y = names.format(part, part.title()).split()
        variables |= {x: ROWS[rows], y: LABELS[rows, None]}
    path = write(tmp_path / "digits", variables)
    assert_holds(load_dataset(path), TRAIN)
    assert_holds(load_dataset(path, part="test"), TEST)


def test_a_validation_part_stands_in_for_a_test_part_or_else_is_trained_on(tmp_path):
    parts = {"train": slice(20), "val": slice(20, 30), "test": slice(30, 40)}
    arrays = {
        f"{n}_{p}": a[rows] for p, rows in parts.items() for n, a in (("x", BYTES), ("y", LABELS))
    }
    data = load_dataset(writers.npz(tmp_path / "three.npz", arrays))
    assert_holds(data, slice(30))
    assert_holds(data.test_part, parts["test"])
    del arrays["x_test"], arrays["y_test"]
    data = load_dataset(writers.npz(tmp_path / "two.npz", arrays))
    assert_holds(data.test_part, parts["val"])


@pytest.mark.parametrize(
    "others",
    [
        {"X_test": np.ones((5, 4)), "Xval": np.ones((21, 1))},
        {"test_image": BYTES[0], "x": ROWS[0], "Y": np.eye(10)[LABELS]},
        {"X_train": ROWS[:20]},
    ],
)
def test_a_saved_workspaces_other_variables_are_only_listed(others, tmp_path):
    data = load_dataset(writers.npz(tmp_path / "all.npz", others | {"X": ROWS, "y": LABELS}))
    assert_holds(data)
    assert data.test_part is None
    assert data.notes[0] == f"Variables not used: {', '.join(others)}."


@pytest.mark.parametrize(
    "variables",
    [
        {"fea": ROWS, "gnd": LABELS + 1},
        {"X": ROWS, "y": 2 * np.eye(10)[LABELS] - 1, "pred": LABELS[::-1]},
        {"data": KAGGLE},
        {f"train{digit}": ROWS[digit * 4 : digit * 4 + 4] for digit in range(10)},
        {"X": np.stack([BYTES] * 3 + [np.full_like(BYTES, 255)], axis=3), "y": LABELS},
    ],
    ids=lambda variables: next(iter(variables)),
)
def test_other_well_known_layouts_are_read(variables, tmp_path):
    assert_holds(load_dataset(writers.npz(tmp_path / "digits.npz", variables)))


def test_asking_for_a_test_part_that_is_not_there_is_refused(data_file):
    with pytest.raises(InputError, match="no test part"):
        load_dataset(data_file, part="test")


def test_matlab_structs_are_looked_into(tmp_path):
    parts = {
        name: {"count": len(rows), "images": BYTES[rows].transpose(1, 2, 0), "labels": LABELS[rows]}
        for name, rows in (("training", TRAIN), ("test", TEST))
    }
    for variables in (parts, {"dataset": parts}):
        data = load_dataset(writers.mat7(tmp_path / "mnist.mat", variables))
        assert_holds(data, TRAIN)
        assert_holds(data.test_part, TEST)


@pytest.mark.parametrize(
    "images",
    [
        BYTES.transpose(1, 2, 0)[:, :, None],
        BYTES.transpose(1, 2, 0),
        BYTES[:, None],
        BYTES[..., None].repeat(3, axis=3),
        ROWS.T,
        ROWS[..., None],
    ],
    ids=lambda images: str(images.shape),
)
def test_odd_names_are_taken_when_the_shapes_leave_one_choice(images, tmp_path):
    variables = {"t": LABELS, "scans": images, "seed": np.array(3), "ages": LABELS + 20}
    data = load_dataset(writers.npz(tmp_path / "odd.npz", variables))
    assert_holds(data)
    assert "come from scans, t" in data.notes[0]


@pytest.mark.parametrize("opened", [0, 1])
@pytest.mark.parametrize(
    "names",
    [
        ("X.npy", "y.npy"),
        ("ex3data1_X.csv", "ex3data1_y.csv"),
        ("ex3x.txt", "ex3y.txt"),
        ("trainX.npy", "trainY.csv"),
        ("train.csv", "train_labels.npy"),
    ],
)
def test_either_of_two_files_opens_both(names, opened, tmp_path):
    np.save(tmp_path / "y_test.npy", LABELS[::-1])
    for name, array in zip(names, (COURSE_X, COURSE_Y[:, None]), strict=True):
        (writers.npy if name.endswith("npy") else writers.text)(tmp_path / name, array)
    assert_holds(load_dataset(tmp_path / names[opened]))


@pytest.mark.parametrize(
    ("labels", "above"),
    [
        (LABELS[None], []),
        (LABELS[:, None], ["My labels", "", "label"]),
        (np.c_[np.arange(40), LABELS], [",0"]),
        (np.c_[np.arange(40)[::-1], LABELS], [",label"]),
        (LABELS[:, None], ["0"]),
        (np.eye(10)[LABELS], []),
        (np.eye(10)[LABELS], ["0,1,2,3,4,5,6,7,8,9"]),
    ],
)
def test_a_file_of_labels_may_have_any_usual_form(labels, above, tmp_path):
    writers.text(tmp_path / "y.csv", labels, above=above)
    assert_holds(load_dataset(writers.npy(tmp_path / "X.npy", BYTES)))


def test_labels_that_do_not_fit_their_partner_are_refused(tmp_path):
    with pytest.raises(InputError, match="only labels"):
        load_dataset(writers.npy(tmp_path / "y.npy", LABELS[1:]))
    with pytest.raises(InputError, match="40 images but 39 labels"):
        load_dataset(writers.npy(tmp_path / "X.npy", BYTES))
    (tmp_path / "y.npy").unlink()
    (tmp_path / "labels.txt").write_text("zero\none\ntwo")
    assert "labels.txt is not a list" in load_dataset(tmp_path / "X.npy").notes[0]
    assert_holds(load_dataset(writers.text(tmp_path / "with_labels.csv", KAGGLE)))


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize("shift", [0, 1])
def test_labels_may_be_ten_one_hot_columns(first, shift, tmp_path):
    hot = np.eye(10)[(LABELS - shift) % 10]
    table = np.c_[hot, ROWS] if first else np.c_[ROWS, hot]
    assert_holds(load_dataset(writers.text(tmp_path / "t.data", table, " ")))


@pytest.mark.parametrize("has_header", [False, True])
@pytest.mark.parametrize("at", [0, 1, 785])
def test_a_column_of_text_is_left_out_and_named(at, has_header, tmp_path):
    rows = [["label", *(f"p{n}" for n in range(784))]] * has_header + KAGGLE.astype(str).tolist()
    lines = [
        ",".join([*row[:at], '"Lee, A"' if row[0].isdigit() else "writer", *row[at:]])
        for row in rows
    ]
    (tmp_path / "t.csv").write_text("\n".join(lines))
    data = load_dataset(tmp_path / "t.csv")
    assert_holds(data)
    assert f"Columns not used: {'writer' if has_header else at + 1}." in data.notes


@pytest.mark.parametrize("write", [writers.text, writers.npy])
@pytest.mark.parametrize("side", [8, 16, 20, 28, 64])
def test_a_grid_is_one_image(write, side, model, tmp_path):
    grid = np.array(Image.fromarray(BYTES[12]).resize((side, side)))
    data = read_dataset(write(tmp_path / "grid.npy", grid))
    assert model.predict(data.images).tolist() == [3]


def test_as_many_samples_as_pixels_are_not_one_image(tmp_path):
    assert len(load_dataset(writers.text(tmp_path / "t.csv", SMALL.data[:64]))) == 64


@settings(max_examples=60)
@given(
    st.sets(st.integers(0, 9), min_size=1), st.integers(1, 150), st.booleans(), st.integers(0, 99)
)
def test_any_subset_of_the_8x8_digits_keeps_its_labels(classes, count, is_last, seed):
    is_last |= classes == {0} or count < 10  # a first column of zeros is no sign of labels
    rows = np.flatnonzero(np.isin(SMALL.target, list(classes)))
    rows = np.random.default_rng(seed).permutation(rows)[:count]
    X, y = SMALL.data[rows], SMALL.target[rows]
    data = read_back(lambda path: writers.text(path, np.c_[X, y] if is_last else np.c_[y, X]), "d")
    assert data.labels.tolist() == y.tolist()
    np.testing.assert_allclose(data.images, resize(SMALL.images[rows]) / 16, atol=1e-5)


def test_one_unlabelled_row_is_read_the_right_way_round_or_doubted(digits, tmp_path):
    """On bent digits, since the judge was trained on the plain ones."""
    right = doubted = 0
    for row in range(0, 5000, 50):
        picture = Image.fromarray(digits.images[row]).rotate(8, Image.Resampling.BILINEAR)
        image = np.array(picture)
        stored = image.T if row % 100 else image
        data = read_dataset(writers.text(tmp_path / "one.csv", stored.reshape(1, -1)))
        is_right = np.allclose(data.images[0], image, atol=1e-4)
        right, doubted = right + is_right, doubted + ("by row or by column" in data.warning)
        assert is_right or data.warning or digits.labels[row] in (0, 8)
    assert right >= 95
    assert doubted <= 10


def test_symbols_that_are_no_digits_keep_their_formats_order_and_say_so(tmp_path):
    marks = np.random.default_rng(0).random((30, 20, 20)) > 0.8
    data = read_dataset(writers.npz(tmp_path / "marks.npz", {"X": marks, "y": LABELS[:30]}))
    assert (data.images == marks).all()
    assert "by row or by column" in data.warning


@given(
    scale=st.sampled_from([1 / 255**2, 1 / 255, 1, 257]),
    rescaled=st.sets(st.integers(0, 39)),
    inverted=st.sets(st.integers(0, 39)),
)
def test_dim_mixed_and_partly_inverted_pixels_give_the_clean_digits(scale, rescaled, inverted):
    X = BYTES.astype(float)
    X[list(inverted)] = 255 - X[list(inverted)]
    X *= scale
    X[list(rescaled)] *= 255 if scale < 1 else 1 / (255 * scale)
    data = read_back(lambda path: writers.npz(path, {"X": X, "y": LABELS}), "digits.npz")
    assert_holds(data)
    assert ("Inverted" in " ".join(data.notes)) == bool(inverted)


@pytest.mark.parametrize(
    "spoil",
    [lambda x: 0.3 * x, lambda x: 60 * x, lambda x: (x - 0.13) / 0.31, lambda x: 200 - 120 * x],
)
def test_faint_ink_and_grey_paper_are_stretched(spoil, tmp_path):
    data = load_dataset(writers.npz(tmp_path / "d.npz", {"X": spoil(BYTES / 255), "y": LABELS}))
    np.testing.assert_allclose(data.images, UPRIGHT, atol=0.02)


def test_bold_digits_that_fill_their_frames_are_not_inverted(digits, tmp_path):
    crops = []
    for image in digits.images[::10] > 0.2:
        crop = image[np.ix_(image.any(axis=1), image.any(axis=0))].astype(np.float32)
        crops.append(np.array(Image.fromarray(crop).resize((16, 16))) > 0.5)
    crops = [crop for crop in crops if not crop.all()]
    data = read_dataset(writers.npz(tmp_path / "d.npz", {"X": crops}))
    np.testing.assert_allclose(data.images, resize(np.array(crops)), atol=1e-5)
    assert "fill their squares" in " ".join(data.notes)


def test_blank_images_are_counted_and_get_no_confident_answer(model, tmp_path):
    X = BYTES.copy()
    X[3], X[9] = 0, 255
    with pytest.warns(UserWarning, match="2 blank images, the first being sample 3"):
        data = load_dataset(writers.npy(tmp_path / "X.npy", X))
    assert np.flatnonzero(data.blank).tolist() == [3, 9]
    assert model.answer(data.images[9]).doubt == "it is blank"


def test_a_folder_is_read_at_any_depth_and_nothing_is_skipped_in_silence(tmp_path):
    for row, (image, label) in enumerate(zip(BYTES, LABELS, strict=True)):
        part = "testing" if row in TEST else "Train"
        file = tmp_path / part / f"digit_{label}" / ("monday" * (row % 4 == 3)) / f"{row}.png"
        file.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(image).save(file)
    (tmp_path / "readme.txt").write_text("digits")
    (tmp_path / "Train/digit_3/broken.png").write_text("oops")
    Image.fromarray(BYTES[0]).save(tmp_path / "Train/stray.png")
    with pytest.warns(UserWarning, match=r"broken\.png.*stray\.png") as said:
        data = load_dataset(tmp_path)
    assert str(said[0].message).count("Left out 1 ") == 2
    assert "1 other file: readme.txt" in data.notes[1]
    assert_holds(data, TRAIN)
    assert_holds(data.test_part, TEST)


def test_heic_pictures_in_a_folder_are_read(model, tmp_path):
    import pillow_heif

    (tmp_path / "3").mkdir()
    photo = Image.fromarray(255 - BYTES[12]).resize((200, 200)).convert("RGB")
    pillow_heif.from_pillow(photo).save(tmp_path / "3" / "IMG_1.HEIC")
    assert model.predict(load_dataset(tmp_path).images).tolist() == [3]


def test_a_picture_under_two_digits_is_not_guessed_at(tmp_path):
    writers.folder(tmp_path / "1", BYTES[12:13], [3])
    with pytest.raises(InputError, match=r"1/3/000\.png is in two folders"):
        load_dataset(tmp_path)


@pytest.mark.parametrize("name", ["out.npz", "out.csv"])
def test_an_export_opens_as_it_was(name, few, tmp_path):
    few = Dataset(np.rot90(few.images, axes=(1, 2)), few.labels)  # as other symbols would be
    export_dataset(few, tmp_path / name)
    again = read_dataset(tmp_path / name)
    np.testing.assert_allclose(again.images, few.images, atol=1e-4)
    assert again.labels.tolist() == few.labels.tolist()


@pytest.mark.parametrize(
    ("start", "unit", "count", "cause"),
    [
        (b"", b"0,", 30_000_000, "longer than the limit"),
        (b"", b"0,", 1_000_000, "70,000 values"),
        (b"", b"\n", 50_000_000, "1,100,000 lines"),
        (b"", b"\r", 50_000_000, "1,100,000 lines"),
        (b"# name: X\n# type: matrix\n", b"\n", 50_000_000, "5,000,000 lines"),
        (b"0," * 784 + b"0\n", b"0," * 500_000 + b"0\n", 50, "line 2 has 500001 values"),
        (b"", b"0," * 4095 + b"0\n", 40_000, "160 million numbers"),
    ],
    ids=range(7),
)
def test_a_small_file_that_unpacks_past_a_limit_is_refused_in_little_memory(
    start, unit, count, cause, tmp_path
):
    (tmp_path / "bomb.csv.gz").write_bytes(gzip.compress(start + unit * count, 1))
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=cause):
            load_dataset(tmp_path / "bomb.csv.gz")
        assert tracemalloc.get_traced_memory()[1] < 100e6
    finally:
        tracemalloc.stop()
