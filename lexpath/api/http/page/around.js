// The dialog that shows what is around one node.

import { go, question } from "./address.js";
import { call, newestOnly } from "./api.js";
import { bare, button, byId } from "./dom.js";
import { Drawing } from "./drawing.js";
import { corrected, showProblem } from "./problems.js";

const PER_RELATION = [8, 40, 200];
const SIDES = { a: "first", b: "second" };

export class Around {
  #dialog = byId("around");
  #next = newestOnly();
  #level = 0;
  #node = "";

  /** `senses` has the menu of each side's senses. */
  constructor(senses) {
    this.senses = senses;
    this.drawing = new Drawing(byId("around-drawing"), this.#dialog, {
      onNode: (node) => go({ node }),
      redraw: () => this.#load(),
    });
    this.#dialog.onclose = () => !this.#dialog.open && question().node && go({ node: "" });
    byId("around-close").onclick = () => this.#dialog.close();
    byId("around-back").onclick = () => history.back();
    byId("around-more").onclick = () => {
      this.#level += 1;
      this.#load();
    };
  }

  show(node) {
    if (node === this.#node) return;
    [this.#node, this.#level] = [node, 0];
    if (!node) {
      this.#next();
      this.drawing.clear();
      return this.#dialog.close();
    }
    byId("around-back").hidden = !history.state?.depth;
    if (!this.#dialog.open) this.#dialog.showModal();
    byId("around-title").focus();
    this.#load().then(() => this.drawing.holder.scrollTo(0, 0));
  }

  async #load() {
    const signal = this.#next();
    const query = { node: this.#node, per_relation: PER_RELATION[this.#level], width: this.drawing.room };
    try {
      const { result, svg } = await call("view/around", { query, signal });
      await Promise.all(Object.values(this.senses).map((senses) => senses.refresh()));
      signal.throwIfAborted();
      this.drawing.show(svg);
      const total = Object.values(result.totals).reduce((sum, count) => sum + count, 0);
      const hasMore = total > result.steps.length && this.#level + 1 < PER_RELATION.length;
      this.#label(this.drawing.title, hasMore, this.#uses(result.node));
      byId("around-problem").replaceChildren();
    } catch (error) {
      if (signal.aborted) return;
      this.drawing.clear();
      this.#label(`Around ${this.#node}`, false, []);
      showProblem(byId("around-problem"), error, (word) => {
        const fixed = (name) => [name, corrected(question()[name], error.word, word)];
        go(Object.fromEntries(["a", "b", "node"].map(fixed)));
      });
    }
  }

  #label(title, hasMore, uses) {
    byId("around-title").textContent = title;
    byId("around-more").hidden = !hasMore;
    byId("around-uses").replaceChildren(...uses);
  }

  /** A button for each side: to pin its word to this sense, or to put this node in its place. */
  #uses(node) {
    const text = node.kind === "word" ? node.label : `${node.label.split(", ")[0]}#${node.id}`;
    return Object.entries(SIDES).map(([side, name]) => {
      const pinned = this.senses[side].pinnedTo(node.id);
      const label = pinned ? `Pin “${bare(pinned)}” to this sense` : `Use as ${name} word`;
      return button(label, () => go({ [side]: pinned ?? text, node: "" }));
    });
  }
}
