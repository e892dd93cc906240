"""Language names, as campaign files spell them, to ISO 639-1 codes."""

_SPELLINGS = {
    "ar": "arabic ara arb",
    "bn": "bengali ben",
    "bo": "tibetan bod tib",
    "cs": "czech ces cze cz",
    "de": "german deu ger",
    "en": "english eng",
    "es": "spanish spa",
    "et": "estonian est",
    "fa": "farsi persian fas per",
    "fi": "finnish fin",
    "fr": "french fra fre",
    "he": "hebrew heb",
    "hi": "hindi hin",
    "hu": "hungarian hun",
    "it": "italian ita",
    "ja": "japanese jpn jp",
    "kk": "kazakh kaz",
    "ko": "korean kor",
    "ky": "kirghiz kyrgyz kir",
    "mn": "mongolian mon",
    "nl": "dutch nld dut",
    "pl": "polish pol",
    "pt": "portuguese por",
    "ro": "romanian ron rum",
    "ru": "russian rus",
    "sl": "slovenian slv",
    "th": "thai tha",
    "tr": "turkish tur",
    "ug": "uyghur uighur uig uy",
    "uk": "ukrainian ukr",
    "ur": "urdu urd",
    "vi": "vietnamese vie",
    "zh": "chinese mandarin zho chi chn chs cht cmn cn ch",
}
_CODES = {spelling: code for code, names in _SPELLINGS.items() for spelling in names.split()}

# CWMT's own codes. Elsewhere the last three mean Tigrinya, Georgian and Kikuyu.
CWMT_CODES = {"ja": "jp", "ug": "uy", "bo": "ti", "kk": "ka", "ky": "ki"}
_FROM_CWMT = {cwmt: code for code, cwmt in CWMT_CODES.items()}


def language_code(name: str, cwmt: bool = False) -> str | None:
    """`zh` for `Chinese`, `zho` or `zh-CN`; None for `any` or nothing.

    An unknown name comes back in lower case. With `cwmt`, CWMT's own codes are understood.
    """
    language = name.strip().lower().replace("_", "-").partition("-")[0]
    if language in ("", "any", "unknown", "und"):
        return None
    if cwmt and language in _FROM_CWMT:
        return _FROM_CWMT[language]
    return _CODES.get(language, language)
