// Building the page. Text enters it only through `append`, so it is never read as markup.

const byId = (id) => document.getElementById(id);

/** An element such as "td.number.best", holding nodes and strings. */
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  node.append(...children);
  return node;
}

/** A card with a table. Headings and cells are ready elements. */
function tableCard(title, headings, rows, note = "") {
  const body = make("tbody", ...rows.map((cells) => make("tr", ...cells)));
  const table = make("table", make("thead", make("tr", ...headings)), body);
  return make("section.card", title, make("div.scroll.long", table), make("p.note", note));
}

const counted = (number) => number.toLocaleString("en");
const fixed = (score) => score.toFixed(4);
const signed = (difference) => (difference < 0 ? "−" : "+") + Math.abs(difference).toFixed(4);

/** The class of the system that a lead of the first over the second favours. */
const favoured = (lead) => (lead > 0 ? "a" : lead < 0 ? "b" : "");

const unpacked = new Map();

/** The JSON that an element holds gzipped and in base 64. It is unpacked once, when first needed. */
function unpack(id) {
  if (!unpacked.has(id)) {
    const binary = atob(byId(id).textContent);
    const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    unpacked.set(id, new Response(stream).json());
  }
  return unpacked.get(id);
}
