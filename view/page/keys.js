// The keyboard: the program's own keys first, and then the page's shortcuts.

import { edit, send } from "./api.js";
import { changeSpeed, seek, toggleRun } from "./controls.js";
import { byId } from "./dom.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// ownedBy reports whether the focused control has its own use for a key.
function ownedBy(control, { key, shiftKey }) {
  if (control.matches("input[type=range], input[type=radio], pre")) return (key in ARROWS && !shiftKey) || ["Home", "End", " "].includes(key);
  if (control.matches("button, input[type=checkbox], input[type=color]")) return key === " " || key === "Enter";
  return control.matches("input");
}

export function listenToKeys(stage, pointer, inspector) {
  const press = (id) => () => byId(id).click();
  const shortcuts = {
    " ": toggleRun,
    arrowright: () => send("step"), s: () => send("step"),
    arrowleft: () => send("back"), z: () => send("back"),
    home: () => seek(0), end: () => seek(Number(byId("timeline").max)),
    r: press("reset"),
    "[": () => changeSpeed(-1), "]": () => changeSpeed(+1),
    "-": press("zoom-out"), 0: press("zoom-fit"), "+": press("zoom-in"), "=": press("zoom-in"),
    enter: () => pointer.pressCursor(),
    q: press("turn-left"), e: press("turn-right"), delete: press("remove"),
    "?": press("help"),
  };
  addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !stage.frame || ownedBy(event.target, event)) return;
    if (event.shiftKey && key in ARROWS) pointer.moveCursor(...ARROWS[key]);
    else if (stage.frame.keys?.includes(key)) edit("key", { key });
    else if (key === "Escape") return inspector.select(0);
    else if (key.toLowerCase() in shortcuts) shortcuts[key.toLowerCase()]();
    else return;
    event.preventDefault();
  });

  // A control that was used with the mouse does not keep the keys to itself.
  addEventListener("click", (event) => {
    if (event.detail > 0) setTimeout(() => document.activeElement.matches("button, [type=range], [type=radio], [type=checkbox]") && document.activeElement.blur());
  });
}
