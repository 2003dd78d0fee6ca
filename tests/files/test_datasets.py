import gzip
import io
import pickle
import struct
import zipfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ova_desktop import Cancelled, InputError, Watch, load_dataset
from ova_desktop.core.resize import resize
from ova_desktop.files import bundled, disk
from ova_desktop.files.datasets import read_dataset

from . import writers

with np.load(bundled.DIGITS_FILE) as _stored:
    BYTES, LABELS = _stored["images"][::125], _stored["labels"][::125].astype(int)
UPRIGHT = resize(BYTES) / 255
KAGGLE = np.c_[LABELS, BYTES.reshape(40, -1)]
COURSE_X, COURSE_Y = (
    UPRIGHT.transpose(0, 2, 1).reshape(40, -1).astype(float),
    (LABELS - 1.0) % 10 + 1,
)

LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 7511764\n"

subsets = st.lists(st.integers(0, 39), min_size=12, max_size=40, unique=True)
scales = st.sampled_from([(0, 1), (0, 255), (-1, 1), (255, 0)])


def read_back(write, name):
    with TemporaryDirectory() as folder:
        return read_dataset(write(Path(folder, name)))


def assert_holds(data, rows=slice(None), labelled=True):
    np.testing.assert_allclose(data.images, UPRIGHT[rows], atol=1e-5)
    assert data.labels.tolist() == LABELS[rows].tolist() if labelled else data.labels is None
    assert not data.warning


def flat(rows, small, by_column, scale):
    images = UPRIGHT[rows] if small else BYTES[rows] / 255
    pixels = (images.transpose(0, 2, 1) if by_column else images).reshape(len(rows), -1)
    return scale[0] + pixels.astype(float) * (scale[1] - scale[0])


@settings(max_examples=150)
@given(
    rows=subsets,
    image=st.tuples(st.booleans(), st.booleans(), scales),
    label=st.sampled_from(["first", "last", None]),
    header=st.sampled_from([None, "names", "NAMES", "numbers"]),
    dialect=st.sampled_from(
        [(",", False), (", ", False), ("\t", False), (" ", False), (";", True), ("\t", True)]
    ),
    flags=st.tuples(*[st.booleans()] * 5),
)
def test_text_tables_round_trip(rows, image, label, header, dialect, flags):
    (separator, comma), (index, title, windows, zipped, ten) = dialect, flags
    columns = list(flat(rows, *image).T)
    names = [f"pixel{n}" for n in range(len(columns))]
    if label:
        at = 0 if label == "first" else len(columns)
        columns.insert(at, (COURSE_Y if ten else LABELS)[rows])
        names.insert(at, "label")
    names = {
        "NAMES": [f'"{name.upper()}"' for name in names],
        "numbers": list(map(str, range(len(names)))),
    }.get(header, names)
    if index:
        columns.insert(0, np.arange(len(rows)))
        names.insert(0, "")
    above = ["Digits from week 3" + separator * 5, "", separator * 9] * title + [
        separator.join(names)
    ] * bool(header)
    ending = ("\r\n", "utf-8-sig") if windows else ("\n", "utf-8")
    data = read_back(
        lambda path: writers.text(path, np.transpose(columns), separator, above, *ending, comma),
        "digits.csv.gz" if zipped else "digits.csv",
    )
    assert_holds(data, rows, bool(label))


@pytest.mark.parametrize(
    "write", [writers.mat5, writers.mat7, writers.mat73, writers.octave, writers.npz]
)
@settings(max_examples=8)
@given(
    rows=subsets,
    image=st.tuples(st.booleans(), st.booleans(), scales),
    names=st.sampled_from(["Xy", "xY", "XY"]),
    form=st.sampled_from(["row", "column", "hot from 1", "hot from 0", None]),
    ones=st.booleans(),
)
def test_files_of_named_matrices_round_trip(write, rows, image, names, form, ones):
    X = flat(rows, *image)
    variables = {names[0]: np.c_[np.ones(len(X)), X] if ones else X}
    if form:
        variables[names[1]] = {
            "row": COURSE_Y[None, rows],
            "column": COURSE_Y[rows, None],
            "hot from 1": np.eye(10)[(LABELS[rows] - 1) % 10],
            "hot from 0": np.eye(10)[LABELS[rows]],
        }[form]
    assert_holds(read_back(lambda path: write(path, variables), "digits.mat"), rows, bool(form))


@given(subsets, st.sampled_from(["-idx{}-ubyte", ".idx{}-ubyte", "-idx{}-ubyte.gz"]), st.booleans())
def test_either_file_of_an_idx_pair_opens_both(rows, ending, by_labels):
    def write(stem):
        images = writers.idx(Path(f"{stem}-images{ending.format(3)}"), BYTES[rows])
        labels = writers.idx(Path(f"{stem}-labels{ending.format(1)}"), LABELS[rows])
        return labels if by_labels else images

    assert_holds(read_back(write, "t10k"), rows)


@settings(max_examples=8)
@given(subsets.map(sorted), st.booleans())
def test_a_folder_of_pictures_round_trips(rows, inverted):
    images = 255 - BYTES[rows] if inverted else BYTES[rows]
    assert_holds(read_back(lambda path: writers.folder(path, images, LABELS[rows]), "digits"), rows)


def test_named_columns_are_read_in_any_order_among_remarks(tmp_path):
    order = np.random.default_rng(0).permutation(785)
    names = np.array(["label", *(f"pixel{n}" for n in range(784))])[order]
    rows = [",".join(map(str, row)) + (',"hm, odd"' if row[0] else ",") for row in KAGGLE[:, order]]
    (tmp_path / "t.csv").write_text("\n".join([",".join([*names, "remark"]), *rows]))
    assert_holds(load_dataset(tmp_path / "t.csv"))


def test_a_column_of_ones_or_of_nothing_is_not_the_labels(tmp_path):
    path = writers.text(tmp_path / "t.csv", np.c_[np.ones(40), COURSE_X])
    assert_holds(load_dataset(path), labelled=False)
    writers.text(path, COURSE_X).write_text(path.read_text().replace("\n", ",\n"))
    assert_holds(load_dataset(path), labelled=False)


def test_octaves_integer_matrices_are_read(tmp_path):
    variables = {"X": BYTES.reshape(40, -1), "y": LABELS.astype(np.uint8)[:, None]}
    assert_holds(load_dataset(writers.octave(tmp_path / "digits.mat", variables)))


@pytest.mark.parametrize("row", range(0, 40, 4))
def test_a_single_sample_is_read_upright(row, tmp_path):
    for table in (KAGGLE, np.c_[COURSE_X, COURSE_Y]):
        assert_holds(load_dataset(writers.text(tmp_path / "one.csv", table[[row]])), [row])


def test_digits_on_their_side_do_not_pass_silently(tmp_path):
    turned = writers.npz(tmp_path / "turned.npz", {"X": np.rot90(BYTES, axes=(1, 2)), "y": LABELS})
    with pytest.warns(UserWarning, match="on their side"):
        load_dataset(turned)
    with pytest.warns(UserWarning, match="on their side"):
        data = load_dataset(
            writers.text(tmp_path / "fine.csv", KAGGLE), transpose=True, invert=True
        )
    np.testing.assert_allclose(data.images, 1 - UPRIGHT.transpose(0, 2, 1), atol=1e-5)


def with_cell(column, value, row=6):
    def write(path):
        lines = writers.text(path, KAGGLE).read_text().splitlines()
        cells = lines[row].split(",")
        cells[column : column + 1] = [] if value is None else [value]
        path.write_text("\n".join([*lines[:row], ",".join(cells), *lines[row + 1 :]]))

    return write


def claiming(shape):
    def write(path):
        header = io.BytesIO()
        np.lib.format.write_array_header_1_0(
            header, {"descr": "<f8", "fortran_order": False, "shape": shape}
        )
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("X.npy", header.getvalue())

    return write


def cut(write, size):
    return lambda path: path.write_bytes(
        write(path, {"X": COURSE_X, "y": COURSE_Y[:, None]}).read_bytes()[:size]
    )


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (with_cell(9, "oops"), "line 7 has “oops”, which is not a number, in column 10"),
        (with_cell(9, ""), "line 7 has no value in column 10"),
        (with_cell(9, None), "line 7 has 784 values where 785"),
        (with_cell(9, "nan"), "line 7 has a pixel that is NaN"),
        (with_cell(9, "1e99"), "line 7 has a pixel that is NaN or infinite"),
        (with_cell(9, "9000"), "line 7 has pixels from 0 to 9000"),
        (with_cell(0, "#N/A"), "line 7 has “#N/A”"),
        (with_cell(0, "#N/A", row=0), "line 1 has “#N/A”"),
        (with_cell(0, "", row=0), "line 1 has no value in column 1"),
        (lambda path: writers.text(path, KAGGLE, above=["7" + ",NA" * 784]), "line 1 has “NA”"),
        (lambda path: writers.text(path, KAGGLE, above=["7,0,0,x"]), "line 1 has only 4 values"),
        (with_cell(0, "12"), "line 7 has the label 12"),
        (with_cell(0, "2.5"), "line 7 has the label 2.5"),
        (with_cell(0, "10"), "line 7 has the label 10"),
        (lambda path: writers.text(path, KAGGLE[:, :700]), "not a square image"),
        (
            lambda path: writers.text(path, np.c_[KAGGLE[:, :-1], LABELS]),
            "first and its last column",
        ),
        (lambda path: path.write_text(""), "empty"),
        (lambda path: path.write_text("Dear diary,\nnothing today."), "no rows"),
        (lambda path: path.write_text("1,2", "utf-16"), "UTF-16"),
        (lambda path: path.write_bytes(pickle.dumps(BYTES)), "pickle"),
        (lambda path: path.write_bytes(pickle.dumps((BYTES, 1), 0)), "pickle"),
        (lambda path: path.write_bytes(gzip.compress(pickle.dumps([1], 2))), "pickle"),
        (lambda path: path.write_text(LFS_POINTER), "Git LFS pointer.*git lfs pull"),
        (lambda path: path.write_text("5 153:3 154:0.18 155:1e-2\n0 128:51 129:159"), "libsvm"),
        (lambda path: path.write_text("\n\n<!DOCTYPE html><html>"), "web page"),
        (lambda path: path.write_text("% MNIST\n\n@RELATION mnist"), "ARFF"),
        (
            lambda path: writers.npz(path, {"X": 0 * BYTES, "y": LABELS}),
            "every image in it is blank",
        ),
        (lambda path: writers.npz(path, {"a": BYTES, "b": BYTES}), "any of a, b could be"),
        (lambda path: writers.text(path, np.c_[KAGGLE, LABELS + 20]), "more columns"),
        (
            lambda path: writers.npz(path, {"X": np.random.default_rng(0).normal(size=(10, 400))}),
            "as weights",
        ),
        (lambda path: None, "no such file"),
        (lambda path: path.mkdir(), "no pictures"),
        (lambda path: writers.mat5(path, {"Theta1": np.ones((2, 2))}), "no variable X.*Theta1"),
        (lambda path: writers.mat5(path, {"X": "text"}), "not a matrix of real numbers"),
        (
            lambda path: writers.npz(path, {"X": COURSE_X, "y": LABELS[1:]}),
            "40 images but 39 labels",
        ),
        (lambda path: writers.npz(path, {"X": np.array([{}])}), "Python objects"),
        (lambda path: writers.idx(path, LABELS), "not as square images"),
        *(
            (cut(write, 9000), "damaged")
            for write in (writers.mat5, writers.mat7, writers.mat73, writers.npz)
        ),
        (cut(writers.octave, 9000), "line \\d+"),
        (claiming((10**9, 784)), "200,000 samples"),
        (claiming((100_000, 100, 100)), "1.5 GiB"),
        (claiming((40, 784)), "damaged"),
        (
            lambda path: path.write_bytes(struct.pack(">4I", 0x803, 2**31, 28, 28)),
            "200,000 samples",
        ),
    ],
)
def test_a_bad_file_gets_one_sentence_with_its_name_and_cause(write, cause, tmp_path):
    write(tmp_path / "bad")
    with pytest.raises(InputError, match=f"^bad: [^\n]*{cause}[^\n]*\\.$"):
        load_dataset(tmp_path / "bad")


def test_a_mat_file_that_crashes_scipy_does_not_crash_us(tmp_path):
    path = writers.mat5(tmp_path / "bad.mat", {"X": COURSE_X})
    content = bytearray(path.read_bytes())
    content[176:178] = b"\xff\x7f"  # the type of X's numbers, which scipy looks up unchecked
    path.write_bytes(content)
    with pytest.raises(InputError, match="damaged"):
        load_dataset(path)


def test_too_many_rows_are_refused_before_any_is_parsed(tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "MAX_SAMPLES", 30)
    monkeypatch.setattr(np, "loadtxt", None)
    with pytest.raises(InputError, match="more than the limit"):
        load_dataset(writers.text(tmp_path / "long.csv.gz", np.tile(KAGGLE, (4, 1))))


@pytest.mark.parametrize("write", [writers.mat5, writers.octave, writers.npz])
def test_loading_can_be_cancelled(write, tmp_path):
    watch = Watch(lambda fraction: watch.cancel.set())
    with pytest.raises(Cancelled):
        load_dataset(
            write(tmp_path / "digits", {"X": COURSE_X, "y": COURSE_Y[:, None]}), watch=watch
        )


FUZZED = {
    "table.csv": lambda path: writers.text(path, KAGGLE),
    "table.csv.gz": lambda path: writers.text(path, KAGGLE),
    "octave.mat": lambda path: writers.octave(path, {"y": COURSE_Y[:, None], "X": COURSE_X}),
    "arrays.npz": lambda path: writers.npz(path, {"X": BYTES, "y": LABELS}),
    "images.idx": lambda path: writers.idx(path, BYTES),
    "images.idx.gz": lambda path: writers.idx(path, BYTES),
}


@pytest.mark.parametrize("name", FUZZED)
def test_one_damaged_byte_is_refused_or_changes_at_most_one_sample(name, tmp_path):
    path = FUZZED[name](tmp_path / name)
    whole, rng, refused = path.read_bytes(), np.random.default_rng(0), 0
    for trial in range(150):
        at = int(rng.integers(len(whole) if trial % 2 else 200))
        at = len(whole) - 1 - at if trial % 4 == 0 else at
        new = [b"", bytes([rng.integers(256)]), bytes([rng.choice(list(b'\n,;#"- 09e'))])][
            trial % 3
        ]
        path.write_bytes(whole[:at] + new + whole[at + 1 :])
        refused += 1
        with suppress(InputError):
            data = read_dataset(path)
            refused -= 1
            assert len(data) == 40, (at, new)
            changed = np.abs(data.images - UPRIGHT).max(axis=(1, 2)) > 1e-5
            if data.labels is not None:  # a damaged name loses y, and the data set says so
                changed |= data.labels != LABELS
            assert changed.sum() <= 1, (at, new)
    assert refused > 20
