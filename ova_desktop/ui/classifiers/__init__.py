"""The ten yes-or-no classifiers: a card for each, and a look inside one."""
