// Two systems on parts of the set, and on words of each frequency.

// The least count in each band of frequency.
const BANDS = [1, 2, 3, 5, 10, 100, 1000];

function showBreakdowns(pair) {
  const { metric } = pair;
  const lead = ({ scores: [first, second] }) => metric.sign * (first - second);
  const [byLength, ...others] = pair.breakdowns.map(({ title, note, parts, scores }) => {
    const rows = parts.map((part, at) => ({
      ...part,
      scores: pair.sides.map(({ system }) => scores[metric.number][system][at]),
    }));
    if (title !== "length") rows.sort((one, other) => lead(other) - lead(one));
    return drawBreakdown(pair, `${metric.name} by ${title}`, "Segments", rows, metric.sign, note);
  });
  const unit = pair.unit;
  const accuracy = drawBreakdown(
    pair,
    `Accuracy by ${unit} frequency`,
    "Tokens",
    accuracyByFrequency(pair),
    1,
    `F-measure, by how often a ${unit} occurs in the references. Precision counts a match in ` +
      "any reference. Recall is of the reference that the output covers best.",
  );
  byId("breakdowns").replaceChildren(byLength, accuracy, ...others);
}

function drawBreakdown(pair, title, counts, rows, sign, note) {
  const highest = rows.reduce((most, { scores }) => Math.max(most, ...scores), Number.MIN_VALUE);
  const cells = rows.map(({ name, size, scores: [first, second] }) => {
    const bars = [first, second].map((score, at) => {
      const bar = make(`i.${pair.sides[at].tint}`);
      bar.style.setProperty("--length", score / highest);
      return bar;
    });
    return [
      Object.assign(make("th", name), { title: name }),
      make("td.number", counted(size)),
      make("td.paired", ...bars),
      make("td.number", fixed(first)),
      make("td.number", fixed(second)),
      make(`td.number.${favoured(sign * (first - second))}`, signed(first - second)),
    ];
  });
  const headings = [make("th"), make("th.number", counts), make("th"), ...sideHeadings(pair)];
  return tableCard(make("h3", title), [...headings, make("th.number", "Difference")], cells, note);
}

/** One row for each band of frequency that the references have words in. */
function accuracyByFrequency(pair) {
  const frequency = new Map();
  for (const { references } of pair.segments) tally(references.flatMap(tokensOf), frequency);
  const bandOf = (word) => BANDS.findLastIndex((least) => frequency.get(word) >= least);
  const sizes = BANDS.map(() => 0);
  for (const [word, count] of frequency) sizes[bandOf(word)] += count;
  const scores = pair.sides.map(({ system }) => fMeasures(pair.segments, system, bandOf));
  return BANDS.map((least, band) => {
    const most = BANDS[band + 1] - 1;
    const name = !most ? `${least}+` : most > least ? `${least}–${most}` : `${least}`;
    return { name, size: sizes[band], scores: scores.map((measures) => measures[band]) };
  }).filter(({ size }) => size);
}

function fMeasures(segments, system, bandOf) {
  const [output, right, wanted, recalled] = [new Map(), new Map(), new Map(), new Map()];
  for (const segment of segments) {
    const words = tokensOf(segment.outputs[system]);
    const references = segment.references.map(tokensOf);
    const covered = references.map((reference) => matched(reference, [words]));
    const recalls = covered.map((found, at) => found.length / (references[at].length || 1));
    const best = recalls.indexOf(Math.max(...recalls));
    tally(words.map(bandOf), output);
    tally(matched(words, references).map(bandOf), right);
    tally((references[best] ?? []).map(bandOf), wanted);
    tally((covered[best] ?? []).map(bandOf), recalled);
  }
  return BANDS.map((_, band) => {
    const precision = right.get(band) / output.get(band);
    const recall = recalled.get(band) / wanted.get(band);
    return (2 * precision * recall) / (precision + recall) || 0;
  });
}
