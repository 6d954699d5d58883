// The address holds the whole question, so it can be shared, and Back works.

const FIELDS = ["a", "b", "measure", "paths", "node"];

export function question() {
  const query = new URLSearchParams(location.search);
  return Object.fromEntries(FIELDS.map((name) => [name, query.get(name) ?? ""]));
}

/** Change some fields. `depth` counts the neighbourhoods that Back would pass through. */
export function go(changes) {
  const [before, after] = [question(), { ...question(), ...changes }];
  if (FIELDS.some((name) => before[name] !== after[name])) {
    const query = new URLSearchParams(Object.entries(after).filter(([, value]) => value));
    const depth = after.node && before.node ? (history.state?.depth ?? 0) + 1 : 0;
    history.pushState({ depth }, "", `?${query}`);
  }
  dispatchEvent(new PopStateEvent("popstate"));
}
