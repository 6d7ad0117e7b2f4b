// Draws the world.

import { CELL, COLOR, ID, POSE, WORDS } from "./api.js";
import { Camera } from "./camera.js";
import { sharpContext } from "./dom.js";
import { stamp } from "./sprites.js";
import { theme } from "./theme.js";

const SMALLEST_SPRITE = 7; // in pixels; below this an actor is a plain square
const MOST_SPRITES = 15000; // in sight at once

export class Stage {
  camera = new Camera();
  frame = null;
  cursor = null; // the cell under the pointer or the keyboard's cursor
  selected = null; // the cell of the actor being followed
  #scratch = new OffscreenCanvas(1, 1);
  #scheduled = false;

  constructor(canvas) {
    this.canvas = canvas;
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  // actorAt returns the ID of the top actor in a cell, or 0.
  actorAt({ row, col }) {
    const { records, cols } = this.frame;
    for (let i = 0; i < records.length; i += WORDS) {
      if (records[i + CELL] === row * cols + col) return records[i + ID];
    }
    return 0;
  }

  redraw() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => {
      this.#scheduled = false;
      this.draw();
    });
  }

  draw() {
    const { frame, camera, canvas } = this;
    if (!frame) return;
    const context = sharpContext(canvas);
    camera.frame(frame.rows, frame.cols, canvas.width, canvas.height);
    const x = camera.left(0), y = camera.top(0);
    const area = [x, y, Math.max(1, camera.left(frame.cols) - x), Math.max(1, camera.top(frame.rows) - y)];
    context.fillStyle = theme.line;
    context.fillRect(x - 1, y - 1, area[2] + 2, area[3] + 2);
    context.fillStyle = theme.paper;
    context.fillRect(...area);
    if (frame.ground) this.#drawGround(context, area);
    if (camera.size >= 12) this.#drawLines(context, area);

    const inSight = Math.min(frame.actors, (canvas.width * canvas.height) / camera.size ** 2);
    const crowd = inSight * Math.min(1, frame.actors / (frame.rows * frame.cols));
    if (camera.size >= SMALLEST_SPRITE && crowd <= MOST_SPRITES) this.#drawSprites(context);
    else this.#drawSquares(context);

    this.#ring(context, this.cursor, theme.muted, 1.5);
    this.#ring(context, this.selected, theme.accent, 3);
  }

  #drawGround(context, area) {
    const { rows, cols, ground, pixels } = this.frame;
    context.imageSmoothingEnabled = this.camera.size * ground < 1;
    context.drawImage(this.#bitmap(new ImageData(pixels, Math.ceil(cols / ground))), 0, 0, cols / ground, rows / ground, ...area);
    context.imageSmoothingEnabled = true;
  }

  #drawLines(context, [x, y, width, height]) {
    const { camera } = this;
    context.fillStyle = theme.dark ? "#ffffff14" : "#00000014";
    for (let col = Math.max(1, Math.floor(-x / camera.size)); col < camera.cols && camera.left(col) < camera.width; col++) {
      context.fillRect(camera.left(col), y, 1, height);
    }
    for (let row = Math.max(1, Math.floor(-y / camera.size)); row < camera.rows && camera.top(row) < camera.height; row++) {
      context.fillRect(x, camera.top(row), width, 1);
    }
  }

  // #eachInSight goes backward, so that the top of a shared cell comes last.
  #eachInSight(visit) {
    const { camera, frame: { records, cols } } = this;
    for (let i = records.length - WORDS; i >= 0; i -= WORDS) {
      const col = records[i + CELL] % cols, row = (records[i + CELL] - col) / cols;
      const x = camera.left(col), y = camera.top(row);
      if (x < camera.width && y < camera.height && x + camera.size >= 0 && y + camera.size >= 0) {
        visit(x, y, Math.max(x + 1, camera.left(col + 1)), Math.max(y + 1, camera.top(row + 1)), records[i + COLOR], records[i + POSE]);
      }
    }
  }

  #drawSprites(context) {
    const size = Math.floor(this.camera.size), known = new Map();
    this.#eachInSight((x, y, _right, _bottom, color, pose) => {
      const key = pose * 2 ** 24 + (color & 0xffffff);
      if (!known.has(key)) known.set(key, stamp(this.frame.sprites[pose >>> 16], color & 0xffffff, pose & 0xffff, size));
      context.drawImage(known.get(key), x, y);
    });
  }

  #drawSquares(context) {
    const { width, height } = this.camera;
    const image = new ImageData(width, height), pixels = new Uint32Array(image.data.buffer);
    this.#eachInSight((left, top, right, bottom, color) => {
      // On dark paper, lift the colours so that black and blue can be seen.
      if (theme.dark) color += ((~color >>> 2) & 0x3f3f3f) + ((~color >>> 4) & 0x0f0f0f);
      for (let y = Math.max(0, top); y < Math.min(bottom, height); y++) {
        for (let x = Math.max(0, left); x < Math.min(right, width); x++) pixels[y * width + x] = color;
      }
    });
    context.drawImage(this.#bitmap(image), 0, 0);
  }

  #bitmap(image) {
    Object.assign(this.#scratch, { width: image.width, height: image.height });
    this.#scratch.getContext("2d").putImageData(image, 0, 0);
    return this.#scratch;
  }

  #ring(context, cell, color, thickness) {
    if (!cell) return;
    const { camera } = this, side = Math.max(camera.size, 10 * devicePixelRatio);
    context.strokeStyle = color;
    context.lineWidth = thickness * devicePixelRatio;
    context.beginPath();
    context.roundRect(camera.left(cell.col + 0.5) - side / 2, camera.top(cell.row + 0.5) - side / 2, side, side, side / 7);
    context.stroke();
  }
}
