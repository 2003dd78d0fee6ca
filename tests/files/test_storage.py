import errno
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.io import loadmat

from ova_desktop import (
    Dataset,
    InputError,
    export_dataset,
    export_weights,
    load_dataset,
    load_model,
    train,
)
from ova_desktop.files import bundled
from ova_desktop.files.drawings import DrawingStore, as_dataset
from ova_desktop.files.exports import csv_text
from ova_desktop.files.model import HEADER

# Root may write anywhere, so it first becomes an ordinary user.
READ_ONLY = (
    "os.chmod(sys.argv[1], 0o666); os.chmod(os.path.dirname(sys.argv[1]), 0o555); "
    "os.getuid() or os.setuid(65534)"
)
FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def saved(few, tmp_path):
    train(few, 0.3, "pixels", evaluate=True).save(tmp_path / "model.npz")
    return tmp_path / "model.npz"


@pytest.mark.parametrize("evaluate", [False, True])
def test_a_model_round_trips_under_the_exact_name_given(few, tmp_path, evaluate):
    model = train(
        few, np.float32(0.5), solver="gradient-descent", iterations=7, rate=0.2, evaluate=evaluate
    )
    model.save(str(tmp_path / "mine"))
    back = load_model(tmp_path / "mine")
    assert (back.settings, back.trained_on, back.fit.outcomes) == (
        model.settings,
        model.trained_on,
        model.fit.outcomes,
    )
    assert (back.scores(few.images) == model.scores(few.images)).all()
    assert np.array_equal(back.fit.cost_history, model.fit.cost_history)
    assert (
        (back.evaluation.scores == model.evaluation.scores).all()
        if evaluate
        else not back.evaluation
    )


def test_version_1_files_still_open_and_mean_the_same(tmp_path):
    drawings = as_dataset(
        DrawingStore(shutil.copy2(FIXTURES / "drawings-v1.sqlite", tmp_path / "d")).read()
    )
    model = load_model(FIXTURES / "model-v1.npz")
    assert drawings.labels.tolist() == model.predict(drawings.images).tolist() == [1, 7, 4, 0]
    assert model.scores(drawings.images).max(axis=1) == pytest.approx(
        [8.146, 8.299, 4.342, 6.2], abs=0.01
    )
    assert (model.settings.lam, model.evaluation.fold_count, model.trained_on[0].size) == (
        0.3,
        5,
        500,
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({HEADER: json.dumps({"version": 3})}, "newer"),
        ({HEADER: "{"}, "damaged"),
        ({"theta": np.zeros((10, 5))}, "damaged"),
        ({"theta": np.full((10, 401), np.nan)}, "damaged"),
        ({"held_out_labels": np.zeros(3)}, "damaged"),
        ({"theta": np.array([{}])}, "Python objects"),
    ],
)
def test_a_newer_or_unsound_model_is_refused(saved, change, cause):
    with np.load(saved) as stored:
        arrays = dict(stored) | change
    np.savez(saved, **arrays)
    with pytest.raises(InputError, match=f"model.npz: .*{cause}"):
        load_model(saved)


def test_a_damaged_model_never_opens_with_other_weights(saved):
    whole, theta, rng = saved.read_bytes(), load_model(saved).fit.theta, np.random.default_rng(0)
    for at in rng.integers(len(whole), size=100):
        saved.write_bytes(whole[:at] + bytes([whole[at] ^ 0x10]) + whole[at + 1 :])
        with suppress(InputError):
            assert (load_model(saved).fit.theta == theta).all()
    saved.write_text("not a model")
    with pytest.raises(InputError, match="not an OvA Desktop model"):
        load_model(saved)


@pytest.mark.parametrize(
    ("step", "code"), [("os.fsync", errno.ENOSPC), ("pathlib.Path.open", errno.EACCES)]
)
def test_a_full_disk_or_read_only_folder_leaves_the_old_file_whole(
    saved, model, monkeypatch, step, code
):
    def fail(*args):
        raise OSError(code, os.strerror(code))

    before = saved.read_bytes()
    with monkeypatch.context() as patch, pytest.raises(InputError, match=os.strerror(code)):
        patch.setattr(step, fail)
        model.save(saved)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX users and limits")


@pytest.mark.parametrize(
    ("mishap", "status"),
    [
        ("numpy.savez = lambda file, **_: (file.write(bytes(9000)), os._exit(9))", 9),
        pytest.param(READ_ONLY, 1, marks=posix_only),
        pytest.param(
            "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (9000, 9000))", 1, marks=posix_only
        ),
    ],
)
def test_a_save_that_is_really_cut_short_leaves_the_old_file_whole(saved, mishap, status):
    before = saved.read_bytes()
    imports = "import numpy, os, sys, ova_desktop; model = ova_desktop.load_model()"
    code = f"{imports}\n{mishap}\nmodel.save(sys.argv[1])"
    done = subprocess.run([sys.executable, "-c", code, saved], capture_output=True)
    saved.parent.chmod(0o700)
    assert done.returncode == status
    assert status == 9 or b"model.npz: it could not be saved" in done.stderr
    assert saved.read_bytes() == before


def test_exported_weights_follow_the_courses_convention(digits, tmp_path, model):
    classic = load_model(bundled.CLASSIC_MODEL)
    for name in ("theta.mat", "theta.csv"):
        export_weights(classic, tmp_path / name)
    all_theta = loadmat(tmp_path / "theta.mat")["all_theta"]
    assert (all_theta == np.loadtxt(tmp_path / "theta.csv", delimiter=",")).all()
    X = np.c_[np.ones(5000), digits.images.reshape(5000, -1, order="F")]
    assert (((X @ all_theta.T).argmax(axis=1) + 1) % 10 == classic.predict(digits.images)).all()
    with pytest.raises(InputError, match="pixels"):
        export_weights(model, tmp_path / "theta.mat")


@pytest.mark.filterwarnings("ignore:.*on their side")
@pytest.mark.parametrize("count", [1, 20, 40])
def test_exported_drawings_open_unchanged_however_odd(few, tmp_path, count):
    sideways = Dataset(few.images[:count].transpose(0, 2, 1), few.labels[:count])
    export_dataset(sideways, tmp_path / "mine.npz")
    back = load_dataset(tmp_path / "mine.npz")
    assert (back.images == sideways.images).all()
    assert (back.labels == sideways.labels).all()


def test_names_stay_text_in_csv():
    assert csv_text([["=1+1", "a,b", -2.5]]) == '\'=1+1,"a,b",-2.5\n'


def test_drawings_are_added_relabelled_deleted_and_restored(few, tmp_path):
    store = DrawingStore(tmp_path / "new" / "drawings.sqlite")
    assert store.read() == []
    first, second = (store.teach([few.images[n]], [n]) for n in (0, 1))
    store.apply(second.reversed())
    third = store.teach([few.images[2]], [2])
    corrected = store.teach([few.images[0]], [9])
    store.apply(second)
    assert corrected.before == first.after
    assert store.read() == [replace(first.after[0], label=9), *second.after, *third.after]
    assert (as_dataset(store.read()).images == few.images[:3]).all()


def test_two_writers_lose_nothing(few, tmp_path):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda image: DrawingStore(tmp_path / "d").teach([image], [1]), few.images))
    assert len(DrawingStore(tmp_path / "d").read()) == 40


def test_a_crash_in_mid_change_keeps_what_was_saved(few, tmp_path):
    store = DrawingStore(tmp_path / "d")
    kept = [store.teach([image], [1]).after[0] for image in few.images]
    code = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); "
        "db.execute('PRAGMA cache_size = 1'); db.execute('UPDATE drawings SET label = 2'); "
        "os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", code, store.path], check=True)
    assert store.read() == kept


def run_sql(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(statement)

    return change


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: path.write_bytes(b"nonsense" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (run_sql("UPDATE drawings SET image = x'00'"), "damaged"),
        (run_sql("PRAGMA application_id = 5"), "damaged"),
        (run_sql("PRAGMA user_version = 2"), "newer"),
    ],
)
def test_a_damaged_or_newer_store_is_reported_and_never_overwritten(few, tmp_path, harm, cause):
    store = DrawingStore(tmp_path / "d")
    store.teach([few.images[0]], [0])
    harm(store.path)
    before = store.path.read_bytes()
    for use in (store.read, lambda: store.teach([few.images[1]], [0])):
        with pytest.raises(InputError, match=cause):
            use()
    assert store.path.read_bytes() == before


@posix_only
def test_a_private_file_stays_private_when_it_is_saved_over(saved, model):
    saved.chmod(0o600)
    model.save(saved)
    assert saved.stat().st_mode & 0o777 == 0o600
