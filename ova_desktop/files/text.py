"""Numbers as people type them, and as messages give them."""


def number(text: str) -> float:
    """0.1, 0,1 and 1e-1 are the same in every locale. Raises ValueError for anything else."""
    return float(text.replace(",", ".").replace("−", "-").replace("_", "?"))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: list[str], most: int = 5) -> str:
    """The first few of some names, which may be long or many."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(name[:60] for name in names[:most]) + more
