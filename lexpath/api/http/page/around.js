// The dialog that shows what is around one node.

import { go, question, remember } from "./address.js";
import { call, newestOnly } from "./api.js";
import { bare, button, byId } from "./dom.js";
import { Drawing } from "./drawing.js";
import { showProblem } from "./problems.js";

const PER_RELATION = [8, 40, 200, 1000, 10_000];
const SIDES = { a: "first", b: "second" };

export class Around {
  #dialog = byId("around");
  #holder = byId("around-drawing");
  #next = newestOnly();
  #node = "";
  #isLoading = false;

  /** `senses` has the menu of each side's senses. */
  constructor(senses) {
    this.senses = senses;
    this.drawing = new Drawing(this.#holder, this.#dialog, {
      onNode: (node) => {
        this.#keepPlace({ opened: this.drawing.nodes.indexOf(document.activeElement) });
        go({ node });
      },
      redraw: () => this.#load(),
    });
    this.#holder.onscrollend = () => this.#keepPlace();
    this.#dialog.onclose = () => !this.#dialog.open && question().node && go({ node: "" });
    byId("around-close").onclick = () => this.#dialog.close();
    byId("around-back").onclick = () => history.back();
    byId("around-more").onclick = () => {
      this.#keepPlace({ level: (history.state?.level ?? 0) + 1, opened: -1 });
      this.#load();
    };
  }

  show(node) {
    if (node === this.#node && this.drawing.nodes.length) return;
    this.#node = node;
    if (!node) {
      this.#next();
      this.drawing.clear();
      return this.#dialog.close();
    }
    byId("around-back").hidden = !history.state?.depth;
    if (!this.#dialog.open) this.#dialog.showModal();
    byId("around-title").focus();
    this.#load();
  }

  /** The history keeps how much is shown, how far it is scrolled, and which node was opened. */
  #keepPlace(place = {}) {
    if (!this.#isLoading) remember({ top: this.#holder.scrollTop, ...place });
  }

  async #load() {
    const signal = this.#next();
    const { level = 0, top = 0, opened } = history.state ?? {};
    const query = { node: this.#node, per_relation: PER_RELATION[level], width: this.drawing.room };
    this.#isLoading = true;
    this.drawing.awaitNext();
    try {
      const { result, svg } = await call("view/around", { query, signal });
      await Promise.all(Object.values(this.senses).map((senses) => senses.refresh()));
      signal.throwIfAborted();
      this.drawing.show(svg);
      const most = Math.max(...Object.values(result.totals));
      const next = most > PER_RELATION[level] && PER_RELATION[level + 1];
      this.#label(this.drawing.title, next && (next < most ? "Show more" : "Show all"), this.#uses(result.node));
      byId("around-problem").replaceChildren();
      this.#holder.scrollTo(0, top);
      this.drawing.nodes[opened]?.focus({ preventScroll: true });
    } catch (error) {
      if (signal.aborted) return;
      this.drawing.clear();
      this.#label(`Around ${this.#node}`, "", []);
      showProblem(byId("around-problem"), error);
    }
    this.#isLoading = false;
  }

  #label(title, more, uses) {
    byId("around-title").textContent = title;
    Object.assign(byId("around-more"), { textContent: more || "", hidden: !more });
    byId("around-uses").replaceChildren(...uses);
  }

  /** A button for each side: to pin its word to this sense, or to put this node in its place. */
  #uses(node) {
    const text = node.kind === "word" ? node.label : `${node.lemmas[0]}#${node.id}`;
    return Object.entries(SIDES).map(([side, name]) => {
      const pinned = this.senses[side].pinnedTo(node.id);
      const label = pinned ? `Pin “${bare(pinned)}” to this sense` : `Use as ${name} word`;
      return button(label, () => go({ [side]: pinned ?? text, node: "" }));
    });
  }
}
