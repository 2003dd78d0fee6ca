"""The Samples panel: filter, sort and browse every sample."""
