"""A model-written Chinese-English corpus, drawn from a small seeded grammar.

It has what a system must learn: reordering of time and place, words that translate to nothing,
phrases of several words, numbers, names in capitals, and two kinds of final punctuation.
"""

import random
from itertools import islice


def _pairs(text):
    return [tuple(pair.strip().split(" ", 1)) for pair in text.split(",")]


PEOPLE = _pairs(
    "老师 the teacher, 医生 the doctor, 学生 the student, 司机 the driver, 记者 the reporter,"
    "农民 the farmer, 经理 the manager, 律师 the lawyer, 玛丽 Mary, 汤姆 Tom, 我们 we, 他们 they"
)
VERBS = _pairs(
    "购买 bought, 出售 sold, 找到 found, 丢失 lost, 修理 repaired, 看见 saw, 清洗 washed,"
    "带来 brought, 检查 checked, 扔掉 threw away"
)
THINGS = _pairs(
    "汽车 car, 电脑 computer, 桌子 table, 椅子 chair, 相机 camera, 自行车 bicycle, 杯子 cup,"
    "帽子 hat, 手机 mobile phone, 雨伞 umbrella, 钥匙 key, 地图 map"
)
QUALITIES = _pairs("红色 red, 蓝色 blue, 漂亮 pretty, 昂贵 expensive, 便宜 cheap, 奇怪 strange")
PLACES = _pairs(
    "北京 in Beijing, 上海 in Shanghai, 伦敦 in London, 学校 at school, 机场 at the airport,"
    "市场 at the market, 医院 at the hospital"
)
TIMES = _pairs("昨天 yesterday, 今天 today, 去年 last year, 上周 last week, 早上 in the morning")


def _thing(rng):
    chinese, english = rng.choice(THINGS)
    if rng.random() < 0.4:
        quality = rng.choice(QUALITIES)
        chinese, english = f"{quality[0]} 的 {chinese}", f"{quality[1]} {english}"
    if rng.random() < 0.25:
        count = rng.randrange(2, 60)
        return f"{count} 个 {chinese}", f"{count} {english}s"
    return chinese, f"the {english}"


def _clause(rng):
    who, verb, thing = rng.choice(PEOPLE), rng.choice(VERBS), _thing(rng)
    when = rng.choice(TIMES) if rng.random() < 0.5 else ("", "")
    where = rng.choice(PLACES) if rng.random() < 0.5 else ("", "")
    chinese = f"{who[0]} {when[0]} {where[0] and '在'} {where[0]} {verb[0]} 了 {thing[0]}"
    return chinese, " ".join(f"{who[1]} {verb[1]} {thing[1]} {where[1]} {when[1]}".split())


def sentences(seed=1):
    """Endless distinct pairs of Chinese words and ordinary English text."""
    rng, seen = random.Random(seed), set()
    while True:
        chinese, english = _clause(rng)
        if rng.random() < 0.2:
            more = _clause(rng)
            chinese, english = f"{chinese} ， 但是 {more[0]}", f"{english}, but {more[1]}"
        end = ("！", "!") if rng.random() < 0.15 else ("。", ".")
        if english not in seen:
            seen.add(english)
            yield [*chinese.split(), end[0]], f"{english[0].upper()}{english[1:]}{end[1]}"


def write_lines(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes("".join(f"{line}\n" for line in lines).encode())


def write_data_folder(folder, pairs=600, segments=40):
    """Corpora, monolingual and segmented text, and dev and test sets in both directions."""
    stream = sentences()

    def take(count):
        words, english = zip(*islice(stream, count), strict=True)
        return {"zh": ["".join(each) for each in words], "en": english}

    for name in ("dev", "test"):
        sides = take(segments)
        for task, source, target in (("ce-news", "zh", "en"), ("ec-news", "en", "zh")):
            write_lines(folder / task / f"{name}-src.txt", sides[source])
            write_lines(folder / task / f"{name}-ref.txt", sides[target])
    for part in ("parallel/news", "monolingual"):
        for language, lines in take(pairs).items():
            write_lines(folder / part / f"toy.{language}", lines)
    segmented = (" ".join(words) for words, _ in islice(stream, pairs))
    write_lines(folder / "segmented" / "toy.txt", segmented)
    return folder
