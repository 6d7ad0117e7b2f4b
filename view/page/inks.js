// Chooses the colours of the chart's lines.

/** @import { Swatch } from "./protocol.js" */
import { channelsOf, colorOf } from "./sprites.js";

const STOCK = ["#2f7fd1", "#e8743b", "#19a979", "#d6478f", "#945ecf", "#b8960c", "#13a4b4", "#8a94a0"].map((hex) => channelsOf(colorOf(hex)));
const APART = 70; // how far two colours must be to be told apart, of a channel's 255

/**
 * toned returns a colour that can be seen in both themes.
 * @param {number[]} channels
 */
function toned(channels) {
  const [red, green, blue] = channels, light = (0.3 * red + 0.59 * green + 0.11 * blue) / 255;
  const lift = Math.max(0, (0.42 - light) / (1 - light));
  return channels.map((c) => Math.round(light > 0.5 ? (c * 0.45) / light : c + (255 - c) * lift));
}

/**
 * colorsFor gives a series that is named after a kind that kind's colour, and any
 * other a stock one. It avoids those that look like an earlier series'.
 * @param {string[]} names
 * @param {Swatch[]} palette
 */
export function colorsFor(names, palette) {
  /** @type {number[][]} */
  const taken = [];
  const distinct = (/** @type {number[]} */ ink) => taken.every((other) => Math.hypot(...ink.map((c, i) => c - other[i])) >= APART);
  for (const name of names) {
    const own = palette.filter((swatch) => swatch.name === name).map(({ color }) => toned(channelsOf(colorOf(color))));
    taken.push([...own, ...STOCK].find(distinct) ?? STOCK[taken.length % STOCK.length]);
  }
  return taken.map((ink) => `rgb(${ink.join(" ")})`);
}
