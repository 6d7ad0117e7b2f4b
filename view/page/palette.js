// The tools, with one for each kind that can be placed.

import { byId, element } from "./dom.js";
import { paintIcon } from "./sprites.js";
import { theme } from "./theme.js";

let shown = "";

// currentTool returns the chosen tool and, for "place", its kind.
export function currentTool() {
  const input = byId("tools").querySelector(":checked");
  return { tool: input.value, kind: input.dataset.kind };
}

export function showPalette({ palette, clicks }) {
  const key = JSON.stringify([palette, clicks, theme.dark]);
  if (key === shown) return;
  const tools = byId("tools"), chosen = currentTool().kind;
  const choose = (value) => (tools.querySelector(`[value=${value}]`).checked = true);
  if (chosen) choose("select");
  if (clicks && !shown) choose("play");
  shown = key;
  byId("play-tool").hidden = !clicks;
  for (const old of tools.querySelectorAll(".kind")) old.remove();
  for (const { name, sprite, color } of palette) {
    const input = element("input", { type: "radio", name: "tool", value: "place", checked: name === chosen });
    input.dataset.kind = name;
    const words = name.split(/(?=\p{Lu}\p{Ll})/u).flatMap((word) => [word, element("wbr")]);
    const icon = element("canvas");
    tools.append(element("label", { className: "kind" }, input, icon, element("span", {}, ...words)));
    paintIcon(icon, sprite, color);
  }
}
