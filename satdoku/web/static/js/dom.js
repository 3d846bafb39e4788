/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page has no ${id}`);
  return /** @type {T} */ (found);
}

/**
 * Strings become text nodes, so nothing that a user wrote is ever parsed as markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {Record<string, string>} attributes
 */
export function button(label, act, attributes = {}) {
  const element = make("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", act);
  return element;
}

/** @param {string} id @param {() => unknown} act */
export function onClick(id, act) {
  byId(id).addEventListener("click", act);
}

/** @param {string} id @param {(form: HTMLFormElement) => unknown} act */
export function onSubmit(id, act) {
  const form = byId(id, HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(form);
  });
}

/** @param {string} id @param {string} text */
export function setText(id, text) {
  byId(id).textContent = text;
}

/** @param {string} id @param {string[]} lines */
export function setList(id, lines) {
  byId(id).replaceChildren(...lines.map((line) => make("li", {}, line)));
}

/** @param {string} id */
export function isPressed(id) {
  return byId(id).getAttribute("aria-pressed") === "true";
}

/** @param {string} id @param {boolean} pressed */
export function setPressed(id, pressed) {
  byId(id).setAttribute("aria-pressed", String(pressed));
}

/** @param {string} id @param {() => unknown} [changed] */
export function onToggle(id, changed) {
  onClick(id, () => {
    if (byId(id).ariaDisabled === "true") return;
    setPressed(id, !isPressed(id));
    changed?.();
  });
}

/** One tab stop for all the buttons in it, with arrow keys between them. @param {HTMLElement} element */
export function asToolbar(element) {
  const buttons = [...element.querySelectorAll("button")];
  const stopAt = (/** @type {EventTarget | null} */ target) => {
    for (const each of buttons) each.tabIndex = each === target ? 0 : -1;
  };
  element.setAttribute("role", "toolbar");
  element.addEventListener("focusin", ({ target }) => stopAt(target));
  element.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const at = buttons.findIndex((each) => each.tabIndex === 0);
    buttons.at((at + step) % buttons.length)?.focus();
  });
  stopAt(buttons[0]);
}

/** @param {string} name @param {BlobPart} data */
export function download(name, data) {
  const href = URL.createObjectURL(new Blob([data]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {EventTarget | null} target */
export function takesText(target) {
  return target instanceof Element && target.matches("textarea, input:not([type])");
}

/** @param {string} title @param {HTMLElement[]} buttons */
export function group(title, buttons) {
  const row = make("div", { class: "row", role: "group", "aria-label": title }, ...buttons);
  return make("div", { class: "stack" }, make("h3", {}, title), row);
}
