// Paints the sprites that the program defines. Colours are 0xBBGGRR, as in a frame.

/** @import { Look } from "./protocol.js" */
import { blobOf, contextOf } from "./dom.js";
import { theme } from "./theme.js";

/** @type {Map<string, Look & { paths: Path2D[], image: ImageBitmap | null }>} */
const looks = new Map();

/**
 * @param {string[]} names
 * @param {(name: string) => Promise<Look>} load is called for those that are new
 */
export async function loadSprites(names, load) {
  await Promise.all([...new Set(names)].filter((name) => !looks.has(name)).map(async (name) => {
    const look = await load(name);
    const paths = (look.parts ?? []).map(({ polygons }) => new Path2D(polygons?.map((polygon) => `M${polygon.join(" ")}Z`).join("")));
    looks.set(name, { ...look, paths, image: look.png ? await createImageBitmap(blobOf(look.png)) : null });
  }));
}

/** @type {(color: number) => number[]} */
export const channelsOf = (color) => [color & 255, (color >> 8) & 255, (color >> 16) & 255];

/** @type {(color: number) => string} */
export const hexOf = (color) => `#${channelsOf(color).map((c) => c.toString(16).padStart(2, "0")).join("")}`;

/** @type {(hex: string) => number} */
export const colorOf = (hex) => parseInt(hex.slice(5, 7) + hex.slice(3, 5) + hex.slice(1, 3), 16);

/** @type {(color: number, mix: number[], amount: number) => string} */
const mixed = (color, mix, amount) => `rgb(${channelsOf(color).map((c, i) => Math.round(c + (mix[i] - c) * amount)).join(" ")})`;

/**
 * paint fills a square canvas with a sprite.
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 * @param {string} name
 * @param {number} color
 * @param {number} direction
 * @param {boolean} dark whether the ground is
 */
function paint(canvas, name, color, direction, dark) {
  const look = looks.get(name), context = contextOf(canvas);
  if (!look) return;
  context.translate(canvas.width / 2, canvas.height / 2);
  context.scale(canvas.width / 100, canvas.height / 100);
  if (!look.upright) context.rotate((direction * Math.PI) / 180);
  context.imageSmoothingQuality = "high";
  if (look.image) context.drawImage(look.image, -50, -50, 100, 100);
  context.lineJoin = "round";
  context.lineWidth = 2 * look.outline;
  context.strokeStyle = dark ? mixed(color, [255, 255, 255], 0.55) : mixed(color, [0, 0, 0], 0.6);
  for (const path of look.paths) context.stroke(path);
  look.parts?.forEach(({ mix, amount }, i) => {
    context.fillStyle = mixed(color, mix, amount);
    context.fill(look.paths[i]);
  });
}

/**
 * paintIcon paints a sprite on a small canvas of the document.
 * @param {HTMLCanvasElement} canvas
 * @param {{ sprite: string, color: string, direction?: number }} actor
 */
export function paintIcon(canvas, { sprite, color, direction = 0 }) {
  canvas.width = canvas.height = Math.round(64 * devicePixelRatio);
  paint(canvas, sprite, colorOf(color), direction, theme.dark);
}

/** @type {Map<string, OffscreenCanvas>} */
const stamps = new Map();
let stampPixels = 0;

/**
 * stamp returns a painted sprite from a cache.
 * @param {string} name
 * @param {number} color
 * @param {number} direction
 * @param {number} size
 */
export function stamp(name, color, direction, size, dark = theme.dark) {
  const key = `${color}/${direction}/${size}/${dark}/${name}`;
  let canvas = stamps.get(key);
  if (!canvas) {
    stampPixels += Math.max(size * size, 4096);
    if (stampPixels > 3e7) {
      stamps.clear();
      stampPixels = 0;
    }
    stamps.set(key, (canvas = new OffscreenCanvas(size, size)));
    paint(canvas, name, color, direction, dark);
  }
  return canvas;
}
