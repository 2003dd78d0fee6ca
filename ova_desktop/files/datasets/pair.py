"""Images in one file and their labels in another: X.npy and y.npy, or MNIST's own two."""

import re
from pathlib import Path

from .names import Name

_DATA_FILE = re.compile(r"(?i)(ubyte|\.(npy|npz|mat|h5|csv|tsv|txt|dat|data|idx))(\.gz)?$")


def name_of(path: Path) -> Name:
    plain = re.sub(r"(?i)([-._]idx\d)?[-._]ubyte|\.gz$", "", path.name)
    return Name.of(Path(plain).stem.replace("digits", ""))


def partner_of(path: Path) -> Path | None:
    """The file beside it whose name differs only in saying images or labels."""
    ours = name_of(path)

    def is_partner(other: Path) -> bool:
        theirs = name_of(other)
        return (
            (theirs.part, theirs.rest) == (ours.part, ours.rest)
            and theirs.says_labels != ours.says_labels
            and other.is_file()
        )

    def unlikeness(other: Path) -> tuple[bool, bool, str]:
        return not name_of(other).says_pixels, other.suffix != path.suffix, other.name

    others = (other for other in path.parent.glob("[!.]*") if _DATA_FILE.search(other.name))
    return min(filter(is_partner, others), key=unlikeness, default=None)
