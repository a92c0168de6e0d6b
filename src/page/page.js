// Search, filters, and unpacking what the reader opens. The page reads well without any of it.
"use strict";

const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const models = all(".model");
const unpacking = new WeakMap();

const terms = () => byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);

function mentions(node, wanted) {
  const words = wanted.length ? node.dataset.words.toLowerCase() : "";
  return wanted.every((term) => words.includes(term));
}

// A term that the model's path has does not narrow its elements.
function filterModel(model, wanted) {
  const rest = wanted.filter((term) => !model.dataset.path.toLowerCase().includes(term));
  model.hidden =
    !mentions(model, rest) ||
    ["conversion", "verdict"].some((key) => byId(key).value && byId(key).value !== model.dataset[key]);
  if (!model.hidden) for (const part of all(".part, .sheet", model)) part.hidden = !mentions(part, rest);
}

function filter() {
  const wanted = terms();
  for (const model of models) filterModel(model, wanted);
  const count = models.filter((model) => !model.hidden).length;
  const isNarrowed = wanted.length || count < models.length;
  byId("shown").textContent = isNarrowed
    ? `Filtered: ${count} of ${models.length} models, and the elements that match.`
    : "";
}

async function unpack(body) {
  const bytes = Uint8Array.from(atob(body.dataset.packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  body.innerHTML = await new Response(stream).text();
  delete body.dataset.packed;
  filterModel(body.closest(".model"), terms());
}

// Resolves once the contents are there.
function reveal(details) {
  const body = details.querySelector(":scope > [data-packed]");
  if (body && !unpacking.has(details)) unpacking.set(details, unpack(body));
  details.open = true;
  return unpacking.get(details);
}

async function showElement(model, index) {
  const sheet = all(".sheet", model).find((each) => index < Number(each.dataset.last));
  if (sheet) await reveal(sheet);
  const part = model.querySelector(`.part[data-index="${index}"]`);
  for (const chosen of all(".chosen")) chosen.classList.remove("chosen");
  part.classList.add("chosen");
  part.hidden = (sheet ?? part).hidden = false;
  part.scrollIntoView({ block: "center" });
}

function followAddress() {
  const target = byId(location.hash.slice(1));
  if (target?.matches(".model")) reveal(target);
}

document.addEventListener("toggle", ({ target }) => target.open && reveal(target), true);
document.addEventListener("click", ({ target }) => {
  const node = target.closest(".node");
  if (node) showElement(node.closest(".model"), Number(node.dataset.index));
  const link = target.closest("a[data-search]");
  if (!link) return;
  byId("search").value = link.dataset.search;
  byId("conversion").value = byId("verdict").value = "";
  filter();
  setTimeout(followAddress);
});
for (const id of ["search", "conversion", "verdict"]) byId(id).addEventListener("input", filter);

byId("expand").addEventListener("click", async () => {
  for (const model of models) if (!model.hidden) await reveal(model);
});

byId("theme").addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
});

// Paper can't be clicked. While some models are packed, only those that the reader has opened are printed whole.
let openedForPrint = [];
addEventListener("beforeprint", () => {
  const isWhole = !document.querySelector("[data-packed]");
  openedForPrint = all(isWhole ? "details:not([open])" : ".cause:not([open])");
  for (const details of openedForPrint) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of openedForPrint) details.open = false;
});

addEventListener("hashchange", followAddress);
root.classList.add("has-script");
for (const model of models) if (model.open) reveal(model);
filter();
followAddress();
