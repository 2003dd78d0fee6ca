"""Run the benchmarks: python -m tests.benchmarks [training] [sweep] [data] [window] [soak]"""

import importlib
import os
import sys
import warnings

PARTS = ("training", "sweep", "data", "window", "soak")

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
warnings.filterwarnings("ignore", module="sklearn|scipy")
for name in sys.argv[1:] or PARTS:
    if name not in PARTS:
        sys.exit(__doc__)
    print(f"\n{name}")
    importlib.import_module(f"{__package__}.{name}").run()
