"""Regular expressions that are quick to search for."""

import re


def starting_with(characters: str, pattern: str) -> re.Pattern[str]:
    """A search for `pattern`, which starts with one of a class of `characters`, as its group 1.

    `re` skips through text at once only if a pattern opens with a plain class. That is several
    times as fast as trying alternatives at each character.
    """
    return re.compile(f"[{characters}](?<=(?=({pattern})).)")
