"""Tidying a text can take quadratic time, so a huge one is cut first.

What is left is still too long for any field, and each refuses it in its own words.
"""

from dataclasses import is_dataclass
from typing import Any

LONGEST_READ = 1000


def cut_texts(value: Any) -> Any:
    """An input object is changed in place."""
    if isinstance(value, str):
        return value[:LONGEST_READ]
    if isinstance(value, list):
        return [cut_texts(each) for each in value]
    if is_dataclass(value):
        for name, each in vars(value).items():
            if name not in {"idempotency_key", "id_token"}:  # long by right, and never tidied
                setattr(value, name, cut_texts(each))
    return value
