"""Pinyin for the Chinese names that training never saw."""

from collections.abc import Container, Iterator

import rjieba

from systems.text.splitter import CHINESE_WORD

_SURNAMES = frozenset(
    [
        *"王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚",
        *"沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤",
        *"康易乔赖文施洪辛柯庄傅倪温聂鲁葛伍殷翟邢俞樊齐岳颜梅耿焦庞涂盛童祝霍裴宁欧苗纪舒柳阮詹靳甘尚管游符",
        *"蒙谷牛季翁卓饶凌屈鲍瞿柴蒲滕吉喻褚娄窦戚岑景党宫费卜冷晏席卫米柏宗桂佟臧闵苟邬卞姬仇栾隋刁沙巫寇桑郎",
        *"甄丛仲虞敖巩佘池查麦邝解单朴萧阎习栗骆芦祁缪章",
        *("欧阳", "司马", "诸葛", "上官", "司徒", "东方", "皇甫", "慕容", "令狐", "夏侯"),
    ]
)
_SURNAME_READINGS = {
    "曾": "zeng",
    "单": "shan",
    "解": "xie",
    "朴": "piao",
    "仇": "qiu",
    "查": "zha",
    "翟": "zhai",
    "覃": "qin",
    "缪": "miao",
    "卜": "bu",
    "柏": "bai",
}
_DIVISIONS = "省市县区镇乡村"
_NAME_TAGS = ("nr", "ns", "nz")
"""How jieba's tags for people, places and other proper nouns begin."""


def romanised_names(line: str, known: Container[str]) -> Iterator[tuple[int, int, str]]:
    """The start, end and pinyin of each span that looks like a name and is not a known word."""
    end, before = 0, ("", "")
    for word, tag in rjieba.tag(line):
        start, end = end, end + len(word)
        if len(word) > 1 and word not in known and CHINESE_WORD.fullmatch(word):
            surname = word[:2] if word[:2] in _SURNAMES else word[0]
            is_person = tag[:2] == "nr" and surname in _SURNAMES
            is_given_name = before[1] == "nr" or (tag == "nr" and not is_person)
            if before[0] in _SURNAMES and is_given_name and len(word) == 2:
                yield start - len(before[0]), end, _person(before[0], word)
            elif tag == "ns" and word[-1] in _DIVISIONS and len(word) in (3, 4):
                yield start, end - 1, _pinyin(word[:-1])
            elif is_person and len(word) - len(surname) in (1, 2):
                yield start, end, _person(surname, word[len(surname) :])
            elif tag.startswith(_NAME_TAGS) and len(word) <= 3:
                yield start, end, _pinyin(word)
        before = word, tag


def _person(surname: str, given: str) -> str:
    family = _SURNAME_READINGS.get(surname, "").title() or _pinyin(surname)
    return f"{family} {_pinyin(given)}"


def _pinyin(word: str) -> str:
    """One capitalised word, with an apostrophe where a syllable starts with a vowel: Xi'an."""
    from pypinyin import lazy_pinyin

    first, *rest = lazy_pinyin(word)
    return (first + "".join("'" * (each[0] in "aeo") + each for each in rest)).capitalize()
