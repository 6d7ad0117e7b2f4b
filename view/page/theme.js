// Light and dark. The colours are in the style sheet; canvases borrow them here.

import { byId, element } from "./dom.js";

const systemDark = matchMedia("(prefers-color-scheme: dark)");

export const theme = { dark: false, paper: "", line: "", muted: "", accent: "", font: "" };

function read() {
  const chosen = document.documentElement.dataset.theme;
  theme.dark = chosen ? chosen === "dark" : systemDark.matches;
  const probe = document.body.appendChild(element("span"));
  for (const name of ["paper", "line", "muted", "accent"]) {
    probe.style.color = `var(--${name})`;
    theme[name] = getComputedStyle(probe).color;
  }
  theme.font = getComputedStyle(probe).fontFamily;
  probe.remove();
}

export function watchTheme(onChange) {
  const changed = () => {
    read();
    onChange();
  };
  systemDark.onchange = changed;
  byId("theme").onclick = () => {
    document.documentElement.dataset.theme = theme.dark ? "light" : "dark";
    changed();
  };
  read();
}
