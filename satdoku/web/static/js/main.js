import { setUpAnswer } from "./answer.js";
import { ask, connection, watchServer } from "./api.js";
import { setUpComparing } from "./compare.js";
import { setUpExporting } from "./exporting.js";
import { setUpFrame } from "./frame.js";
import { setUpGrid } from "./grid.js";
import { setUpLearning } from "./learn.js";
import { refuse } from "./messages.js";
import { setUpModes } from "./modes.js";
import { openFirst, setUpOpening } from "./opening.js";
import { setUpPictures } from "./picture.js";
import { setUpRules } from "./rules.js";
import { setUpSelection } from "./selection.js";
import { setUpHistory } from "./state.js";
import { setUpTabs } from "./tabs.js";
import { setUpTools } from "./tools.js";
import { setUpTyping } from "./typing.js";

watchServer();
setUpFrame();
setUpTabs();
try {
  /** @type {import("./types.js").Menus} */
  const menus = await ask("menus", {});
  // Each hears of a new puzzle in this order, and the others need the grid's cells.
  setUpGrid();
  setUpSelection();
  setUpHistory();
  setUpModes();
  setUpTyping();
  setUpTools(menus);
  setUpRules(menus);
  setUpAnswer();
  setUpLearning();
  setUpComparing(menus);
  setUpExporting(menus);
  setUpPictures();
  setUpOpening(menus);
  await openFirst(menus);
} catch (error) {
  refuse(error);
  connection.addEventListener("online", () => location.reload());
}
