// The address holds the whole question, so it can be shared, and Back and Reload work.

const FIELDS = ["a", "b", "takes", "measure", "paths", "node"];
const LONGEST_QUERY = 2000;

export function question() {
  const query = new URLSearchParams(location.search || location.hash.slice(1));
  return Object.fromEntries(FIELDS.map((name) => [name, query.get(name) ?? ""]));
}

/** Change some fields. `depth` counts the neighbourhoods that Back would pass through. */
export function go(changes) {
  const [before, after] = [question(), { ...question(), ...changes }];
  if (FIELDS.some((name) => before[name] !== after[name])) {
    const query = String(new URLSearchParams(Object.entries(after).filter(([, value]) => value)));
    const depth = after.node && before.node ? (history.state?.depth ?? 0) + 1 : 0;
    // Servers refuse long addresses, but they are never sent what follows a #.
    const mark = query.length > LONGEST_QUERY ? "#" : "?";
    history.pushState({ depth }, "", location.pathname + mark + query);
  }
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Keep something with this entry of the history, for a return to it. */
export function remember(state) {
  history.replaceState({ ...history.state, ...state }, "");
}
