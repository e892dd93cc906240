"""The official scorers' tokenizers, for text whose markup is already decoded.

The scorers read escaped text and decode it by repeated replacement, so they also undo some of what
an output has escaped by mistake. Each function here undoes just what its scorer would.
"""

import re
from collections.abc import Callable
from functools import cache

from metrics.errors import MetricError

_PUNCTUATION = r'!"#$%&()*+/:;<=>?@\[\\\]^_{|}~'
_CJK = (
    "\u0f00-\u0fff\u1100-\u11ff\u2e80-\u2fe0\u2ff0-\u2ffb\u3000-\u31ff"
    "\u3d00-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uffef"
)
_PLAIN = rf"[^ \t\n.,\-{_PUNCTUATION}{_CJK}]"
_CWMT_TOKEN = re.compile(rf"(?:{_PLAIN}++|(?<=[0-9])[.,](?=[0-9])|(?<![0-9])-)++|[^ \t\n]")
_CHARACTER_TOKEN = re.compile(r"[^\s\x80-\U0010ffff]+|\S", re.ASCII)
_13A_RULES: list[tuple[re.Pattern[str], Callable[[re.Match[str]], str]]] = [
    (re.compile(f"[{_PUNCTUATION}`]"), lambda found: f" {found[0]} "),
    (re.compile(r"([^0-9])([.,])"), lambda found: f"{found[1]} {found[2]} "),
    (re.compile(r"([.,])([^0-9])"), lambda found: f" {found[1]} {found[2]}"),
    (re.compile(r"-(?<=[0-9]-)"), lambda found: " - "),
]
_REPEATED_AMPERSAND = re.compile("&(?:amp;)+")
_ENTITIES = {"&quot;": '"', "&amp;": "&", "&lt;": "<", "&gt;": ">", "&apos;": "'"}
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20, 0x2022: 0xB7}
_IWSLT_PUNCTUATION = str.maketrans(dict.fromkeys(".?!", "") | dict.fromkeys(',:;-"|', " "))
_CHINESE_PUNCTUATION = str.maketrans(dict.fromkeys("。、“”‘’《》「」『』—…·", " "))


def cwmt(text: str) -> list[str]:
    """mteval_sbp's tokens: punctuation and CJK characters are split off, numbers stay whole."""
    text = text.replace("-\n", "")
    if "&" in text:
        text = _decode(_REPEATED_AMPERSAND.sub("&", text), "&lt;", "&gt;", "&apos;")
    return _CWMT_TOKEN.findall(text)


def mteval(text: str) -> list[str]:
    """mteval-v13a's tokens of an SGML file."""
    if text.isalnum():
        return [text]
    return _split_13a(_decode(text.replace("-\n", ""), "&lt;", "&gt;"))


def plain_13a(text: str) -> list[str]:
    """The same rules applied to plain text, as sacrebleu applies them."""
    if text.isalnum():
        return [text]
    text = text.replace("<skipped>", "").replace("-\n", "")
    return _split_13a(_decode(text, "&quot;", "&amp;", "&lt;", "&gt;"))


@cache
def from_sacrebleu(language: str) -> tuple[str, Callable[[str], list[str]]]:
    """The name of sacrebleu's tokenizer for a language, and the tokenizer."""
    from sacrebleu.metrics.bleu import BLEU

    try:
        tokenizer = BLEU(trg_lang=language).tokenizer
    except RuntimeError as error:
        cure = f"pip install 'sacrebleu[{language}]'"
        raise MetricError(f"sacrebleu lacks its tokenizer for {language}; run {cure}") from error
    return tokenizer.signature(), lambda text: tokenizer(text.rstrip()).split()


def non_ascii(text: str) -> list[str]:
    """Every character outside ASCII is a token. ASCII is split at white space only."""
    return _CHARACTER_TOKEN.findall(text)


def characters(text: str) -> list[str]:
    return list("".join(text.split()))


def space_characters(text: str) -> str:
    """Prepare Chinese for a scorer that splits at spaces."""
    return " ".join(non_ascii(text))


def fold_widths(text: str) -> str:
    """Turn full-width forms into ASCII, and the bullet into the middle dot."""
    return text.translate(_NARROW)


def lower_ascii(text: str) -> str:
    """Lower A to Z only."""
    return text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")


def drop_punctuation(text: str) -> str:
    """IWSLT 2005's rule for English, which keeps apostrophes and brackets."""
    return text.translate(_IWSLT_PUNCTUATION)


def drop_chinese_punctuation(text: str) -> str:
    """The marks that are left to drop once widths are folded."""
    return text.translate(_CHINESE_PUNCTUATION)


def _decode(text: str, *entities: str) -> str:
    for entity in entities:
        text = text.replace(entity, _ENTITIES[entity])
    return text


def _split_13a(text: str) -> list[str]:
    text = f" {text} "
    for pattern, spaced in _13A_RULES:
        text = pattern.sub(spaced, text)
    return text.split()
