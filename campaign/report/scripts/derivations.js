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

function drawDerivation({ source, unknown, score, rules }) {
  const words = source.map((word, at) => make(unknown.includes(at) ? "span.unknown" : "span", word));
  const tree = make("div.rules");
  const open = [tree];
  for (const { span, source, target, depth } of rules) {
    const children = make("div.rules");
    const rule = make("div.rule", make("small", source || "∅"), target || "∅", children);
    rule.addEventListener("pointerover", (event) => {
      event.stopPropagation();
      words.forEach((word, at) => word.classList.toggle("covered", span[0] <= at && at < span[1]));
    });
    open[depth].append(rule);
    open[depth + 1] = children;
  }
  tree.addEventListener("pointerleave", () => words.forEach((w) => w.classList.remove("covered")));
  const unknownWords = unknown.map((at) => source[at]).join(" ");
  const facts = `Model score ${score.toFixed(2)}` + (unknownWords && ` · Unknown: ${unknownWords}`);
  const sentence = make("p", ...words.flatMap((word) => [word, " "]));
  return make("div.derivation.stack", sentence, tree, make("small", facts));
}
