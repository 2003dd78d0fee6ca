import os
import pkgutil
import re
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from ova_desktop import Dataset, InputError, export_dataset, load_dataset, load_model, train
from ova_desktop.cli import main
from ova_desktop.ui.launch import REMEDIES

COMMAND = [sys.executable, "-m", "ova_desktop"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes and terminals")


@pytest.fixture
def data_file(some, tmp_path):
    export_dataset(some, tmp_path / "some.npz")
    return str(tmp_path / "some.npz")


def test_train_reproduces_the_classic_notebook(capsys, monkeypatch):
    monkeypatch.setattr("ova_desktop.core.validation.FOLDS", 2)  # BFGS is slow
    assert main(["train", "--features", "pixels", "--solver", "bfgs", "--lambda", "0,1"]) == 0
    out, err = capsys.readouterr()
    digit, cost, iterations, converged = out.splitlines()[3].split()
    assert (digit, float(cost), iterations, converged) == (
        "0",
        pytest.approx(0.011179, rel=0.02),
        "100",
        "no",
    )
    assert "Training accuracy: 94.94%\nHeld-out accuracy: " in out
    assert err == ""


def test_classify_carries_on_past_a_bad_file_and_labels_training_accuracy(
    data_file, some, tmp_path, capsys
):
    model, picture = str(tmp_path / "model.npz"), str(tmp_path / "digit.png")
    Image.fromarray((some.images[0].clip(0, 1) * 255).astype("u1")).save(picture)
    assert main(["train", data_file, "--output", model]) == 0
    capsys.readouterr()
    assert main(["classify", picture, "missing.csv", "--model", model, data_file]) == 1
    out, err = capsys.readouterr()
    header, first, *rows = (line.split(",") for line in out.splitlines())
    assert header == ["file", "row", "digit", "confidence"]
    assert first[:3] == [picture, "0", str(some.labels[0])]
    assert [int(row[2]) for row in rows] == load_model(model).predict(some.images).tolist()
    confidence = load_model(model).answer(some.images[0]).probabilities.max()
    assert float(rows[0][3]) == pytest.approx(confidence, abs=1e-4)
    assert "missing.csv: there is no such file." in err
    assert "some.npz: training accuracy 100.00% on 500 samples" in err


def test_classify_names_each_picture_of_a_folder(few, tmp_path, capsys):
    for row in (4, 12):
        Image.fromarray((few.images[row].clip(0, 1) * 255).astype("u1")).save(
            tmp_path / f"{row}.png"
        )
    assert main(["classify", str(tmp_path)]) == 0
    rows = [line.split(",")[:3] for line in capsys.readouterr().out.splitlines()[1:]]
    assert rows == [[str(tmp_path / "4.png"), "0", "1"], [str(tmp_path / "12.png"), "0", "3"]]


def test_errors_are_one_line_on_stderr(data_file, capsys):
    for words, cause in (
        (["--lambda", "-1"], "Lambda"),
        ([data_file, "--output", data_file], "overwrite"),
        ([data_file, "--output", "nowhere/model.npz"], "no folder nowhere"),
    ):
        assert main(["train", *words]) == 1
        out, err = capsys.readouterr()
        assert (out, err.count("\n"), cause in err) == ("", 1, True)


@pytest.mark.parametrize("command", [[], ["train"], ["classify"]])
def test_help_has_examples(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command, "--help"])
    assert "examples:\n  ova-desktop" in capsys.readouterr().out


def test_the_commands_load_neither_qt_nor_matplotlib(data_file):
    code = "import sys; from ova_desktop.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, "train", data_file]).decode(
        errors="replace"
    )
    assert {"numpy", "PyQt6", "matplotlib", "sklearn"} & set(loaded.split()) == {"numpy"}


@posix_only
def test_a_closed_pipe_ends_quietly(data_file):
    with subprocess.Popen(
        [*COMMAND, "classify", data_file], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 141)


@posix_only
def test_a_terminal_gets_a_progress_bar_and_ctrl_c_ends_quietly():
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    words = [*COMMAND, "train", "--solver", "gradient-descent", "--iterations", "100000"]
    with subprocess.Popen(
        words, stderr=theirs, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as child:
        shown = b""
        while b"training:" not in shown:
            shown += os.read(ours, 1000)
        with pytest.raises(subprocess.TimeoutExpired):
            child.wait(1.5)
        child.send_signal(signal.SIGINT)
        assert child.wait(10) == 130
    assert b"Traceback" not in os.read(ours, 100_000)
    os.close(ours)
    os.close(theirs)


def run_without_a_display(prelude, **settings):
    env = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and not k.startswith("QT_")}
    code = f"import sys\n{prelude}\nfrom ova_desktop.cli import main\nsys.exit(main([]))"
    done = subprocess.run([sys.executable, "-c", code], env=env | settings, capture_output=True)
    assert (done.returncode, b"Traceback" in done.stderr) == (1, False)
    return done.stderr.decode()


def test_a_qt_that_cannot_be_imported_gets_this_systems_advice():
    said = run_without_a_display("sys.modules['PyQt6.QtWidgets'] = None", QT_QPA_PLATFORM="any")
    assert REMEDIES[sys.platform].splitlines()[0] in said


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt has a display or shows a dialog")
def test_a_missing_display_or_plugin_says_what_to_do():
    assert "no display" in run_without_a_display("")
    assert "apt install" in run_without_a_display("", QT_QPA_PLATFORM="missing")


def test_wildcards_are_expanded_where_the_shell_leaves_them(few, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, row in (("b [1].png", 12), ("a.png", 4)):
        Image.fromarray((few.images[row].clip(0, 1) * 255).astype("u1")).save(name)
    assert main(["classify", "*.png", "b [1].*", "*.jpg"]) == 1
    out, err = capsys.readouterr()
    rows = [line.split(",")[:3] for line in out.splitlines()[1:]]
    assert rows == [["a.png", "0", "1"], ["b [1].png", "0", "3"], ["b [1].png", "0", "3"]]
    assert "*.jpg: there is no such file" in err
    assert main(["train", "*.png"]) == 1
    assert "matches 2 files" in capsys.readouterr().err


def test_redirected_output_is_utf_8_whatever_the_code_page(few, tmp_path):
    export_dataset(few, tmp_path / "цифры 数字.npz")
    done = subprocess.run(
        [*COMMAND, "classify", tmp_path / "цифры 数字.npz"],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert "цифры 数字.npz,39," in done.stdout.decode("utf-8")
    assert "цифры 数字.npz: training accuracy" in done.stderr.decode("utf-8")


def test_the_window_opens_without_a_console(monkeypatch, tmp_path):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    start = pkgutil.resolve_name(project["project"]["gui-scripts"]["ova-desktop-gui"])
    opened = []
    monkeypatch.setattr("ova_desktop.ui.launch.run", opened.append)
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    start([str(tmp_path / "gone.csv")])  # with no console to say so, the window must
    assert opened == [str(tmp_path / "gone.csv")]


@pytest.mark.parametrize("fault", [MemoryError(), RuntimeError("can't start new thread")])
def test_running_out_of_memory_gets_a_sentence(data_file, monkeypatch, capsys, fault):
    def fail(*args, **options):
        raise fault

    monkeypatch.setattr("numpy.einsum", fail)
    assert main(["train", data_file]) == 1
    assert capsys.readouterr().err.startswith("ova-desktop: There is not enough memory")
    with pytest.raises(InputError, match="not enough memory"):
        train(load_dataset(data_file))


def test_letterforms_join_only_the_bundled_digits_unless_asked_for(data_file, capsys):
    for words, joined in (([], True), ([data_file], False), ([data_file, "--letterforms"], True)):
        assert main(["train", *words]) == 0
        assert ("computer-drawn" in capsys.readouterr().out) is joined


def test_samples_too_few_to_hold_out_still_train(few, tmp_path, capsys):
    export_dataset(Dataset(few.images[::4], few.labels[::4]), tmp_path / "ten.npz")
    assert main(["train", str(tmp_path / "ten.npz")]) == 0
    out, err = capsys.readouterr()
    assert ("Training accuracy" in out, "two different samples" in err) == (True, True)


def test_classify_prints_a_row_for_each_digit_of_a_picture(sheet_file, capsys):
    assert main(["classify", str(sheet_file)]) == 0
    rows = [line.split(",")[1:3] for line in capsys.readouterr().out.splitlines()[1:]]
    assert rows == [[str(row), digit] for row, digit in enumerate("30547")]


def test_train_prints_a_test_accuracy_and_what_the_reader_decided(digits, tmp_path, capsys):
    X, y = digits.images[::20], digits.labels[::20]
    keras, other = str(tmp_path / "keras.npz"), str(tmp_path / "other.npz")
    np.savez(keras, x_train=X[::2], y_train=y[::2], x_test=X[1::2], y_test=y[1::2])
    np.savez(other, X=1 - X, y=y)
    assert main(["train", keras]) == 0
    out, err = capsys.readouterr()
    assert re.search("Test accuracy: .* on 125 samples, none of them seen", out)
    assert "test part, of 125 samples, is kept apart" in err
    assert main(["train", keras, "--test", other]) == 0
    out, err = capsys.readouterr()
    assert re.search("Test accuracy: .* on 250 samples, 125 of them seen", out)
    assert "other.npz: Inverted" in err
    assert main(["train", keras, "--test", other, "--output", other]) == 1


def test_classify_numbers_both_parts_rows_and_gives_a_blank_no_digit(few, tmp_path, capsys):
    X = few.images.copy()
    X[1] = 0
    np.savez(
        tmp_path / "k.npz",
        x_train=X[:30],
        y_train=few.labels[:30],
        x_test=X[30:],
        y_test=few.labels[30:],
    )
    assert main(["classify", str(tmp_path / "k.npz")]) == 0
    out, err = capsys.readouterr()
    rows = [line.split(",")[1:3] for line in out.splitlines()[1:]]
    assert [row for row, _ in rows] == list(map(str, range(40)))
    assert (rows[1][1], rows[39][1]) == ("", "9")
    assert "on 30 samples, 29 of them seen" in err
    assert "on 10 samples, all of them seen" in err
