// The tools, with one for each kind that can be placed.

/** @import { Frame, Swatch } from "./protocol.js" */
import { breakable, byId, element, whenChanged } from "./dom.js";
import { paintIcon } from "./sprites.js";
import { theme } from "./theme.js";

/** @typedef {{ name: "play" | "select" | "erase" | "place", swatch: Swatch | null }} Tool */

/** @type {Tool} */
let tool = { name: "select", swatch: null };

export const currentTool = () => tool;

/** @param {"play" | "select" | "erase"} name */
function choose(name) {
  byId(`${name}-tool`, HTMLInputElement).checked = true;
  tool = { name, swatch: null };
}

for (const name of /** @type {const} */ (["play", "select", "erase"])) byId(`${name}-tool`).onchange = () => choose(name);

const offerPlay = whenChanged((/** @type {boolean} */ clicks) => {
  byId("play").hidden = !clicks;
  choose(clicks ? "play" : "select");
});

/** @type {(palette: Swatch[], dark: boolean) => void} */
const offerKinds = whenChanged((palette) => {
  const chosen = tool.swatch?.name;
  if (chosen && !palette.some(({ name }) => name === chosen)) choose("select");
  byId("kinds").replaceChildren(...palette.map((swatch) => {
    const onchange = () => (tool = { name: "place", swatch }), icon = element("canvas");
    const input = element("input", { type: "radio", name: "tool", checked: swatch.name === chosen, onchange });
    input.dataset.kind = swatch.name;
    paintIcon(icon, swatch);
    return element("label", { title: `Place a ${swatch.name}` }, input, icon, element("span", {}, ...breakable(swatch.name)));
  }));
});

/** @param {Frame} frame */
export function showPalette({ palette, clicks }) {
  offerPlay(clicks);
  offerKinds(palette ?? [], theme.dark);
}
