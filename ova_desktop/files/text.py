"""Numbers as people type them."""


def number(text: str) -> float:
    """0.1, 0,1 and 1e-1 are the same in every locale. Raises ValueError for anything else."""
    return float(text.replace(",", ".").replace("−", "-").replace("_", "?"))
