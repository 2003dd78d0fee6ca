"""What a format's reader hands over."""

from dataclasses import dataclass

from ...core.arrays import Array, Vector


@dataclass(frozen=True)
class Raw:
    """Numbers as the file has them: any image size, range, order and form of labels."""

    pixels: Array
    labels: Array | None = None
    lines: Vector | None = None  # each sample's line in a text file
    label_lines: Vector | None = None  # and its label's
    upright: bool = False  # known to be, so that nothing needs guessing
    is_ours: bool = False  # an export of the app's, whose shades are as they should be
    notes: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    skipped: str = ""
    test: "Raw | None" = None  # the file's test part

    def place(self, row: int) -> str:
        """Samples count from 0, as in the window, and lines from 1."""
        if self.files:
            return self.files[row]
        return f"sample {row}" if self.lines is None else f"line {self.lines[row]}"

    def label_place(self, row: int) -> str:
        lines = self.label_lines  # a row of labels is one line
        return f"sample {row}" if lines is None else f"line {lines[min(row, len(lines) - 1)]}"
