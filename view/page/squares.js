// Draws a crowd, as one image in which each actor is a plain square.

/** @import { Camera } from "./camera.js" */
/** @import { Records } from "./protocol.js" */
import { contextOf } from "./dom.js";
import { CELL, COLOR, WORDS } from "./protocol.js";
import { firstFrom } from "./records.js";

/**
 * share deals some cells out evenly among some pixels.
 * @param {number} cells
 * @param {number} pixels
 */
function share(cells, pixels) {
  const pixelOf = new Int32Array(cells), cellsIn = new Int32Array(pixels);
  for (let i = 0; i < cells; i++) cellsIn[(pixelOf[i] = Math.floor((i * pixels) / cells))]++;
  return { pixelOf, cellsIn };
}

/**
 * meanOf returns the mean of n colours, given that of all but the last.
 * @param {number} mean
 * @param {number} last
 * @param {number} n
 */
function meanOf(mean, last, n) {
  let result = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    const old = (mean >> shift) & 255;
    result |= (old + (((last >> shift) & 255) - old) / n + 0.5) << shift;
  }
  return result;
}

const canvas = new OffscreenCanvas(1, 1);
let image = new ImageData(1, 1);
let actorsIn = new Uint32Array(1); // each pixel

/**
 * drawSquares gives a pixel that spans several cells their mean colour, and
 * makes it only as opaque as they are full.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {Records} records
 * @param {boolean} dark whether the ground is
 */
export function drawSquares(context, camera, records, dark) {
  const span = camera.inSight(), area = camera.areaOf(span), { top, left, bottom, right } = span, { cols } = camera;
  const width = Math.min(right - left, area[2]), height = Math.min(bottom - top, area[3]);
  if (width !== image.width || height !== image.height) {
    image = new ImageData(width, height);
    actorsIn = new Uint32Array(width * height);
    Object.assign(canvas, { width, height });
  }
  const across = share(right - left, width), down = share(bottom - top, height);
  const pixels = new Uint32Array(image.data.buffer).fill(0), counts = actorsIn.fill(0);

  for (let i = firstFrom(records, top * cols), end = firstFrom(records, bottom * cols), last = -1; i < end; i += WORDS) {
    const cell = records[i + CELL], row = (cell / cols) | 0, col = cell - row * cols;
    if (cell === last || col < left || col >= right) continue;
    last = cell;
    let color = records[i + COLOR] & 0xffffff;
    // On dark paper, lift the colours so that black and blue can be seen.
    if (dark) color += ((~color >>> 2) & 0x3f3f3f) + ((~color >>> 4) & 0x0f0f0f);
    const x = across.pixelOf[col - left], y = down.pixelOf[row - top], pixel = y * width + x, n = ++counts[pixel];
    if (n > 1) color = meanOf(pixels[pixel], color, n);
    pixels[pixel] = color | (((255 * n) / (across.cellsIn[x] * down.cellsIn[y]) + 0.5) << 24);
  }
  contextOf(canvas).putImageData(image, 0, 0);
  context.imageSmoothingEnabled = false;
  context.drawImage(canvas, ...area);
}
