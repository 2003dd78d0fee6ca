from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication

from ova_desktop.ui.dialogs.sheet import SheetDialog

from ..gestures import LEFT, click, settle


def test_a_sheet_is_read_corrected_copied_and_taught_in_one_step(window, sheet_file):
    window.workspace.documents.open(sheet_file)
    settle(window)
    dialog, state = window.findChild(SheetDialog), window.workspace.state
    assert dialog.text.toPlainText() == "305\n47"
    for index, key in ((1, Qt.Key.Key_6), (4, Qt.Key.Key_Delete)):
        QTest.mouseClick(dialog.view, LEFT, pos=dialog.view.box(index).center().toPoint())
        QTest.keyClick(dialog.view, key)
    click(dialog, "Copy the text")
    assert QApplication.clipboard().text() == "365\n4"
    QApplication.clipboard().clear()
    click(dialog, "Add all 4 to My drawings")
    settle(window)
    assert state.mine.labels.tolist() == [3, 6, 5, 4]
    assert state.model.learned_from(state.mine)
    click(window, "Undo")
    settle(window)
    assert len(state.mine) == 0
