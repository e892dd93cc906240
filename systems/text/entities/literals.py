"""Text that is the same in every language: addresses, code, and Latin names in Chinese."""

import re
from collections.abc import Iterator

from systems.text.entities.values import Entity
from systems.text.normalizer import HAN
from systems.text.patterns import starting_with

_LATIN = "A-Za-zÀ-ÖØ-öø-ž"
_IDENTIFIER = r"[A-Za-z_][A-Za-z0-9_]*+"
_ARGUMENTS = r"\([ -'*-~]{0,80}\)"
_IN_ADDRESS = r"[!#-&*-;=?-Z^_a-z|~]"
_BRACKETED = rf"\({_IN_ADDRESS}{{0,200}}\)"
_LITERAL = re.compile(
    r"(?<![A-Za-z0-9_])(?![A-Za-z]*+[ ,])(?=[!-~])(?:"
    + "|".join(
        [
            rf"(?:[a-z]{{2,8}}://|www\.)(?:{_IN_ADDRESS}|{_BRACKETED})+(?<![.,:;?!*])",
            r"[A-Za-z0-9][A-Za-z0-9._+-]{0,63}@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)++",
            r"`[!-_a-~][ -_a-~]{0,200}(?<! )`(?!_)",
            r"(?<!-)--[a-z][a-z0-9-]*+",
            r"(?<![/:.])(?:~|\.{1,2})?(?:/[A-Za-z0-9_-]++(?:\.[A-Za-z0-9]++)*+){2,}/?",
            r"[A-Z]:(?:\\[A-Za-z0-9_-]++(?:\.[A-Za-z0-9]++)*+)++",
            # os.path, example.com/news, f(x) and snake_case; but not e.g. or file(s)
            rf"(?<!\.)(?=..[^.]|[a-z]{{2}}){_IDENTIFIER}(?:\.(?=\w\w){_IDENTIFIER})++"
            rf"(?:/[A-Za-z0-9_/=?&-]++|{_ARGUMENTS})?",
            rf"[a-z_][A-Za-z0-9_]*+(?!\(e?s\)){_ARGUMENTS}",
            # .pkg; but after Chinese, a dot before .iPhone or several words is a full stop
            rf"(?<![.)\]%{_LATIN}])(?!(?<=[{HAN}])\.[a-z]++(?:[A-Z]| [A-Za-z]))"
            rf"(?:\.(?:[a-z][A-Za-z0-9_]*+|NET\b))++(?:{_ARGUMENTS})?",
            r"[A-Za-z0-9]*+_[A-Za-z0-9_]*+",
            # Versions, telephone numbers, dates in digits, fractions and scores
            r"(?<![.,])[0-9]++(?:(?:\.[0-9]++){2,}|(?:[-:/][0-9]++){2,}|/[0-9]++|:[0-9](?![0-9]))"
            r"(?![.,][0-9])",
            r"[0-9]{19,}",
        ]
    )
    + ")"
)
_CLUE = starting_with(
    r"_`/\\@.(:0-9-",
    r"[_`/\\@]|--|\.[a-zN]|(?<=[A-Za-z0-9])[.(:][A-Za-z0-9_)'\"]|[0-9]-[0-9]|[0-9]{19}",
)
_LETTER = re.compile(f"[{_LATIN}]")
_NAME_WORD = rf"[{_LATIN}0-9]++(?:[-.'&][{_LATIN}0-9]++)*+(?:\+\+?|#(?<=[CF]#))?"
_NAME = re.compile(
    rf"(?<![{_LATIN}0-9])(?<![0-9][.,])(?=[0-9.]{{0,9}}[{_LATIN}]){_NAME_WORD}"
    rf"(?:(?: | & |(?<=\b[A-Z])\. )(?=[{_LATIN}]){_NAME_WORD})*+"
)
_INTEGER = re.compile(r"(?<![A-Za-z0-9])(?<![0-9][.,])[0-9]++(?![A-Za-z]|[.,][0-9])")


def find_literals(line: str) -> Iterator[Entity]:
    """Addresses, paths and code."""
    if _CLUE.search(line):
        for match in _LITERAL.finditer(line):
            yield Entity(*match.span(), "$LITERAL", match[0])


def find_names(line: str) -> Iterator[Entity]:
    """Runs of Latin words in Chinese. One or two letters may be part of a word, as in 卡拉OK."""
    for match in _NAME.finditer(line) if _LETTER.search(line) else ():
        name = match[0]
        yield Entity(*match.span(), "$NAME", name, len(name) > 2 or not name.isalpha())


def find_integers(line: str) -> Iterator[Entity]:
    """Whole numbers, which are all that can be read without knowing the language."""
    for match in _INTEGER.finditer(line):
        yield Entity(*match.span(), "$NUMBER", match[0])
