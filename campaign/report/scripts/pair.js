// Two systems side by side: the choice of the pair, and how they stand overall.

const PARTS = { segments: showSegments, ngrams: showNgrams, breakdowns: showBreakdowns };

async function showPair(state) {
  const wanted = (state.set = Math.min(state.set, byId("set").length - 1));
  const set = await unpack(`set-${wanted}`);
  if (state.set !== wanted) return; // The reader has moved on meanwhile.
  const pair = choosePair(set, state);
  const names = set.systems.map(({ name }) => name);
  offer(byId("a"), names, pair.sides[0].system);
  offer(byId("b"), names, pair.sides[1].system);
  offer(byId("metric"), set.metrics.map(({ name }) => name), pair.metric.number);
  byId("swap").onclick = () => go({ a: byId("b").value, b: byId("a").value });
  pair.sides.forEach(({ name }, at) => (byId("order").options[at].text = `Best for ${name} first`));
  showStanding(pair);
  PARTS[state.part](pair, state);
}

/** The set, with the chosen metric and systems, and the first one's lead on each segment. */
function choosePair(set, state) {
  const number = Math.min(state.metric, set.metrics.length - 1);
  const metric = { ...set.metrics[number], number };
  const sides = ["a", "b"].map((tint) => {
    const system = Math.min(state[tint], set.systems.length - 1);
    return { ...set.systems[system], system, tint, scores: metric.segments[system] };
  });
  const leads = sides[0].scores.map((score, at) => metric.sign * (score - sides[1].scores[at]));
  return { ...set, set: state.set, metric, sides, leads };
}

function offer(select, names, chosen) {
  select.replaceChildren(...names.map((name, at) => new Option(name, at, false, at === chosen)));
}

const sideHeadings = (pair) => pair.sides.map(({ name, tint }) => make(`th.number.${tint}`, name));

function showStanding({ metric, sides, leads }) {
  const [first, second] = sides.map(({ system }) => metric.totals[system]);
  const [a, b] = sides.map(({ name, tint }) => make(`b.${tint}`, name));
  const direction = metric.sign > 0 ? "higher" : "lower";
  const significance = metric.significance[sides[0].system][sides[1].system];
  byId("standing").replaceChildren(
    ...[a, ` scores ${fixed(first)} and `, b, ` ${fixed(second)} on ${metric.name}`],
    ` (${direction} is better). The difference of ${signed(first - second)} is ${significance}.`,
  );
  const wins = tally(leads.map(favoured));
  const share = (tint, words) => {
    const node = make(`span.${tint}`, `${counted(wins.get(tint) ?? 0)} ${words}`);
    node.style.flex = wins.get(tint) ?? 0;
    return node;
  };
  byId("wins").replaceChildren(share("a", "better"), share("", "tied"), share("b", "better"));
  byId("segment-metric").textContent = metric.segmentName;
}
