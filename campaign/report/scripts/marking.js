// Showing text as it was written, with marks that were worked out on its tokens.

/** Text without case or full-width forms, and of the same length, so that positions carry over. */
function fold(text) {
  return text.replace(/[\p{Lu}\uff01-\uff5e]/gu, (character) => {
    const folded = character.normalize("NFKC").toLowerCase();
    return folded.length === character.length ? folded : character;
  });
}

// A tokenizer may drop or decode a few characters. A token that lies further on than this is
// not the one at hand, but a later one like it.
const LONGEST_GAP = 12;

/** The class of each character of `text`, given the class of each of its tokens. */
function spread(text, tokens, classes) {
  const folded = fold(text);
  const spreadOut = new Array(text.length).fill("");
  let end = 0;
  tokens.forEach((token, at) => {
    const start = folded.indexOf(fold(token), end);
    const gap = text.slice(end, start).replace(/[\s\p{P}]/gu, "");
    if (start < 0 || gap.length > LONGEST_GAP) return;
    const from = classes[at] === classes[at - 1] ? end : start;
    end = start + token.length;
    spreadOut.fill(classes[at], from, end);
  });
  return spreadOut;
}

/** `text` in a <dd>, as runs of one class each, with what the search found picked out. */
function marked(text, language, query, classes = new Array(text.length).fill("")) {
  const folded = fold(text);
  for (let at = folded.indexOf(query); query && at >= 0; at = folded.indexOf(query, at + 1)) {
    for (let n = at; n < at + query.length; n++) classes[n] += ".found";
  }
  const node = Object.assign(make("dd"), { lang: language, dir: "auto" });
  for (let start = 0, end = 1; start < text.length; end++) {
    if (classes[end] === classes[start]) continue;
    const run = text.slice(start, end);
    node.append(classes[start] ? make(`span${classes[start]}`, run) : run);
    start = end;
  }
  return node;
}

/** Both outputs of a segment, marked where they match no reference and where they differ. */
function markedOutputs(outputs, references, language, query) {
  const tokens = outputs.map(tokensOf);
  const shared = common(...tokens);
  return outputs.map(({ text }, side) => {
    const classes = matches(tokens[side], references.map(tokensOf)).map(
      (match, at) => (shared[side][at] ? "" : ".differs") + (match ? "" : ".unmatched"),
    );
    return marked(text, language, query, spread(text, tokens[side], classes));
  });
}
