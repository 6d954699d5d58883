// The form. It writes the address, and whatever the address asks is shown.

import { go, question } from "./address.js";
import { call } from "./api.js";
import { Around } from "./around.js";
import { complete } from "./completion.js";
import { byId, element } from "./dom.js";
import { Pair } from "./pair.js";
import { Senses } from "./senses.js";

const [form, a, b, measure, paths] = ["ask", "a", "b", "measure", "paths"].map(byId);
const EXAMPLES = { words: ["monk", "oracle"], texts: ["The test passed.", "The test failed."] };
const senses = { a: new Senses(a, ask), b: new Senses(b, ask) };
const [pair, around] = [new Pair(), new Around(senses)];
let measures = [];

const usual = (takes) => measures.find((row) => row.default && row.takes === takes)?.name;

function ask(more = {}) {
  go({
    a: a.value.trim(),
    b: b.value.trim(),
    measure: measure.value === usual("words") ? "" : measure.value,
    paths: paths.value === paths.defaultValue ? "" : paths.value,
    node: "",
    ...more,
  });
}

function show() {
  const asked = question();
  a.value = asked.a;
  b.value = asked.b;
  paths.value = Number.parseInt(asked.paths) || paths.defaultValue;
  measure.value = asked.measure || usual("words");

  const takes = measures.find((row) => row.name === measure.value)?.takes ?? "words";
  form.elements.takes.value = takes;
  form.classList.toggle("texts", takes === "texts");
  for (const noun of form.querySelectorAll(".noun")) noun.textContent = takes.slice(0, -1);
  [a.placeholder, b.placeholder] = EXAMPLES[takes];
  if (takes === "words") for (const menu of Object.values(senses)) menu.refresh();

  const count = takes === "words" ? Number(paths.value) : 0;
  pair.show({ a: asked.a, b: asked.b, measure: asked.measure || usual("words"), paths: count });
  around.show(asked.node);
}

/** One word alone opens its neighbourhood. Otherwise an empty field takes the focus. */
form.onsubmit = (event) => {
  event.preventDefault();
  const [first, second] = [a.value.trim(), b.value.trim()];
  if (!first && !second) [a.value, b.value] = [a.placeholder, b.placeholder];
  if (Boolean(first) === Boolean(second)) return ask();
  const [filled, empty] = first ? [a, b] : [b, a];
  if (document.activeElement === filled || form.elements.takes.value === "texts") empty.focus();
  else ask({ node: first || second });
};
measure.onchange = () => ask();
paths.onchange = () => paths.reportValidity() && ask();
for (const choice of form.elements.takes) {
  choice.onchange = () => {
    measure.value = usual(choice.value);
    ask();
  };
}
for (const [input, other] of [[a, b], [b, a]]) {
  const chosen = () => (other.value.trim() ? ask() : other.focus());
  complete(input, () => form.elements.takes.value === "words", chosen);
}
addEventListener("popstate", show);

try {
  measures = await call("measures");
  for (const takes of ["words", "texts"]) {
    const rows = measures.filter((row) => row.takes === takes);
    const options = rows.map((row) => new Option(`${row.name}: ${row.summary}`, row.name));
    measure.append(element("optgroup", { label: `For ${takes}` }, ...options));
  }
  if (location.search) show();
} catch (error) {
  byId("problem").replaceChildren(error.message);
}
