// A message that shows for a moment, always in sight.

import { byId, setText } from "./dom.js";

let timer = 0;

/**
 * @param {string} text
 * @param {() => void} [undo] is offered as a button
 */
export function notify(text, undo) {
  setText("notice-text", text);
  byId("notice").hidden = false;
  byId("notice-undo").hidden = !undo;
  byId("notice-undo").onclick = undo ?? null;
  clearTimeout(timer);
  timer = setTimeout(dismiss, (undo ? 8000 : 4000) + 40 * text.length);
}

function dismiss() {
  byId("notice").hidden = true;
}

byId("notice-undo").addEventListener("click", dismiss);
