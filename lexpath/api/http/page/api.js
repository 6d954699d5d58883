// Calls to the server.

import { element } from "./dom.js";

const KEY = "lexpath-key";
let asking = null;

/**
 * GET with `query`, or POST `body` as JSON or a file. A failure is an Error with the server's fields, and `mayPass`.
 * A call that is `quiet` never interrupts the user to ask for the key.
 */
export async function call(route, { query = {}, body, signal, quiet } = {}) {
  const key = sessionStorage.getItem(KEY);
  const headers = { "Content-Type": "application/json", ...(key && { "X-API-Key": key }) };
  const request = { method: body ? "POST" : "GET", body: body instanceof Blob ? body : JSON.stringify(body), headers, signal };
  const response = await fetch(`v1/${route}?${new URLSearchParams(query)}`, request).catch(() => {
    throw Object.assign(new Error("The server does not answer. Is lexpath serve still running?"), { mayPass: true });
  });
  if (response.status === 401 && !quiet && (await askForKey(key))) return call(route, { query, body, signal });
  const answer = await response.json().catch(() => ({}));
  signal?.throwIfAborted();
  if (response.ok) return answer;
  const mayPass = [401, 408].includes(response.status) || response.status >= 500;
  const detail = response.status === 401 ? "This server needs its API key." : answer.detail;
  throw Object.assign(new Error(detail ?? `The server failed (${response.status}).`), answer, { mayPass });
}

/** Gives a signal on each call, and aborts the one before, so that a late answer never wins. */
export function newestOnly() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}

function askForKey(refused) {
  asking ??= new Promise((resolve) => {
    const request = refused ? "That is not this server's API key. Try again" : "This server needs its API key";
    const field = element("input", { id: "key", type: "password", autocomplete: "current-password", pattern: "[ -~]+", required: true });
    const form = element(
      "form",
      { method: "dialog" },
      element("label", { htmlFor: field.id }, request),
      field,
      element("button", { className: "primary", value: "given" }, "Continue"),
    );
    const dialog = element("dialog", { id: "key-dialog", ariaLabel: request }, form);
    dialog.onclose = () => {
      const key = dialog.returnValue && field.value.trim(); // none after Escape
      if (key) sessionStorage.setItem(KEY, key);
      dialog.remove();
      asking = null;
      resolve(key);
    };
    document.body.append(dialog);
    dialog.showModal();
  });
  return asking;
}
