// Choosing a concept or keyphrase lights up its sentences; the finder then steps through them.
"use strict";
const byId = (id) => document.getElementById(id);
const graph = document.querySelector(".graph");
let chosen = null;
let sentences = [];
let position = -1;

function describe() {
  const count = sentences.length;
  const place = position < 0 ? `${count} sentence${count === 1 ? "" : "s"}` : `${position + 1} of ${count}`;
  byId("found").textContent = `${chosen.dataset.name}: ${place}`;
}

function choose(control) {
  chosen?.setAttribute("aria-pressed", "false");
  for (const sentence of sentences) sentence.classList.remove("lit");
  chosen = control;
  sentences = (control?.dataset.sentences.match(/\d+/g) ?? []).map((index) => byId(`s${index}`));
  position = -1;
  for (const sentence of sentences) sentence.classList.add("lit");

  const row = control?.dataset.row;
  graph?.classList.toggle("focused", row !== undefined);
  for (const edge of document.querySelectorAll("[data-rows]")) {
    edge.classList.toggle("near", edge.dataset.rows.split(" ").includes(row));
  }
  byId("finder").hidden = !control;
  if (!control) return;
  control.setAttribute("aria-pressed", "true");
  describe();
  if ("jump" in control.dataset) step(1);
}

function step(direction) {
  if (sentences.length === 0) return;
  position = (Math.max(position, direction < 0 ? 0 : -1) + direction + sentences.length) % sentences.length;
  const sentence = sentences[position];
  sentence.tabIndex = -1;
  sentence.focus({ preventScroll: true });
  sentence.scrollIntoView({ block: "center" });
  describe();
}

function clear() {
  chosen?.focus();
  choose(null);
}

for (const control of document.querySelectorAll("[data-sentences]")) {
  const toggle = () => choose(control === chosen ? null : control);
  control.addEventListener("click", toggle);
  control.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    toggle();
  });
}
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("clear").addEventListener("click", clear);
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") clear();
  if (event.key === "n") step(1);
  if (event.key === "p") step(-1);
});
