// The menu of a word's senses. Choosing one writes its pin into the input.

import { call, newestOnly } from "./api.js";
import { bare, byId } from "./dom.js";

export const PARTS = { n: "noun", v: "verb", a: "adjective", r: "adverb" };
const PAUSE_MS = 150;
const LONGEST_WORD = 100;

/** The menu stays in place and usable while it loads, or a click or the focus would be lost. */
export class Senses {
  #next = newestOnly();
  #pins = new Map();
  #word = null;
  #loaded = null;

  constructor(input, isWanted, onPinned) {
    Object.assign(this, { input, isWanted, menu: byId(`${input.id}-sense`) });
    this.menu.onchange = () => {
      input.value = this.menu.value;
      onPinned();
    };
    let timer;
    input.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.refresh(), PAUSE_MS);
    });
    input.addEventListener("blur", () => this.refresh());
    this.menu.onpointerenter = this.menu.onpointerdown = this.menu.onfocus = () => this.refresh();
  }

  /** The word pinned to `synset`, if that is one of its senses. */
  pinnedTo(synset) {
    return this.#pins.get(synset);
  }

  async refresh() {
    const word = this.isWanted() ? bare(this.input.value.trim()) : "";
    if (word !== this.#word) this.#loaded = this.#load(word);
    await this.#loaded;
    const typed = this.input.value.trim();
    this.menu.value = this.#pins.get(typed.split("#")[1]) ?? typed;
    if (this.menu.selectedIndex < 0) this.menu.selectedIndex = 0;
  }

  async #load(word) {
    const signal = this.#next();
    this.#word = word;
    this.#list(word, []);
    if (!word || word.length > LONGEST_WORD) return;
    try {
      this.#list(word, await call("senses", { query: { word }, signal, quiet: true }));
    } catch (error) {
      if (error.mayPass && !signal.aborted) this.#word = null; // so that the next refresh asks again
    }
  }

  #list(word, senses) {
    const options = [new Option(senses.length ? `Any sense (${senses.length})` : "Any sense", word)];
    this.#pins.clear();
    for (const [pos, name] of Object.entries(PARTS)) {
      const some = senses.filter((sense) => sense.pos === pos);
      if (some.length > 1 && some.length < senses.length) {
        options.push(new Option(`Any ${name}`, `${word}#${pos}`));
      }
      for (const { synset, rank } of some) {
        // Saw has a first verb sense of its own and one of see, so a rank may not be enough.
        const isClear = some.filter((other) => other.rank === rank).length === 1;
        const pinned = `${word}#${isClear ? `${pos}#${rank}` : synset.id}`;
        const mark = synset.source === "supplement" ? " (model-written)" : "";
        const meaning = `${name} ${rank}${mark}: ${synset.gloss || synset.label}`;
        options.push(new Option(meaning.replace(/(?<=^.{90}).+/s, "…"), pinned));
        this.#pins.set(synset.id, pinned);
      }
    }
    this.menu.replaceChildren(...options);
  }
}
