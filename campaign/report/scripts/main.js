// What the page shows is kept in its address, so Back works and a view can be bookmarked.

const state = {
  view: "glance",
  set: 0,
  a: 0,
  b: 1,
  metric: 0,
  part: "segments",
  query: "",
  order: "first",
  ngram: "",
  length: 1,
};

function go(changes, remember = true) {
  const address = `#${new URLSearchParams(Object.assign(state, changes))}`;
  history[remember ? "pushState" : "replaceState"](null, "", address);
  return showState();
}

async function showState() {
  for (const key of ["view", "part"]) {
    for (const node of document.querySelectorAll(`[data-${key}]`)) {
      node.hidden = node.dataset[key] !== state[key];
    }
    for (const link of document.querySelectorAll(`nav a[href^="#${key}="]`)) {
      link.setAttribute("aria-current", link.hash === `#${key}=${state[key]}`);
    }
  }
  if (state.view !== "pair") return;
  for (const control of controls) control.value = state[control.id];
  byId("pair").setAttribute("aria-busy", true);
  await showPair(state);
  byId("pair").setAttribute("aria-busy", false);
}

/** A link names only what it changes. */
function followAddress() {
  const before = state.view;
  go(Object.fromEntries(new URLSearchParams(location.hash.slice(1))), false);
  if (state.view !== before) scrollTo(0, 0);
}

const controls = document.querySelectorAll("#pair select, #pair input");
for (const control of controls) {
  const typed = control.id === "query";
  control.oninput = () => go({ [control.id]: control.value }, !typed);
}
byId("ngram").onclick = () => go({ ngram: "" });
addEventListener("hashchange", followAddress);
followAddress();
