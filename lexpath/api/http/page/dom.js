// Small helpers. Text always enters the page as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (text, onclick) => element("button", { type: "button", onclick }, text);

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A word without its pin. */
export const bare = (text) => text.replace(/(?<=.)#([\w#-]+|\S+:\S+)$/, "");

/** Make `control` copy what `text()` gives, and say so for a moment. */
export function copies(control, text) {
  const label = control.textContent;
  control.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      control.textContent = "Copied";
      setTimeout(() => (control.textContent = label), 1500);
    } catch {
      prompt("Copy this:", text()); // browsers keep the clipboard from plain HTTP on other hosts
    }
  };
}
