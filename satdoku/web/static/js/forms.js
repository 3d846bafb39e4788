// A form for any rule, built from the catalog. Nothing here knows a rule by name.

import { button, make } from "./dom.js";
import { selected } from "./selection.js";
import { board } from "./state.js";

/** @import {CatalogEntry, Field, RuleForm} from "./types.js" */
/** @typedef {{element: HTMLElement, read: () => any}} Control */

const LONG_KINDS = ["cell-lists", "cell-groups", "formula", "number-lists", "layout"];

/** @param {string} name */
function spelt(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/[-_]/g, " ");
}

/** @param {CatalogEntry[]} catalog @param {RuleForm[]} forms @returns {Control} */
function nestedRules(catalog, forms) {
  /** @type {Set<Control>} */
  const parts = new Set();
  const adding = button("Add a part", () => add().element.querySelector("select")?.focus());
  const element = make("div", { class: "stack" }, adding);
  /** @param {RuleForm} [form] */
  function add(form) {
    const part = ruleControl(catalog, form);
    const remove = () => {
      parts.delete(part);
      part.element.remove();
      adding.focus();
    };
    part.element.classList.add("card");
    part.element.append(button("Remove this part", remove, { class: "quiet" }));
    parts.add(part);
    adding.before(part.element);
    return part;
  }
  for (const form of forms) add(form);
  return { element, read: () => [...parts].map((part) => part.read()) };
}

/** @param {Field} field @param {any} value @returns {Control} */
function fieldControl(field, value) {
  const label = spelt(field.name);
  if (field.kind === "flag") {
    const box = make("input", { type: "checkbox", name: field.name });
    box.checked = value === true;
    return { element: make("label", { class: "check" }, box, label), read: () => box.checked };
  }
  const isLong = LONG_KINDS.includes(field.kind);
  const attributes = { name: field.name, autocomplete: "off", spellcheck: "false" };
  const input =
    field.kind === "choice"
      ? make("select", attributes, ...field.choices.map((choice) => new Option(choice)))
      : make(isLong ? "textarea" : "input", { ...attributes, placeholder: field.hint });
  if (value) input.value = value;
  if (field.kind === "formula") input.classList.add("formula");
  if (isLong) input.setAttribute("rows", `${Math.min(input.value.split("\n").length + 1, 10)}`);
  const element = make(
    "div",
    {},
    make("label", {}, field.required ? label : `${label} (optional)`, input),
  );
  if (field.kind.startsWith("cell")) {
    const take = () => {
      const earlier = isLong && input.value.trim() ? `${input.value.trim()}\n` : "";
      input.value = earlier + selected.join(" ");
    };
    const text = isLong ? "Add the selection" : "Use the selection";
    element.append(
      button(text, take, { class: "quiet", "aria-label": `${text} as ${field.name}` }),
    );
  }
  return { element, read: () => input.value };
}

/** Without a form, it starts from the selection. @param {CatalogEntry[]} catalog @param {RuleForm} [form] @returns {Control} */
export function ruleControl(catalog, form) {
  const type = make(
    "select",
    { name: "type" },
    ...catalog.map((entry) => new Option(spelt(entry.type), entry.type)),
  );
  const body = make("div", { class: "stack" });
  const layers = board.layers.map((name) => new Option(`The layer ${name}`, name));
  const layer = make("select", { name: "layer" }, new Option("The digits", ""), ...layers);
  const reads = make("label", {}, "It reads", layer);
  layer.value = form?.layer ?? "";
  /** @type {[string, Control][]} */
  let controls = [];
  /** @param {RuleForm["fields"]} [values] */
  function build(values) {
    const { summary, fields, readsLayers } = catalog[type.selectedIndex];
    const placed = fields.find((field) => field.required && field.kind.startsWith("cell"));
    const names = selected.slice(0, placed?.kind === "cell" ? 1 : undefined).join(" ");
    const start = values ?? (placed ? { [placed.name]: names } : {});
    controls = fields.map((field) => [
      field.name,
      field.kind === "rules"
        ? nestedRules(catalog, start[field.name] ?? [])
        : fieldControl(field, start[field.name] ?? field.usual),
    ]);
    body.replaceChildren(make("small", {}, summary), ...controls.map(([, each]) => each.element));
    if (readsLayers && layers.length) body.append(reads);
    else layer.value = "";
  }
  if (form) type.value = form.type;
  build(form?.fields);
  type.addEventListener("change", () => build());
  return {
    element: make("div", { class: "stack" }, make("label", {}, "Rule", type), body),
    read: () => ({
      type: type.value,
      layer: layer.value,
      fields: Object.fromEntries(controls.map(([name, each]) => [name, each.read()])),
    }),
  };
}
