// Which part of the world is on the canvas. All lengths are in device pixels.

export class Camera {
  rows = 1;
  cols = 1;
  width = 1;
  height = 1;
  size = 1; // of a cell
  x = 0; // of the world's top left corner
  y = 0;
  fitted = true;

  // frame adapts to the sizes of the world and of the canvas.
  frame(rows, cols, width, height) {
    this.fitted ||= rows !== this.rows || cols !== this.cols;
    Object.assign(this, { rows, cols, width, height });
    if (this.fitted) this.fit();
  }

  fit() {
    const { width, height, rows, cols } = this;
    const margin = 12 * devicePixelRatio, buttons = 32 * devicePixelRatio;
    const sizeIn = (room) => Math.min((width - 2 * margin) / cols, (room - 2 * margin) / rows, 120 * devicePixelRatio);
    // Keep clear of the zoom buttons, unless they have room at the side.
    const room = width - cols * sizeIn(height) > 8 * buttons ? height : height - buttons;
    const size = Math.max(sizeIn(room), 1e-6);
    this.size = this.fitSize = size > 6 ? Math.floor(size) : size;
    this.x = Math.round((width - cols * this.size) / 2);
    this.y = Math.round((room - rows * this.size) / 2);
    this.fitted = true;
  }

  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const size = Math.max(this.fitSize / 2, Math.min(this.size * factor, 240 * devicePixelRatio));
    const growth = size / this.size - 1;
    this.size = size;
    this.pan((this.x - x) * growth, (this.y - y) * growth);
  }

  // pan keeps the middle of the canvas over the world.
  pan(dx, dy) {
    const limit = (corner, middle, cells) => Math.max(middle - cells * this.size, Math.min(corner, middle));
    this.x = limit(this.x + dx, this.width / 2, this.cols);
    this.y = limit(this.y + dy, this.height / 2, this.rows);
    this.fitted = false;
  }

  // reveal brings a cell to the middle if it is out of sight.
  reveal({ row, col }) {
    const x = this.left(col + 0.5), y = this.top(row + 0.5);
    if (x < 0 || y < 0 || x > this.width || y > this.height) this.pan(this.width / 2 - x, this.height / 2 - y);
  }

  left(col) {
    return Math.round(this.x + col * this.size);
  }

  top(row) {
    return Math.round(this.y + row * this.size);
  }

  cellAt(x, y) {
    const row = Math.floor((y - this.y) / this.size), col = Math.floor((x - this.x) / this.size);
    return row >= 0 && col >= 0 && row < this.rows && col < this.cols ? { row, col } : null;
  }
}
