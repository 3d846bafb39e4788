// The list of the puzzle's rules, and the form in which one is added or changed.

import { button, byId, make, onClick, onSubmit, setText } from "./dom.js";
import { ruleControl } from "./forms.js";
import { watchFormulas } from "./formulas.js";
import { pointsAt } from "./grid.js";
import { refuse, reportingIn } from "./messages.js";
import { focusGrid, selected, selection } from "./selection.js";
import { board, edit, onBoard } from "./state.js";
import { showPanel } from "./tabs.js";

/** @import {CatalogEntry, Menus, Rule, RuleForm} from "./types.js" */

/** @type {CatalogEntry[]} */
let catalog = [];
/** @type {{read: () => RuleForm, key?: string} | undefined} */
let editing;

/** @param {RuleForm} [form] @param {string} [key] Of the rule to replace. */
export function openForm(form, key) {
  const { element, read } = ruleControl(catalog, form);
  editing = { read, key };
  watchFormulas(element, () => ({ form: read(), rule: key }));
  setText("rule-form-title", key ? "Change the rule" : "Add a rule");
  setText("rule-error", "");
  byId("rule-fields").replaceChildren(element);
  byId("rule-form").hidden = false;
  byId("toolbox").hidden = true;
  showPanel("clues");
  const inputs = form ? [...element.querySelectorAll("input:not([type]), .formula")] : [];
  const wanted = inputs.find((each) => "value" in each && !each.value) ?? inputs.at(-1);
  (wanted instanceof HTMLElement ? wanted : element.querySelector("select"))?.focus();
}

function closeForm() {
  const hadFocus = byId("rule-form").contains(document.activeElement);
  editing = undefined;
  byId("rule-form").hidden = true;
  byId("toolbox").hidden = false;
  if (hadFocus) focusGrid();
}

/** @param {Rule} rule @param {number} at */
function entry(rule, at) {
  const remove = async () => {
    await edit({ kind: "remove", rule: rule.key, aloud: true }).catch(refuse);
    const rest = byId("rules").children;
    (rest[at] ?? rest[at - 1])?.querySelector("button")?.focus({ preventScroll: true });
  };
  const item = make(
    "li",
    {},
    make("span", {}, rule.name),
    button("Edit", () => openForm(rule.form, rule.key), {
      class: "quiet",
      "aria-label": `Edit: ${rule.name}`,
    }),
    button("✕", remove, { class: "quiet", "aria-label": `Remove: ${rule.name}`, title: "Remove" }),
  );
  return pointsAt(item, rule.cells);
}

/** The newest come first, after those on the selected cell. */
function list() {
  const isNear = (/** @type {Rule} */ rule) =>
    selected.length === 1 && rule.cells.includes(selected[0]);
  const rules = [...board.rules].reverse().sort((one, other) => +isNear(other) - +isNear(one));
  const shown = rules.map((rule) => `${rule.key}${isNear(rule)}`).join();
  if (byId("rules").dataset.shown === shown) return;
  byId("rules").dataset.shown = shown;
  const items = rules.map(entry);
  for (const [at, item] of items.entries()) item.classList.toggle("near", isNear(rules[at]));
  byId("rules").replaceChildren(...items);
}

/** @param {Menus} menus */
export function setUpRules(menus) {
  catalog = menus.catalog;
  onClick("any-rule", () => openForm());
  onClick("rule-cancel", closeForm);
  byId("rule-form").addEventListener("keydown", (event) => event.key === "Escape" && closeForm());
  onSubmit("rule-form", (element) =>
    reportingIn(element, async () => {
      if (!editing) return;
      await edit({
        kind: editing.key ? "replace" : "add",
        rule: editing.key,
        form: editing.read(),
      });
      closeForm();
    }),
  );
  selection.addEventListener("change", list);
  onBoard(({ rules }, isFresh) => {
    if (isFresh || (editing?.key && !rules.some((rule) => rule.key === editing?.key))) closeForm();
    list();
  });
}
