"""What the name of a variable, a file or a folder says about its content."""

import re
from dataclasses import dataclass
from typing import TypeVar

Part = TypeVar("Part")

_PIXELS = {"x", "images", "image", "imgs", "img", "data", "pixels", "features"}
_LABELS = {"y", "labels", "label", "lbl", "target", "targets"}
_PARTS = {"train": "train(?:ing)?", "validation": "val(?:id(?:ation)?)?", "test": "test(?:ing)?"}
_GLUED = re.compile(  # xtrain and testset are two words each, but interval is one
    rf"^([xy]?)({'|'.join(_PARTS.values())})?({'|'.join(_PIXELS | _LABELS)}|set)?$"
)


@dataclass(frozen=True)
class Name:
    says_pixels: bool
    says_labels: bool
    part: str  # "train", "validation", "test" or ""
    rest: tuple[str, ...]  # its other words

    @classmethod
    def of(cls, name: str) -> "Name":
        """X_train, trainX and train/data all mean the same."""
        written = re.findall(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+|[A-Z]|[^\WA-Za-z_]+", name)
        words = " ".join(_GLUED.sub(r"\1 \2 \3", word.lower()) for word in written).split()
        parts = {w: part for w in words for part in _PARTS if re.fullmatch(_PARTS[part], w)}
        says_labels = not _LABELS.isdisjoint(words)
        return cls(
            not says_labels and not _PIXELS.isdisjoint(words),
            says_labels,
            [*parts.values()][-1] if parts else "",
            tuple(word for word in words if word not in {*_PIXELS, *_LABELS, *parts, "set"}),
        )


def take_test_part(parts: dict[str, Part]) -> Part | None:
    """Remove the test part, or else the validation part, unless nothing else would be left."""
    apart = next((part for part in ("test", "validation") if part in parts), None)
    return parts.pop(apart) if apart and len(parts) > 1 else None
