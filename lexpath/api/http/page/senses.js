// The menu of a word's senses. Choosing one writes its pin into the input.

import { call, newestOnly } from "./api.js";
import { bare, byId } from "./dom.js";

const PARTS = { n: "noun", v: "verb", a: "adjective", r: "adverb" };

export class Senses {
  #next = newestOnly();
  #pins = new Map();

  constructor(input, onPinned) {
    this.input = input;
    this.menu = byId(`${input.id}-sense`);
    this.menu.onchange = () => {
      input.value = this.menu.value;
      onPinned();
    };
    input.addEventListener("blur", () => this.refresh());
  }

  /** The word pinned to `synset`, if that is one of its senses. */
  pinnedTo(synset) {
    return this.#pins.get(synset);
  }

  async refresh() {
    const text = this.input.value.trim();
    const word = bare(text);
    if (word !== this.word) {
      const signal = this.#next();
      this.word = word;
      this.#list(word, []);
      const asked = word && word.length < 100 && call("senses", { query: { word }, signal });
      this.loaded = Promise.resolve(asked || []).catch(() => []).then((senses) => {
        if (!signal.aborted) this.#list(word, senses);
      });
    }
    await this.loaded;
    const typed = this.input.value.trim();
    this.menu.value = this.#pins.get(typed.split("#")[1]) ?? typed;
    if (this.menu.selectedIndex < 0) this.menu.selectedIndex = 0;
  }

  #list(word, senses) {
    const options = [new Option(`Any sense (${senses.length})`, word)];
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
        const meaning = `${name} ${rank}: ${synset.gloss || synset.label}`;
        options.push(new Option(meaning.replace(/(?<=^.{90}).+/s, "…"), pinned));
        this.#pins.set(synset.id, pinned);
      }
    }
    this.menu.replaceChildren(...options);
    this.menu.disabled = !senses.length;
  }
}
