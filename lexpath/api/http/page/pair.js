// The panel that shows how two words or texts are related.

import { go } from "./address.js";
import { call, newestOnly } from "./api.js";
import { byId, copies } from "./dom.js";
import { Drawing } from "./drawing.js";
import { showProblem } from "./problems.js";

const PATIENCE_MS = 1000;

export class Pair {
  #next = newestOnly();
  #asked = null;
  #shown = "";

  constructor() {
    this.drawing = new Drawing(byId("drawing"), byId("result"), {
      onNode: (node) => go({ node }),
      redraw: () => this.#load(true),
      measured: byId("ask"), // as wide as the result, which is hidden at first
    });
    copies(byId("share"), () => location.href);
    copies(byId("copy-cypher"), () => byId("cypher").textContent);
  }

  /** What is shown already stays, so that closing a neighbourhood returns the focus to its node. */
  show(asked) {
    this.#asked = asked;
    if (JSON.stringify(asked) !== this.#shown) this.#load();
  }

  async #load(isResized = false) {
    const [signal, asked] = [this.#next(), this.#asked];
    const isRedrawn = isResized && byId("result").ariaBusy !== "true";
    this.#shown = JSON.stringify(asked);
    byId("problem").replaceChildren();
    if (!asked.a || !asked.b) return this.#finish(null);
    byId("result").ariaBusy = "true";
    byId("copy-cypher").disabled = true;
    byId("browser").removeAttribute("href");
    this.drawing.awaitNext();
    const timer = setTimeout(() => tell("Working. A measure's first use can take a minute.", true), PATIENCE_MS);
    signal.onabort = () => clearTimeout(timer);
    try {
      this.#finish(await call("view/pair", { body: { ...asked, width: this.drawing.room }, signal }), isRedrawn);
    } catch (error) {
      if (signal.aborted) return;
      this.#shown = "";
      this.#finish(null);
      showProblem(byId("problem"), error);
    } finally {
      clearTimeout(timer);
    }
  }

  #finish(view, isRedrawn) {
    Object.assign(byId("result"), { hidden: !view, ariaBusy: "false" });
    if (view) {
      this.drawing.show(view.svg, isRedrawn);
      byId("legend").hidden = !this.drawing.nodes.length;
      byId("copy-cypher").disabled = false;
      byId("cypher").textContent = view.cypher;
      Object.assign(byId("browser"), { href: view.browser ?? "", hidden: !view.browser });
      byId("no-browser").hidden = Boolean(view.browser);
    }
    document.title = view ? `${this.drawing.title} · lexpath` : "lexpath";
    tell(view ? this.drawing.title : "", false);
  }
}

/** For screen readers, and while `isWorking` for everyone. */
function tell(text, isWorking) {
  byId("status").textContent = text;
  byId("status").classList.toggle("working", isWorking);
}
