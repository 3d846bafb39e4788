// What surrounds the work: the title, the dialogs and the theme.

import { button, byId, onClick, onSubmit, setList, setText } from "./dom.js";
import { reportingIn } from "./messages.js";
import { edit, onBoard } from "./state.js";

const VANISHING = ".list button, #step-apply, #lesson-close";

function setUpTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const label = () => setText("theme", isDark() ? "Light" : "Dark");
  // A browser may bar its storage, and the choice then lasts as long as the page.
  try {
    root.dataset.theme = localStorage.getItem("theme") ?? "";
  } catch {}
  onClick("theme", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    label();
    try {
      localStorage.setItem("theme", root.dataset.theme);
    } catch {}
  });
  system.addEventListener("change", label);
  label();
}

function setUpDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.append(
      button("✕", () => dialog.close(), { class: "quiet close", "aria-label": "Close" }),
    );
    for (const opener of document.querySelectorAll(`[data-opens="${dialog.id}"]`)) {
      opener.addEventListener("click", () => {
        for (const line of dialog.querySelectorAll("form .error")) line.textContent = "";
        dialog.showModal();
      });
    }
  }
}

/** Some buttons go when pressed, and a double click must not hit what slides into their place. */
function ignoreSecondClicks() {
  let hasGone = false;
  /** @param {MouseEvent} event */
  const guard = (event) => {
    if (event.detail < 2) {
      hasGone = event.target instanceof Element && event.target.matches(VANISHING);
    } else if (hasGone) {
      event.stopPropagation();
      event.preventDefault();
    }
  };
  addEventListener("click", guard, { capture: true });
}

export function setUpFrame() {
  ignoreSecondClicks();
  setUpTheme();
  setUpDialogs();
  const about = byId("about-form", HTMLFormElement);
  onBoard((board) => {
    setText("title", board.title || "Untitled");
    byId("title").title = board.title;
    setText("author", board.author && `by ${board.author}`);
    setText("prose", board.prose);
    setList("legend", board.legend);
    document.title = board.title ? `${board.title} – satdoku` : "satdoku";
    for (const name of /** @type {const} */ (["title", "author", "prose"])) {
      /** @type {HTMLInputElement} */ (about.elements.namedItem(name)).value = board[name];
    }
  });
  onSubmit("about-form", () =>
    reportingIn(about, async () => {
      await edit({ kind: "describe", ...Object.fromEntries(new FormData(about)) });
      byId("about-dialog", HTMLDialogElement).close();
    }),
  );
}
