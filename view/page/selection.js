// Which actor the page follows.

import { openPanel } from "./panels.js";
import { source } from "./source.js";
import { stage } from "./stage.js";

/** selected returns the actor's ID, or 0. */
export const selected = () => stage.marks.selected;

/** Has the event "change". */
export const selection = new EventTarget();

/**
 * select follows an actor, and brings both it and the inspector into sight.
 * @param {number} id 0 for none
 */
export function select(id) {
  if (id) openPanel("inspector");
  if (id === selected()) return;
  stage.mark({ selected: id });
  if (stage.selectedCell) stage.camera.reveal(stage.selectedCell);
  source.follow(id);
  selection.dispatchEvent(new Event("change"));
}
