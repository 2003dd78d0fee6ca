"""Measured curves as JSON, so that none is measured twice."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..core.curves import Axis, Curve, CurveInputs, CurvePoint
from ..core.errors import InputError
from ..core.settings import Settings
from .disk import reading, save_json
from .model import fingerprints_of

VERSION = 1


def save_curves(curves: Iterable[Curve], path: Path) -> None:
    save_json({"version": VERSION, "curves": [asdict(curve) for curve in curves]}, path)


def read_curves(path: Path) -> list[Curve]:
    with reading(path):
        stored = json.loads(path.read_bytes())
        if stored["version"] > VERSION:
            raise InputError("it was saved by a newer OvA Desktop")
        return [_curve(curve["inputs"], curve["points"]) for curve in stored["curves"]]


def _curve(inputs: dict[str, Any], points: list[dict[str, float]]) -> Curve:
    axis, settings = Axis(inputs["axis"]), Settings(**inputs["settings"])
    return Curve(
        CurveInputs(axis, settings, fingerprints_of(inputs["samples"])),
        tuple(CurvePoint(**{name: float(value) for name, value in p.items()}) for p in points),
        complete=True,
    )
