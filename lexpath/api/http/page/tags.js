// The texts again, where choosing a word shows the sense that it has there, and the runners-up.

import { go } from "./address.js";
import { call, newestOnly } from "./api.js";
import { button, byId, element } from "./dom.js";
import { showProblem } from "./problems.js";
import { PARTS } from "./senses.js";

const WORD = /([\p{L}\p{N}\p{M}]+)/u;

export class Tags {
  #next = newestOnly();
  #shown = "";
  #tags = new Map();

  /** Nothing is tagged before a word is chosen, since that may download the encoder. */
  show(texts) {
    if (JSON.stringify(texts) === this.#shown) return;
    this.#shown = JSON.stringify(texts);
    this.#next();
    this.#tags.clear();
    byId("tags").hidden = !texts.length;
    byId("tagged").replaceChildren(...texts.map((text) => this.#paragraph(text)));
    byId("tag").replaceChildren("Choose a word to see what it means there.");
  }

  #paragraph(text) {
    const [paragraph, words] = [element("p"), new Map()];
    let offset = 0;
    for (const [n, piece] of text.split(WORD).entries()) {
      const start = offset;
      offset += [...piece].length; // the server counts characters, not UTF-16 units
      if (n % 2) words.set(start, button(piece, () => this.#choose(text, words, start)));
      paragraph.append(n % 2 ? words.get(start) : piece);
    }
    return paragraph;
  }

  async #choose(text, words, at) {
    const signal = this.#next();
    byId("tag").replaceChildren("Reading the text. The first one can take a minute.");
    try {
      if (!this.#tags.has(text)) this.#tags.set(text, await call("tag", { body: { text }, signal }));
    } catch (error) {
      if (!signal.aborted) showProblem(byId("tag"), Object.assign(error, { mayPass: false }));
      return;
    }
    const tag = this.#tags.get(text).find(({ start, end }) => start <= at && at < end);
    for (const word of byId("tagged").querySelectorAll("[aria-current]")) word.ariaCurrent = null;
    for (const [start, word] of words) {
      if (start === at || (tag && tag.start <= start && start < tag.end)) word.ariaCurrent = "true";
    }
    const senses = tag && element("ol", {}, ...[tag, ...tag.runners_up].map(row));
    byId("tag").replaceChildren(senses ?? `“${words.get(at).textContent}” is no content word of the network here.`);
  }
}

function row({ sense: { synset, pos }, confidence }) {
  const mark = synset.source === "supplement" ? " (model-written)" : "";
  return element(
    "li",
    {},
    element("span", { className: "chance" }, confidence < 0.005 ? "<1%" : `${Math.round(100 * confidence)}%`),
    element("span", {}, button(synset.label, () => go({ node: synset.id })), ` ${PARTS[pos]}${mark}: ${synset.gloss ?? ""}`),
  );
}
