// In a narrow window the panels share one place, and tabs choose among them.

import { byId } from "./dom.js";

const NAMES = /** @type {const} */ (["params", "tools", "inspector", "chart"]);

/** @param {typeof NAMES[number]} chosen */
export function openPanel(chosen) {
  for (const name of NAMES) {
    byId(`${name}-tab`).ariaPressed = String(name === chosen);
    byId(`${name}-panel`).classList.toggle("open", name === chosen);
  }
}

for (const name of NAMES) byId(`${name}-tab`).onclick = () => openPanel(name);
openPanel("chart");
