"""The command line: open the window, train a model, or classify files."""

import argparse
import glob
import io
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from . import __version__, api
from .core.dataset import Dataset
from .core.errors import InputError, TooFewSamples, within_memory
from .core.features import FEATURES
from .core.record import Record
from .core.solvers import SOLVERS
from .core.watch import Watch
from .files import bundled
from .files.datasets import files_of
from .files.exports import PREDICTION_COLUMNS, csv_text, prediction_rows
from .files.model import Model
from .files.pictures import is_picture
from .files.text import number

OVERVIEW = """\
commands:
  ova-desktop train --help       train a model and print its costs and accuracy
  ova-desktop classify --help    read the digits in pictures and data sets
  ova-desktop check --help       judge the weights from your own solution

examples:
  ova-desktop                    open the window
  ova-desktop ex3data1.mat       open it on a data set, a model or a picture
  ova-desktop train --lambda 1 --output model.npz
  ova-desktop classify photo.jpg --model model.npz
"""
TRAIN_EXAMPLES = """\
examples:
  ova-desktop train                                               the default model
  ova-desktop train --features pixels --solver bfgs --lambda 0.1  the classic notebook's run
  ova-desktop train train.csv --lambda 1 --output model.npz
  ova-desktop train train.csv --test test.csv
"""
CLASSIFY_EXAMPLES = """\
Prints CSV with the columns file,row,digit,confidence. Rows count from 0, and a picture has
one for each digit, in reading order.

examples:
  ova-desktop classify photo.jpg scan.png
  ova-desktop classify test.csv --model model.npz > predictions.csv
"""
CHECK_EXAMPLES = """\
The exit status is 0 for sound weights, and 1 for a fault. Without --lambda, it is the λ at which
the weights are the optimum, or else the course's 0.1.

examples:
  ova-desktop check all_theta.mat
  ova-desktop check all_theta.npy --lambda 1
"""


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # redirected on Windows, it would be cp1252
            stream.reconfigure(encoding="utf-8", errors="replace")
    command = {"train": _train, "classify": _classify, "check": _check}.get(
        words[0] if words else ""
    )
    if command is None:
        return open_window(words)
    try:
        with within_memory():
            status = command(words[1:])
        sys.stdout.flush()
        return status
    except InputError as error:
        _tell(f"ova-desktop: {error}")
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:  # files raise InputError, so this is the output itself
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # silence the last flush
        if isinstance(error, BrokenPipeError):
            return 141
        _tell(f"ova-desktop: the output could not be written ({error.strerror}).")
        return 1


def open_window(words: Sequence[str] | None = None) -> int:
    """Also the command `ova-desktop-gui`, which on Windows has no console, and so no stdout."""
    parser = _parser("", "Draw a digit and see one-vs-all logistic regression read it.", OVERVIEW)
    parser.add_argument("file", nargs="?", metavar="FILE", help="a data set, model or picture")
    parser.add_argument("--version", action="version", version=f"OvA Desktop {__version__}")
    file = parser.parse_args(words).file
    if file and sys.stderr and not any(map(os.path.exists, _expand(file))):
        parser.error(f"{file} is neither a file nor one of the commands")
    from .ui.launch import run

    return run(_expand(file)[0] if file else None)


def _train(words: list[str]) -> int:
    parser = _parser(
        "train", "Train ten one-vs-all classifiers and cross-validate.", TRAIN_EXAMPLES
    )
    add = parser.add_argument
    add("data", nargs="?", metavar="DATA", help="a data set (default: the 5,000 bundled digits)")
    add("--test", metavar="FILE", help="a data set to test on (default: DATA's own test part)")
    add("--lambda", dest="lam", type=number, default=0.1, metavar="L", help="default: 0.1")
    add("--features", choices=FEATURES, default="strokes", help="default: strokes")
    add("--solver", choices=SOLVERS, default="newton", help="default: newton")
    add("--iterations", type=int, metavar="N", help="default: 100; cg 50; gradient-descent 300")
    add("--rate", type=number, default=1.0, help="gradient descent's learning rate (default: 1)")
    add(
        "--letterforms",
        action=argparse.BooleanOptionalAction,
        help="add the generated letterforms (default: only for strokes on the bundled digits)",
    )
    add("--output", metavar="MODEL", help="save the model to this .npz file")
    _add_reader_options(parser)
    args = parser.parse_args(words)
    args.data, args.test = _one_file(args.data), _one_file(args.test)
    if args.output and not os.path.isdir(Path(args.output).parent):  # noqa: PTH112
        raise InputError(f"There is no folder {Path(args.output).parent} to save the model in.")
    inputs = [each for file in (args.data, args.test) if file for each in files_of(Path(file))]
    if args.output and Path(args.output).resolve() in inputs:
        raise InputError("The model would overwrite the data set. Choose another --output.")

    data = _read(args.data, args)
    test = data.test_part
    if args.test:
        whole = _read(args.test, args)
        test = whole.test_part or whole
        if test.labels is None:
            raise InputError(f"{test.name} has no labels to test with. Use classify for it.")
    by_default = args.data is None and args.features == "strokes"
    with_letterforms = by_default if args.letterforms is None else args.letterforms
    train = partial(
        api.train,
        data,
        args.lam,
        args.features,
        args.solver,
        extra=[bundled.load_letterforms()] if with_letterforms else [],
        iterations=args.iterations,
        rate=args.rate,
    )
    with _progress("training") as watch:
        try:
            model = train(evaluate=True, watch=watch)
        except TooFewSamples as error:
            _tell(str(error))
            model = train(watch=watch)
    if args.output:  # before printing, so that a closed pipe cannot lose the model
        model.save(args.output)
    print("\n".join(_report(model.record)))
    if test and test.labels is not None:
        trial = model.test(test)
        print(f"Test accuracy: {trial}. Its margin is ± {trial.margin:.2%}.")
    return 0


def _report(record: Record | None) -> Iterator[str]:
    assert record is not None  # it has just been trained
    fit, settings, held_out = record.fit, record.settings, record.evaluation
    samples = " + ".join(
        f"{fingerprint.name} ({fingerprint.size:,})" for fingerprint in record.trained_on
    )
    yield f"{samples}: {settings.features}, {settings.solver}, lambda {settings.lam:g}\n"
    yield "digit      cost  iterations  converged"
    for digit, cost, steps, done in zip(
        fit.classes, fit.costs, fit.iterations, fit.converged, strict=True
    ):
        yield f"{digit:5d}  {cost:8.6f}  {steps:10d}  {'yes' if done else 'no'}"
    yield f"\n{fit.message} Fitting took {fit.seconds:.2f} s."
    yield f"Training accuracy: {record.training_accuracy:.2%}"
    if held_out is not None:
        yield (
            f"Held-out accuracy: {held_out.accuracy:.2%} ± {held_out.margin:.2%} "
            f"({held_out.fold_count}-fold cross-validation)"
        )
    yield f"Samples seen: all {record.real_samples:,} for training accuracy" + (
        ", and none for held-out accuracy" if held_out else ""
    )


def _classify(words: list[str]) -> int:
    parser = _parser("classify", "Read the digits in pictures and data sets.", CLASSIFY_EXAMPLES)
    parser.add_argument("files", nargs="+", metavar="FILE", help="a picture or a data set")
    parser.add_argument(
        "--model", help="a saved model, or your all_theta (default: the bundled one)"
    )
    _add_reader_options(parser)
    args = parser.parse_intermixed_args(words)
    model = api.load_model(_one_file(args.model))
    if model.layout:
        _tell(f"{model.name}: {model.layout}")
    status = 0
    sys.stdout.write(csv_text([PREDICTION_COLUMNS]))
    for file in (name for word in args.files for name in _expand(word)):
        try:
            data = _digits_in(file, model) if is_picture(file) else _read(file, args)
        except InputError as error:
            _tell(f"ova-desktop: {error}")
            status = 1
            continue
        _print_answers(file, data, model)
    return status


def _print_answers(file: str, data: Dataset, model: Model) -> None:
    """A test part's rows follow the others, but it has an accuracy of its own."""
    first_row = 0
    for part in filter(None, (data, data.test_part)):
        scores = model.scores(part.images)
        rows = prediction_rows(replace(part, name=file), model, scores, first_row)
        sys.stdout.write(csv_text(rows))
        first_row += len(part)
        if part.labels is not None:
            trial = model.test(part, scores)
            kind = "training accuracy" if trial.is_training_accuracy else "accuracy"
            _tell(f"{part.name}: {kind} {trial}")


def _check(words: list[str]) -> int:
    parser = _parser("check", "Judge your all_theta against the optimum.", CHECK_EXAMPLES)
    add = parser.add_argument
    add("weights", metavar="WEIGHTS", help="all_theta as .mat, CSV, text, .npy or .npz")
    add("--lambda", dest="lam", type=number, metavar="L", help="the λ that you trained with")
    args = parser.parse_args(words)
    judgement = api.check_weights(_one_file(args.weights) or "", args.lam)
    print(judgement)
    return 0 if judgement.ok else 1


def _digits_in(picture: str, model: Model) -> Dataset:
    found = api.find_digits(picture, model)
    for row, each in enumerate(found):
        if each.doubt:
            _tell(f"{picture}: not sure of row {row}, since {each.doubt}.")
    return Dataset(np.array([each.image for each in found]), name=picture)


def _expand(word: str) -> list[str]:
    """The files that a name with * or ? stands for. Windows' shells leave that to the program."""
    pattern = word.replace("[", "[[]")  # brackets are ordinary in names there
    return [word] if os.path.lexists(word) else sorted(glob.glob(pattern)) or [word]  # noqa: PTH207


def _one_file(word: str | None) -> str | None:
    if word is None:
        return None
    first, *others = _expand(word)
    if others:
        raise InputError(f"{word} matches {len(others) + 1} files. Name one of them.")
    return first


def _parser(command: str, description: str, epilog: str) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        prog=f"ova-desktop {command}".strip(),
        description=description,
        epilog=epilog,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def _add_reader_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--transpose", action="store_true", help="swap a data set's rows and columns, once read")
    add("--invert", action="store_true", help="swap a data set's ink and paper, once read")


def _read(path: str | None, args: argparse.Namespace) -> Dataset:
    with _progress("reading") as watch, warnings.catch_warnings(action="ignore"):
        data = api.load_dataset(path, transpose=args.transpose, invert=args.invert, watch=watch)
    if remarks := " ".join([*data.notes, data.skipped]).strip():
        _tell(f"{data.name}: {remarks}")
    for part in (data, data.test_part):
        if part and part.warning:
            _tell(f"{part.name}: {part.warning} See --transpose and --invert, if need be.")
    return data


@contextmanager
def _progress(title: str) -> Iterator[Watch]:
    """A watch that draws a bar, if stderr is a terminal."""
    if not sys.stderr.isatty():
        yield Watch()
        return
    from tqdm import tqdm

    with tqdm(total=1.0, desc=title, leave=False, bar_format="{l_bar}{bar}| {elapsed}") as bar:
        yield Watch(lambda fraction: bar.update(max(0, fraction - bar.n)))


def _tell(message: str) -> None:
    print(message, file=sys.stderr)
