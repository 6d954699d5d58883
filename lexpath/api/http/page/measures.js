// The menu of measures. The page works before the list has come, with the server's defaults.

import { call } from "./api.js";
import { byId, element } from "./dom.js";

const GROUPS = {
  "For most needs": (row) => row.leading,
  "More for words": (row) => !row.leading && row.takes === "words",
  "More for words and texts": (row) => !row.leading && row.takes === "texts",
};

export class Measures {
  menu = byId("measure");
  #rows = [];
  #loading = null;

  /** Fetches the list once, or again after a failure. */
  load(options) {
    return (this.#loading ??= call("measures", options).then(
      (rows) => this.#list(rows),
      (error) => {
        this.#loading = null;
        throw error;
      },
    ));
  }

  takes(name) {
    return this.#rows.find((row) => row.name === name)?.takes;
  }

  #list(rows) {
    this.#rows = rows;
    const usual = (takes) => rows.find((row) => row.default && row.takes === takes).name;
    this.menu.options[0].text = `automatic: ${usual("words")} for two words, ${usual("texts")} for texts`;
    for (const [label, belongs] of Object.entries(GROUPS)) {
      const options = rows.filter(belongs).map((row) => new Option(`${row.name}: ${row.summary}`, row.name));
      this.menu.append(element("optgroup", { label }, ...options));
    }
  }
}
