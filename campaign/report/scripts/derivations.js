// The phrases or the tree of rules behind a translation.

/** A disclosure that draws the derivation when it is first opened. */
function derivationOf(pair, side, number) {
  const summary = make("summary", `How ${side.name} built this`);
  const details = make(`details.${side.tint}`, summary);
  const draw = async () => {
    const derivations = await unpack(`derivations-${pair.set}`);
    details.append(drawDerivation(JSON.parse(derivations[number][side.system])));
  };
  details.addEventListener("toggle", draw, { once: true });
  return details;
}

const GAP = /^\[[12]\]$/;

/** The rules that have no parent, each with its `children`. */
function nest(rules) {
  const open = [[]];
  for (const rule of rules) {
    const children = [];
    open[rule.depth].push({ ...rule, children });
    open[rule.depth + 1] = children;
  }
  return open[0];
}

/** A rule's source side above its target side, in whose gaps its children stand. */
function drawRule({ span, source, target, children }, cover) {
  const waiting = children.map((child) => drawRule(child, cover));
  const symbols = (target || "∅")
    .split(" ")
    .map((word) => (GAP.test(word) && waiting.shift()) || make("span", word));
  const rule = make("div.rule", make("small", source || "∅"), make("div.rules", ...symbols));
  rule.onpointerover = (event) => {
    event.stopPropagation();
    cover(...span);
  };
  return rule;
}

function drawDerivation({ source, unknown, score, rules }) {
  const words = source.map((word, at) => make(unknown.includes(at) ? "span.unknown" : "span", word));
  const cover = (start, end) =>
    words.forEach((word, at) => word.classList.toggle("covered", start <= at && at < end));
  const tree = make("div.rules", ...nest(rules).map((rule) => drawRule(rule, cover)));
  tree.onpointerleave = () => cover(0, 0);
  const unknownWords = unknown.map((at) => source[at]).join(" ");
  const facts = `Model score ${score.toFixed(2)}` + (unknownWords && ` · Unknown: ${unknownWords}`);
  const sentence = make("p", ...words.flatMap((word) => [word, " "]));
  return make("div.derivation.stack", sentence, tree, make("small", facts));
}
