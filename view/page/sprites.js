// Paints the shapes that the program defines. Colours are 0xBBGGRR, as in a frame.

import { theme } from "./theme.js";

const shapes = new Map();

export function loadSprites(names) {
  const missing = [...new Set(names)].filter((name) => !shapes.has(name));
  return Promise.all(missing.map(async (name) => {
    const shape = await (await fetch(`api/sprite?${new URLSearchParams({ name })}`)).json();
    for (const part of shape.parts) {
      part.path = new Path2D(part.polygons.map((polygon) => `M${polygon.join(" ")}Z`).join(""));
    }
    shapes.set(name, shape);
  }));
}

function mixed(color, mix, amount) {
  return `rgb(${mix.map((to, i) => ((color >> (8 * i)) & 255) * (1 - amount) + to * amount).join(" ")})`;
}

// paintSprite fills a square canvas with a sprite.
function paintSprite(canvas, name, color, direction = 0) {
  const shape = shapes.get(name), context = canvas.getContext("2d");
  context.reset();
  context.translate(canvas.width / 2, canvas.height / 2);
  context.scale(canvas.width / 100, canvas.height / 100);
  context.rotate((direction * Math.PI) / 180);
  context.lineJoin = "round";
  context.lineWidth = 2 * shape.outline;
  context.strokeStyle = theme.dark ? mixed(color, [255, 255, 255], 0.55) : mixed(color, [0, 0, 0], 0.6);
  for (const part of shape.parts) context.stroke(part.path);
  for (const part of shape.parts) {
    context.fillStyle = mixed(color, part.mix, part.amount);
    context.fill(part.path);
  }
  return canvas;
}

// paintIcon paints a sprite on a canvas of the document, as sharply as the screen allows.
export function paintIcon(canvas, name, hex, direction) {
  canvas.width = canvas.height = Math.round(canvas.clientWidth * devicePixelRatio) || 32;
  paintSprite(canvas, name, parseInt(hex.slice(5, 7) + hex.slice(3, 5) + hex.slice(1, 3), 16), direction);
}

const stamps = new Map();
let stampPixels = 0;

// stamp returns a painted sprite from a cache.
export function stamp(name, color, direction, size) {
  const key = `${name}/${color}/${direction}/${size}/${theme.dark}`;
  if (!stamps.has(key)) {
    stampPixels += Math.max(size * size, 4096);
    if (stampPixels > 3e7) {
      stamps.clear();
      stampPixels = 0;
    }
    stamps.set(key, paintSprite(new OffscreenCanvas(size, size), name, color, direction));
  }
  return stamps.get(key);
}
