// A recording's data, which holds each frame as its difference from the last.

import { WORDS } from "./protocol.js";

/**
 * @typedef {object} Entry An actor as the tape has it.
 * @property {number} id
 * @property {number[]} values its cell, colour, pose, depth in its pile and kind
 */
const COLUMNS = 5, DEPTH = 3;
export const KIND = 4;

/** A Tape winds either way in time that follows what changed on the way. */
export class Tape {
  position = -1;
  /** @type {Map<number, Entry>} */
  actors = new Map();
  #offset = 0; // of the next frame's words
  /** @type {{ gone: Entry[], born: number[] }[]} what each frame played so far cannot tell backward */
  #trail = [];
  #words;
  #frames;

  /**
   * @param {Uint32Array} words
   * @param {{ gone: number, changed: number }[]} frames
   * @param {number} pixels in both layers together
   */
  constructor(words, frames, pixels) {
    this.#words = words;
    this.#frames = frames;
    this.pixels = new Uint32Array(pixels);
  }

  /** @param {number} position */
  windTo(position) {
    while (this.position < position) this.#forward();
    while (this.position > position) this.#backward();
  }

  /** records returns the actors as a live frame has them. */
  records() {
    const sorted = [...this.actors.values()].sort((a, b) => a.values[0] - b.values[0] || a.values[DEPTH] - b.values[DEPTH]);
    const records = new Uint32Array(sorted.length * WORDS);
    sorted.forEach(({ id, values: [cell, color, pose] }, i) => records.set([id, cell, color, pose], i * WORDS));
    return records;
  }

  #forward() {
    const { gone: count } = this.#frames[++this.position], gone = [];
    for (let i = 0, id = 0; i < count; i++) {
      id = (id + this.#words[this.#offset + i]) >>> 0;
      gone.push(/** @type {Entry} */ (this.actors.get(id)));
      this.actors.delete(id);
    }
    this.#trail.push({ gone, born: this.#add(+1) });
    this.#offset += this.#length();
  }

  #backward() {
    this.#offset -= this.#length();
    this.#add(-1);
    const [{ gone, born }] = this.#trail.splice(-1);
    for (const id of born) this.actors.delete(id);
    for (const entry of gone) this.actors.set(entry.id, entry);
    this.position--;
  }

  #length() {
    const { gone, changed } = this.#frames[this.position];
    return gone + changed * (1 + COLUMNS) + this.pixels.length;
  }

  /**
   * #add adds or subtracts a frame's differences, and returns the IDs that are new.
   * @param {1 | -1} sign
   */
  #add(sign) {
    const { gone, changed } = this.#frames[this.position], { pixels } = this, born = [];
    const words = this.#words.subarray(this.#offset + gone);
    for (let i = 0, id = 0; i < changed; i++) {
      id = (id + words[i]) >>> 0;
      let entry = this.actors.get(id);
      if (!entry) {
        this.actors.set(id, (entry = { id, values: Array(COLUMNS).fill(0) }));
        born.push(id);
      }
      for (let column = 0; column < COLUMNS; column++) {
        entry.values[column] = (entry.values[column] + sign * words[(1 + column) * changed + i]) >>> 0;
      }
    }
    for (let i = 0, at = (1 + COLUMNS) * changed; i < pixels.length; i++) pixels[i] += sign * words[at + i];
    return born;
  }
}
