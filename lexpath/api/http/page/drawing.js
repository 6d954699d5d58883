// Shows a drawing that the server made, lets its nodes and key be operated, and saves it.

import { download, element } from "./dom.js";

const [NARROWEST, WIDEST] = [280, 2400];
const [PNG_SCALE, TALLEST_PNG] = [2, 16000];

export class Drawing {
  #width = 0;
  #saves;

  /** `frame` holds the save buttons. `redraw` is called when the room for the drawing changes. */
  constructor(holder, frame, { onNode, redraw, measured = holder }) {
    Object.assign(this, { holder, onNode, measured });
    this.#saves = frame.querySelectorAll("[data-save]");
    for (const control of this.#saves) control.onclick = () => this.#save(control.dataset.save);
    let timer;
    new ResizeObserver(() => {
      clearTimeout(timer);
      const isStale = () => holder.clientWidth && Math.abs(this.room - this.#width) > 24;
      timer = setTimeout(() => holder.firstChild && isStale() && redraw(), 150);
    }).observe(holder);
  }

  get room() {
    return Math.min(Math.max(this.measured.clientWidth, NARROWEST), WIDEST);
  }

  get title() {
    return this.holder.firstChild.getAttribute("aria-label");
  }

  get nodes() {
    return [...this.holder.querySelectorAll("[data-node]")];
  }

  /** What is shown is out of date, so it cannot be saved. */
  awaitNext() {
    for (const control of this.#saves) control.disabled = true;
  }

  clear() {
    this.awaitNext();
    this.holder.replaceChildren();
  }

  /** A path stays highlighted if this is the same drawing at another width. */
  show(source, isRedrawn = false) {
    const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    const kept = isRedrawn && this.holder.querySelector('[aria-pressed="true"]')?.dataset.key;
    this.#width = Number(svg.getAttribute("width"));
    this.holder.replaceChildren(svg);
    for (const node of this.nodes) operate(node, () => this.onNode(node.dataset.node));
    operateKey(svg, kept);
    for (const control of this.#saves) control.disabled = false;
  }

  /** As it is shown, with any highlighted path. */
  async #save(format) {
    const source = new XMLSerializer().serializeToString(this.holder.firstChild);
    const svg = new Blob([source], { type: "image/svg+xml" });
    const name = this.title.replace(/: [\d.]+$/, "").replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60);
    download(format === "svg" ? svg : await rastered(svg), `${name}.${format}`);
  }
}

function operate(group, act) {
  group.setAttribute("tabindex", 0);
  group.setAttribute("role", "button");
  group.onclick = act;
  group.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    act();
  };
}

/** Pointing at a path in the key shows it alone, and pressing keeps it so. */
function operateKey(svg, number) {
  const keys = [...svg.querySelectorAll("[data-key]")];
  let kept = keys.find((key) => key.dataset.key === number);
  function highlight(key) {
    for (const part of svg.querySelectorAll("[data-paths]")) {
      const isOn = !key || part.dataset.paths.split(" ").includes(key.dataset.key);
      part.classList.toggle("faint", !isOn);
    }
    for (const other of keys) other.setAttribute("aria-pressed", other === kept);
  }
  for (const key of keys) {
    operate(key, () => highlight((kept = kept === key ? undefined : key)));
    key.onmouseenter = () => highlight(key);
    key.onmouseleave = () => highlight(kept);
  }
  highlight(kept);
}

async function rastered(svg) {
  const image = element("img", { src: URL.createObjectURL(svg) });
  await image.decode();
  const scale = Math.min(PNG_SCALE, TALLEST_PNG / image.height);
  const canvas = element("canvas", { width: image.width * scale, height: image.height * scale });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
