import threading

import pytest

from ova_desktop.workspace.shelves import Shelf
from ova_desktop.workspace.workspace import Workspace

from ..gestures import settle


@pytest.fixture
def start(qtbot, tmp_path):
    """Starts workspaces that share one throwaway home. Each keeps its `failures` and `notices`."""
    threads, started = set(threading.enumerate()), []

    def start_one(*, wait=True):
        workspace = Workspace(tmp_path / "home")
        workspace.failures, workspace.notices = [], []
        workspace.state.failed.connect(workspace.failures.append)
        workspace.state.noticed.connect(workspace.notices.append)
        started.append(workspace)
        if wait:
            settle(workspace)
        return workspace

    yield start_one
    for workspace in started:
        workspace.jobs.close()
        workspace.deleteLater()
    assert set(threading.enumerate()) <= threads


@pytest.fixture
def app(start):
    return start()


@pytest.fixture
def small(app, some):
    """On 500 samples and their pixels, so that any job is quick."""
    app.state.set_samples({Shelf.DATA: some})
    app.training.choose_features("pixels")
    settle(app)
    return app


@pytest.fixture
def seven(digits):
    return digits.images[3500]
