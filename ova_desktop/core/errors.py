"""The ways in which a job ends early."""


class InputError(ValueError):
    """Data, a setting or a file cannot be used. The message is a sentence meant for the user."""


class Diverged(InputError):
    """Gradient descent's rate is too large for this λ and these samples."""


class Cancelled(Exception):
    """The caller asked for the job to stop."""
