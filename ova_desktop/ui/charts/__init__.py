"""matplotlib charts, drawn off the window's thread."""
