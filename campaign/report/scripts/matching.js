// Matching tokens. A sentence is {text, tokens}, with its tokens as scored and joined by spaces.

const tokensOf = (sentence) => (sentence.tokens ? sentence.tokens.split(" ") : []);

function ngrams(tokens, order) {
  if (order === 1) return tokens;
  return tokens.slice(order - 1).map((_, start) => tokens.slice(start, start + order).join(" "));
}

function tally(items, counts = new Map()) {
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** For each item, whether it matches. As in BLEU, it can as often as any one reference has it. */
function matches(items, references) {
  const allowed = references.map((reference) => tally(reference));
  const seen = new Map();
  return items.map((item) => {
    const occurrence = (seen.get(item) ?? 0) + 1;
    seen.set(item, occurrence);
    return allowed.some((counts) => counts.get(item) >= occurrence);
  });
}

function matched(items, references) {
  const flags = matches(items, references);
  return items.filter((_, at) => flags[at]);
}

// Past this many pairs of tokens, as in a whole talk, word order is left out of the comparison.
const LARGEST_ALIGNMENT = 1e6;

/** For each of two token lists, which tokens lie on their longest common subsequence. */
function common(first, second) {
  if (first.length * second.length > LARGEST_ALIGNMENT) {
    return [matches(first, [second]), matches(second, [first])];
  }
  const rest = Array.from({ length: first.length + 1 }, () => new Uint16Array(second.length + 1));
  for (let i = first.length - 1; i >= 0; i--) {
    for (let j = second.length - 1; j >= 0; j--) {
      rest[i][j] =
        first[i] === second[j] ? rest[i + 1][j + 1] + 1 : Math.max(rest[i + 1][j], rest[i][j + 1]);
    }
  }
  const flags = [first.map(() => false), second.map(() => false)];
  for (let i = 0, j = 0; i < first.length && j < second.length; ) {
    if (first[i] === second[j]) flags[0][i++] = flags[1][j++] = true;
    else if (rest[i + 1][j] >= rest[i][j + 1]) i++;
    else j++;
  }
  return flags;
}
