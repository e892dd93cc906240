// The segments of a pair of systems: searched, sorted, and drawn a page at a time.

const PAGE = 25;

const ORDERS = {
  first: (lead) => -lead,
  second: (lead) => lead,
  apart: (lead) => -Math.abs(lead),
  text: () => 0,
};

function showSegments(pair, { query, order, ngram }) {
  const folded = fold(query.trim());
  const key = (number) => ORDERS[order](pair.leads[number]);
  const numbers = [...pair.segments.keys()]
    .filter((number) => mentions(pair, pair.segments[number], folded))
    .filter((number) => !ngram || dividedOn(pair, pair.segments[number], ngram))
    .sort((one, other) => key(one) - key(other));
  byId("count").textContent = `${counted(numbers.length)} of ${counted(pair.segments.length)} segments`;
  byId("ngram").hidden = !ngram;
  byId("ngram").textContent = `They differ on “${written(pair, ngram)}” ×`;
  byId("list").replaceChildren();
  byId("more").onclick = () => {
    const page = numbers.splice(0, PAGE);
    byId("list").append(...page.map((n) => drawSegment(pair, n, folded || fold(written(pair, ngram)))));
    byId("more").hidden = !numbers.length;
  };
  byId("more").onclick();
}

function mentions(pair, segment, query) {
  if (!query) return true;
  const sentences = [...segment.references, ...pair.sides.map((s) => segment.outputs[s.system])];
  const texts = [segment.name, segment.source, ...sentences.map((sentence) => sentence.text)];
  return texts.some((text) => fold(text).includes(query));
}

/** Whether one of the systems gets `ngram` right more often than the other in this segment. */
function dividedOn(pair, segment, ngram) {
  if (!segment.references.some((reference) => reference.tokens.includes(ngram))) return false;
  const [first, second] = pair.sides.map(({ system }) =>
    tally(rightNgrams(segment, system, ngram.split(" ").length)).get(ngram),
  );
  return first !== second;
}

function drawSegment(pair, number, query) {
  const { name, source, references, outputs } = pair.segments[number];
  const given = make("dl");
  if (source) given.append(make("dt", "Source"), marked(source, pair.sourceLanguage, query));
  references.forEach(({ text }, at) => {
    const label = references.length > 1 ? `Reference ${at + 1}` : "Reference";
    given.append(make("dt", label), marked(text, pair.language, query));
  });
  const sentences = pair.sides.map(({ system }) => outputs[system]);
  const texts = markedOutputs(sentences, references, pair.language, query);
  const made = make("dl", ...pair.sides.flatMap((s, at) => [make(`dt.${s.tint}`, s.name), texts[at]]));
  const [first, second] = pair.sides.map((side) => side.scores[number]);
  const header = make(
    "header.row",
    make("small", name),
    make("span.tag.a", fixed(first)),
    make("span.tag.b", fixed(second)),
    make(`b.number.${favoured(pair.leads[number])}`, signed(first - second)),
  );
  const explained = pair.sides.filter((side) => side.derived);
  const derivations = explained.map((side) => derivationOf(pair, side, number));
  return make("article.card.segment", header, given, made, make("footer.row", ...derivations));
}
