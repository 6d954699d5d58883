// What went wrong, and the way to put it right.

import { go, question } from "./address.js";
import { button, element } from "./dom.js";

const LONGEST_ENTRY = 10; // words
const SPELLING = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

/** Say it in `place`, with a button for each suggestion, or one to try again if that may help. */
export function showProblem(place, error) {
  if (error.suggestions?.length) {
    const offers = error.suggestions.map((word) => button(word, () => correct(error.word, word)));
    place.replaceChildren(element("span", {}, `Unknown word “${error.word}”. Did you mean`), ...offers);
  } else if (error.mayPass) {
    const label = error.error === "unauthorized" ? "Enter the key" : "Try again";
    const retry = button(label, () => dispatchEvent(new Event("retry")));
    place.replaceChildren(element("span", {}, error.message), retry);
  } else {
    place.replaceChildren(error.message);
  }
}

function correct(wrong, right) {
  const asked = question();
  go(Object.fromEntries(["a", "b", "node"].map((name) => [name, corrected(asked[name], wrong, right)])));
}

/** The server may name a word in its plain form, so case, accents and punctuation do not count. */
function corrected(text, wrong, right) {
  const isWrong = (some) => SPELLING.compare(some, wrong) === 0;
  if (isWrong(text)) return right;
  const words = [...text.matchAll(/[\p{L}\p{N}\p{M}\p{Cf}\p{S}]+/gu)];
  for (const [n, { index: start }] of words.entries()) {
    const ends = words.slice(n, n + LONGEST_ENTRY).map((word) => word.index + word[0].length);
    const end = ends.find((end) => isWrong(text.slice(start, end)));
    if (end) return text.slice(0, start) + right + text.slice(end);
  }
  return text;
}
