"""The dialogs: opening, previewing, saving, help and messages."""
