"""What scoring needs to know of a target language."""

import re
from collections.abc import Iterable

from metrics.errors import MetricError

_ALIASES = {
    "zh": {"chinese", "mandarin", "zho", "chi", "cmn", "yue", "cn", "ch", "chn", "chs", "cht"},
    "en": {"english", "eng"},
    "ja": {"japanese", "jpn", "jp"},
    "ko": {"korean", "kor"},
}
_TAG = re.compile(r"([a-z]+)((?:[-_][a-z0-9]+)*)")
_HAN = re.compile("[\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff]")
_OTHER_WORD = re.compile("[^\\W\\d\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff]+")
_SAMPLE = 500

UNSPACED = ("zh", "ja")
"""Languages that are scored by character."""


def language_code(name: str) -> str:
    """`zh` for `zh-CN`, `Chinese` or `zho`, and so on."""
    tag = _TAG.fullmatch(name.strip().lower())
    if not tag or {"zh", "en"} & set(re.split("[-_]", tag[2])):
        raise MetricError(f"{name!r} is not a language; give the target language, such as en or zh")
    return next((code for code, names in _ALIASES.items() if tag[1] in names), tag[1])


def mostly_chinese(texts: Iterable[str]) -> bool:
    """Whether Chinese characters outnumber other words, in a sample from all over `texts`."""
    listed = list(texts)
    sample = " ".join(listed[:: len(listed) // _SAMPLE + 1])
    characters = len(_HAN.findall(sample))
    return characters > 0 and characters > len(_OTHER_WORD.findall(sample))
