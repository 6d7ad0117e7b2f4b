// Uses the tools on the world, with a pointer or with the keyboard's cursor.

import { edit } from "./api.js";
import { setText } from "./dom.js";
import { currentTool } from "./palette.js";

// between returns the cells after one, up to and including another.
function between(from, to) {
  const steps = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col));
  const along = (a, b, i) => Math.round(a + ((b - a) * (i + 1)) / steps);
  return Array.from({ length: steps }, (_, i) => ({ row: along(from.row, to.row, i), col: along(from.col, to.col, i) }));
}

export class Pointer {
  #drag = null; // what moving and releasing do, while a button is down

  constructor(stage, inspector) {
    Object.assign(this, { stage, inspector });
    const { canvas, camera } = stage;
    const point = (event) => [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio];
    canvas.onpointerdown = (event) => {
      if (!stage.frame || this.#drag) return;
      canvas.setPointerCapture(event.pointerId);
      const cell = camera.cellAt(...point(event));
      this.#drag = (event.button === 0 && cell && this.#press(cell)) || this.#pan(...point(event));
    };
    canvas.onpointermove = (event) => {
      if (!event.isPrimary) return;
      this.#drag?.move(camera.cellAt(...point(event)), ...point(event));
      this.#point(camera.cellAt(...point(event)));
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      if (event.type === "pointerup") this.#drag?.release?.(camera.cellAt(...point(event)));
      this.#drag = null;
    };
    canvas.onpointerleave = () => this.#point(null);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      camera.zoom(Math.exp(-Math.max(-100, Math.min(100, event.deltaY * (event.deltaMode ? 30 : 1))) / 400), ...point(event));
      stage.redraw();
    }, { passive: false });
  }

  moveCursor(rows, cols) {
    const { cursor, selected, camera, canvas } = this.stage;
    const limit = (value, size) => Math.max(0, Math.min(value, size - 1));
    const cell = cursor ? { row: limit(cursor.row + rows, camera.rows), col: limit(cursor.col + cols, camera.cols) } : selected ?? { row: 0, col: 0 };
    canvas.focus();
    camera.reveal(cell);
    this.#point(cell);
  }

  pressCursor() {
    if (this.stage.cursor) this.#press(this.stage.cursor);
  }

  #point(cell) {
    const { stage } = this;
    if (cell?.row === stage.cursor?.row && cell?.col === stage.cursor?.col) return;
    stage.cursor = cell;
    setText("place", cell ? `(${cell.row}, ${cell.col})` : "");
    stage.redraw();
  }

  // #press uses the tool on a cell, and returns what a drag from there does.
  #press(start) {
    const { tool, kind } = currentTool();
    if (tool === "play") return void edit("click", { cells: [start] });
    if (tool !== "select") return this.#paint(tool, kind, start);
    const actor = this.stage.actorAt(start);
    this.inspector.select(actor);
    return actor && {
      move() {},
      release: (end) => end && between(start, end).length && edit("move", { actor, cells: [end] }),
    };
  }

  #paint(op, kind, last) {
    const stroke = Date.now(), done = new Set();
    const paint = (cells) => {
      cells = cells.filter(({ row, col }) => !done.has(`${row},${col}`) && done.add(`${row},${col}`));
      while (cells.length) edit(op, { kind, stroke, cells: cells.splice(0, 1000) });
    };
    paint([last]);
    return {
      move(cell) {
        if (cell) paint(last ? between(last, cell) : [cell]);
        last = cell;
      },
    };
  }

  #pan(lastX, lastY) {
    return {
      move: (_cell, x, y) => {
        if (x === lastX && y === lastY) return;
        this.stage.camera.pan(x - lastX, y - lastY);
        [lastX, lastY] = [x, y];
        this.stage.redraw();
      },
    };
  }
}
