import { button, element } from "./dom.js";

/** Say what went wrong in `place`. An unknown word's suggestions are buttons that call `use`. */
export function showProblem(place, error, use) {
  if (!error.suggestions?.length) return place.replaceChildren(error.message);
  const offers = error.suggestions.map((word) => button(word, () => use(word)));
  place.replaceChildren(element("span", {}, `Unknown word “${error.word}”. Did you mean`), ...offers);
}

/** `text` with `wrong` put right. The server names a word of a phrase in its plain form. */
export function corrected(text, wrong, right) {
  const whole = wrong.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return text.replace(new RegExp(`(?<![\\p{L}\\p{N}])${whole}(?![\\p{L}\\p{N}])`, "iu"), () => right);
}
