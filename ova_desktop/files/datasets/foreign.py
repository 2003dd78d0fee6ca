"""Files that people take for data sets or weights, and what to do with each."""

import re

from ...core.errors import InputError

_AS_CSV = "so save it again as CSV or .npz"
_KINDS = {
    rb"version https://git-lfs": "a Git LFS pointer, not the file itself. Run “git lfs pull” in "
    "the repository, or download the file from its web page",
    rb"\x80[\x02-\x05]|\(l?[pd]p?\d\r?\n|\(?c(numpy|copy_reg)": "a Python pickle. Opening one "
    "can run any code, so load it yourself if you trust it, and save its arrays with numpy.savez",
    rb"(?is)\s*<(!doctype|html)": "a web page, not the file itself. On GitHub, use "
    "“Download raw file”",
    rb"\s*[-+]?\d+(\.0*)?( +\d+:[-+.\de]+){2}": f"libsvm text (index:value pairs), {_AS_CSV}",
    rb"(?i)(%.*\n|\r?\n)*@relation": f"a Weka ARFF file, {_AS_CSV}",
    rb"PAR1": f"a Parquet table, {_AS_CSV}",
    rb"\xd0\xcf\x11\xe0": "an Excel workbook, so save it again as CSV",
    rb'\s*\{\s*"': f"JSON or a notebook, {_AS_CSV}",
    rb"%PDF-": "a PDF, so save its page as a PNG or a JPEG",
    rb"(?s)BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!|.{257}ustar": "an archive, so unpack it first",
    rb"Octave-1-": "in Octave's binary format, so save it again with save -v7",
    rb"\xff\xfe|\xfe\xff": "UTF-16 text, so save it again as CSV in UTF-8",
}


def refuse_foreign(start: bytes) -> None:
    """`start` is a file's first kilobyte."""
    for pattern, kind in _KINDS.items():
        if re.match(pattern, start):
            raise InputError(f"it is {kind}")
