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
    setPressed(id, !isPressed(id));
    changed?.();
  });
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
