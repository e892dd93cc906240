// The n-grams that each of two systems gets right more often than the other.

const LISTED = 20;

/** An n-gram as people write it: Chinese characters take no spaces. */
const written = (pair, ngram) =>
  pair.unit === "character" ? ngram.replace(/(?<![!-~]) | (?![!-~])/g, "") : ngram;

function rightNgrams(segment, system, order) {
  const references = segment.references.map((reference) => ngrams(tokensOf(reference), order));
  return matched(ngrams(tokensOf(segment.outputs[system]), order), references);
}

function showNgrams(pair, { length }) {
  const right = pair.sides.map(({ system }) => {
    const counts = new Map();
    for (const segment of pair.segments) tally(rightNgrams(segment, system, Number(length)), counts);
    return counts;
  });
  byId("leads").replaceChildren(...pair.sides.map((_, at) => drawLeads(pair, right, at)));
}

function drawLeads(pair, right, at) {
  const side = pair.sides[at];
  const rows = [...right[at]]
    .map(([ngram, count]) => ({ ngram, lead: count - (right[1 - at].get(ngram) ?? 0) }))
    .filter(({ lead }) => lead > 0)
    .sort((one, other) => other.lead - one.lead)
    .slice(0, LISTED)
    .map(({ ngram, lead }) => {
      const button = make("button", written(pair, ngram));
      button.onclick = () => go({ part: "segments", query: "", ngram });
      const counts = right.map((counts) => make("td.number", counted(counts.get(ngram) ?? 0)));
      return [make("td", button), ...counts, make(`td.number.${side.tint}`, `+${lead}`)];
    });
  return tableCard(
    make(`h3.${side.tint}`, `Right more often in ${side.name}`),
    [make("th", "N-gram"), ...sideHeadings(pair), make("th.number", "Lead")],
    rows,
    rows.length ? "Choose one to see the segments where the systems differ on it." : "None.",
  );
}
