"""Text made safe to stand in a campaign file."""

import re

from sgm.errors import InputError

# Characters that XML 1.0 cannot hold, even as references.
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_MARKUP = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_QUOTES = {'"': "&quot;", "'": "&apos;"}


def escape(text: str, quotes: str = "") -> str:
    """Escape `&`, `<`, `>` and the given kinds of quotation mark."""
    for character in (*_MARKUP, *quotes):
        text = text.replace(character, _MARKUP.get(character) or _QUOTES[character])
    return text


def xml_characters(text: str, what: str) -> str:
    """The text with a space for each form feed or like separator, which XML cannot hold.

    Any other such character is an error that calls the text `what`.
    """

    def space(found: re.Match[str]) -> str:
        if found[0].isspace():
            return " "
        raise InputError(f"{what} has U+{ord(found[0]):04X}, which XML cannot hold; remove it")

    return NOT_XML.sub(space, text)


def start_tag(name: str, /, **attributes: str) -> str:
    """A start tag with the attributes in the order given. Empty ones are left out."""
    written = [name]
    for key, value in attributes.items():
        if value:
            safe = escape(re.sub("[\t\r\n]", " ", xml_characters(value, key)), '"')
            written.append(f'{key}="{safe}"')
    return f"<{' '.join(written)}>"
