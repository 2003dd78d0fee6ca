"""The Draw panel: the canvas, the answer and its reasons, and teaching."""
