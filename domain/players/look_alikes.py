"""When one name could be taken for another."""

from adapters.look_alikes import as_it_looks

_STROKES = "iIlL1"
# All five strokes share a key, since I is both the capital of i and the image of l.
_TOLD_APART = [set(pair) for pair in ("il", "iL", "i1", "IL", "L1")]
_SAME_SHAPES = str.maketrans("i10", "llo")


def look_alike_key(name: str) -> str:
    """Equal for all look-alikes. It is stored, so changing it takes a migration."""
    return as_it_looks(name).strip(" ._'-").casefold().translate(_SAME_SHAPES).replace("rn", "m")


def look_alike(one: str, other: str) -> bool:
    """True for Bill and BiII, and not for Kai and Kal."""
    strokes = ([each for each in as_it_looks(name) if each in _STROKES] for name in (one, other))
    return look_alike_key(one) == look_alike_key(other) and not any(
        set(pair) in _TOLD_APART for pair in zip(*strokes, strict=False)
    )
