"""The application without its widgets. Start at `workspace.py`, then `state.py` and `jobs.py`."""
