"""The Training panel: the settings, the results and the views of the model."""
