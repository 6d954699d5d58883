// The form. It writes the address, and whatever the address asks is shown.

import { go, question } from "./address.js";
import { Around } from "./around.js";
import { complete } from "./completion.js";
import { byId } from "./dom.js";
import { Measures } from "./measures.js";
import { Pair } from "./pair.js";
import { showProblem } from "./problems.js";
import { Senses } from "./senses.js";
import { Tags } from "./tags.js";

const [form, a, b, measure, paths] = ["ask", "a", "b", "measure", "paths"].map(byId);
const EXAMPLES = { words: ["monk", "oracle"], texts: ["The test passed.", "The test failed."] };
const isWords = () => form.elements.takes.value === "words";
const senses = { a: new Senses(a, isWords, ask), b: new Senses(b, isWords, ask) };
const [measures, pair, around, tags] = [new Measures(), new Pair(), new Around(senses), new Tags()];

const usualForm = (name) => measures.takes(name) ?? "words";

function ask(more = {}) {
  const takes = form.elements.takes.value;
  const name = measure.selectedIndex < 0 ? question().measure : measure.value; // not listed yet
  go({
    a: a.value.trim(),
    b: b.value.trim(),
    takes: takes === usualForm(name) ? "" : takes,
    measure: name,
    paths: paths.validity.valid && isWords() && paths.value !== paths.defaultValue ? paths.value : "",
    node: "",
    ...more,
  });
}

async function show() {
  const asked = question();
  [a.value, b.value] = [asked.a, asked.b];
  paths.value = Number.parseInt(asked.paths) || paths.defaultValue;
  showSettings(asked);
  pair.show({ a: asked.a, b: asked.b, measure: asked.measure || null, paths: Number(paths.value) });
  around.show(asked.node);
  try {
    await measures.load();
    showSettings(question());
  } catch (error) {
    if (!asked.a || !asked.b) showProblem(byId("problem"), error);
  }
}

function showSettings(asked) {
  const takes = Object.hasOwn(EXAMPLES, asked.takes) ? asked.takes : usualForm(asked.measure);
  measure.value = asked.measure;
  form.elements.takes.value = takes;
  form.classList.toggle("texts", !isWords());
  paths.disabled = !isWords(); // or, being hidden and invalid, it would block the form
  for (const noun of form.querySelectorAll(".noun")) noun.textContent = takes.slice(0, -1);
  [a.placeholder, b.placeholder] = EXAMPLES[takes];
  for (const field of [a, b]) {
    Object.assign(field, { role: isWords() ? "combobox" : null, enterKeyHint: isWords() ? "go" : "enter" });
    senses[field.id].refresh();
  }
  tags.show([asked.a, asked.b].filter((text) => (isWords() ? text.split(" ").length > 3 : text)));
}

/** One word alone opens its neighbourhood, and one text its senses. Or the empty field takes the focus. */
form.onsubmit = (event) => {
  event.preventDefault();
  const [first, second] = [a.value.trim(), b.value.trim()];
  if (!first && !second) [a.value, b.value] = [a.placeholder, b.placeholder];
  if (Boolean(first) === Boolean(second)) return ask();
  const [filled, empty] = first ? [a, b] : [b, a];
  if (!isWords()) ask();
  if (document.activeElement === filled || !isWords()) empty.focus();
  else ask({ node: first || second });
};
measure.onfocus = () => measures.load({ quiet: true }).catch(() => {});
measure.onchange = () => {
  if (measures.takes(measure.value) === "words") form.elements.takes.value = "words";
  ask();
};
paths.onchange = () => paths.reportValidity() && ask();
for (const choice of form.elements.takes) {
  choice.onchange = () => {
    if (measures.takes(measure.value) === "words") measure.value = "";
    ask();
  };
}
for (const [field, other] of [[a, b], [b, a]]) {
  complete(field, isWords, () => (other.value.trim() ? ask() : other.focus()));
  field.addEventListener("keydown", (event) => {
    const submits = event.key === "Enter" && (isWords() || event.ctrlKey || event.metaKey);
    if (!submits || event.defaultPrevented || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });
}
addEventListener("popstate", show);
addEventListener("retry", () => ask({ node: question().node }));

if (location.search || location.hash) show();
else measures.load().catch((error) => showProblem(byId("problem"), error));
