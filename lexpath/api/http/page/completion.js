// A row of completions under a field, as WAI-ARIA's combobox pattern has it. It covers nothing.

import { call, newestOnly } from "./api.js";
import { element } from "./dom.js";

export function complete(input, isWanted, onChosen) {
  const list = element("ul", { id: `${input.id}-words`, role: "listbox", ariaLabel: "Words", tabIndex: -1 });
  const next = newestOnly();
  let active = -1;

  function show(words) {
    const option = (word, n) => element("li", { id: `${list.id}-${n}`, role: "option" }, word);
    list.replaceChildren(...words.map(option));
    list.hidden = !words.length;
    input.ariaExpanded = String(!list.hidden);
    activate(-1);
  }

  function activate(place) {
    active = place;
    [...list.children].forEach((option, n) => (option.ariaSelected = String(n === place)));
    input.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
    list.children[place]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  function close() {
    next();
    show([]);
  }

  function choose(option) {
    input.value = option.textContent;
    close();
    onChosen();
  }

  async function suggest() {
    const [signal, prefix] = [next(), input.value.trimStart()];
    if (!prefix || !isWanted()) return show([]);
    const words = await call("complete", { query: { prefix, n: 8 }, signal, quiet: true }).catch(() => []);
    if (!signal.aborted) show(words);
  }

  input.onkeydown = (event) => {
    if (!isWanted() || event.isComposing) return;
    const [step, count] = [{ ArrowDown: 1, ArrowUp: -1 }[event.key], list.children.length];
    if (step) {
      event.preventDefault();
      if (count) activate((Math.max(active, -step) + step + count) % count);
      else suggest();
    } else if (event.key === "Enter" && active >= 0) {
      event.preventDefault();
      choose(list.children[active]);
    } else if (event.key === "Tab" && active >= 0) {
      input.value = list.children[active].textContent;
    } else if (event.key === "Enter" || event.key === "Escape") {
      close();
    }
  };
  list.onmousedown = (event) => event.preventDefault(); // or the input's blur would close it first
  list.onclick = ({ target }) => target.role === "option" && choose(target);
  input.oninput = suggest;
  input.addEventListener("blur", close);
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list" }).after(list);
  input.setAttribute("aria-controls", list.id);
  show([]);
}
