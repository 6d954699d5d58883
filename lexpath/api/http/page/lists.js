// The view for lists: match two of them, or group one.

import { call, newestOnly } from "./api.js";
import { button, byId, download, element } from "./dom.js";

const ROWS_SHOWN = 500;
const [form, texts, candidates, problem, status] = ["ask", "texts", "candidates", "problem", "status"].map(byId);
const next = newestOnly();
const linesOf = (box) => box.value.split("\n").map((line) => line.trim()).filter(Boolean);
const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
let table = [];

async function matches(signal) {
  const body = { queries: linesOf(texts), candidates: linesOf(candidates), n: byId("top").valueAsNumber, min_score: byId("least").valueAsNumber };
  const { results } = await call("match", { body, signal });
  const rows = results.flatMap(({ query, status, matches }) =>
    matches.length ? matches.map((m) => [query, m.candidate, m.score, m.reason]) : [[query, null, null, status]]);
  const found = results.filter((result) => result.matches.length).length;
  return [`A match for ${found.toLocaleString("en")} of ${counted(results.length, "text")}.`, ["text", "match", "score", "reason"], ...rows];
}

async function groups(signal, duplicates) {
  const n = duplicates ? null : byId("groups").valueAsNumber || null;
  const found = await call("cluster", { body: { texts: linesOf(texts), n, duplicates }, signal });
  const rows = found.groups.flatMap(({ name, members }, at) => members.map((m) => [String(at), name, m.text, m.reason]));
  return [`${counted(found.texts, "text")} in ${counted(found.groups.length, "group")}.`, ["cluster", "name", "text", "reason"], ...rows];
}

function show([summary, ...rows]) {
  table = rows;
  const shown = (cell) => (typeof cell === "number" ? cell.toFixed(2).replace("-0.00", "0.00") : (cell ?? ""));
  const line = (row, at) => element("tr", {}, ...row.map((cell) => element(at ? "td" : "th", {}, shown(cell))));
  byId("table").replaceChildren(...rows.slice(0, ROWS_SHOWN + 1).map(line));
  const rest = rows.length > ROWS_SHOWN + 1 ? ` The first ${ROWS_SHOWN} rows are shown, and the download has all.` : "";
  byId("summary").textContent = summary + rest;
  byId("result").hidden = false;
}

/** Say that it is under way, and then what went wrong, with whatever `remedies` gives. */
async function attempt(work, remedies = () => []) {
  problem.replaceChildren();
  Object.assign(status, { textContent: "Working…", className: "unseen working" });
  try {
    await work();
  } catch (error) {
    if (error.name !== "AbortError") problem.replaceChildren(element("span", {}, error.message), ...remedies(error));
  }
  Object.assign(status, { textContent: "", className: "unseen" });
}

function read(file, box, column = "") {
  const chooser = (error) => {
    const field = element("input", { placeholder: "Column's name or number", ariaLabel: "Column" });
    return error.message.includes("--columns") ? [field, button("Read it", () => read(file, box, field.value.trim()))] : [];
  };
  attempt(async () => {
    const { items } = await call("view/list", { query: { name: file.name, column }, body: file });
    box.value = items.map((item) => item.replace(/\s*[\r\n]\s*/g, " ")).join("\n");
  }, chooser);
}

form.onsubmit = (event) => {
  event.preventDefault();
  if (!texts.value && !candidates.value) [texts.value, candidates.value] = [texts.placeholder, candidates.placeholder];
  const [job, signal] = [form.elements.job.value, next()];
  byId("result").hidden = true;
  attempt(async () => {
    const found = await (job === "match" ? matches(signal) : groups(signal, job === "duplicates"));
    show(found);
  });
};
form.onchange = () => {
  for (const part of form.querySelectorAll("[data-job]")) {
    part.hidden = part.dataset.job !== form.elements.job.value;
    part.querySelector("input").disabled = part.hidden; // or, being invalid, it could block the form
  }
};
for (const box of [texts, candidates]) {
  byId(`${box.id}-file`).onchange = ({ target }) => target.files[0] && read(target.files[0], box);
}
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  read(file, event.target.closest(".list")?.querySelector("textarea") ?? texts);
});
byId("download").onclick = () => attempt(async () => {
  const { csv } = await call("view/csv", { body: { rows: table } });
  download(new Blob(["\ufeff", csv], { type: "text/csv" }), "lexpath.csv");
});
