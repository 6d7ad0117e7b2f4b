// Draws lines over steps, with axes.

import { grouped, sharpContext } from "./dom.js";
import { theme } from "./theme.js";

/** @typedef {{ color: string, values: (number | undefined)[] }} Line A value for each step, or a gap. */

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;

/**
 * brief writes a number with some function, unless that would take too many digits.
 * @param {number} n
 * @param {(n: number) => string} write
 */
export const brief = (n, write) => (n !== 0 && (Math.abs(n) < 1e-3 || Math.abs(n) >= 1e15) ? n.toExponential(1) : write(n));

/**
 * ticksFor returns a few round numbers that span zero and all the values.
 * @param {Line[]} lines
 */
function ticksFor(lines) {
  let low = 0, high = 0, whole = true;
  for (const value of lines.flatMap((line) => line.values)) {
    low = Math.min(low, value ?? 0);
    high = Math.max(high, value ?? 0);
    whole &&= Number.isInteger(value ?? 0);
  }
  const least = Math.max(high / 4 - low / 4, whole ? 1 : 1e-300), power = 10 ** Math.floor(Math.log10(least));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const first = Math.floor(low / gap), last = Math.max(first + 1, Math.ceil(high / gap));
  return Array.from({ length: last - first + 1 }, (_, i) => (first + i) * gap);
}

/**
 * plot draws the lines as far as one sample, and returns the step at each x.
 * @param {HTMLCanvasElement} canvas
 * @param {number[]} steps
 * @param {Line[]} lines
 * @param {number} now the last sample to draw; later ones only set the axes
 * @param {number} marked the sample to put dots on
 */
export function plot(canvas, steps, lines, now, marked) {
  const context = sharpContext(canvas), { clientWidth, clientHeight } = canvas;
  context.scale(devicePixelRatio, devicePixelRatio);
  const em = parseFloat(getComputedStyle(canvas).fontSize);
  Object.assign(context, { font: `${em}px ${theme.font}`, textAlign: "right", textBaseline: "middle", lineWidth: 2, lineJoin: "round", lineCap: "round" });

  const ticks = ticksFor(lines), labels = ticks.map((tick) => brief(tick, compact)), low = ticks[0], high = ticks[ticks.length - 1];
  const first = steps[0], last = Math.max(steps[steps.length - 1], first + 10);
  const left = Math.max(2 * em, ...labels.map((label) => context.measureText(label).width)) + 7, right = clientWidth - 4, bottom = clientHeight - 1.7 * em;
  const x = (/** @type {number} */ step) => left + ((step - first) / (last - first)) * (right - left);
  const y = (/** @type {number} */ value) => bottom - ((value - low) / (high - low)) * (bottom - 0.7 * em);
  ticks.forEach((tick, i) => {
    context.fillStyle = theme.line;
    context.fillRect(left, Math.round(y(tick)), right - left, 1);
    context.fillStyle = theme.muted;
    context.fillText(labels[i], left - 6, y(tick));
  });
  context.fillText(`step ${grouped(last)}`, right, bottom + 1.1 * em);
  context.textAlign = "left";
  context.fillText(grouped(first), left, bottom + 1.1 * em);
  if (marked !== now) context.fillRect(Math.round(x(steps[marked])), y(high), 1, bottom - y(high));

  for (const { color, values } of lines) {
    context.strokeStyle = context.fillStyle = color;
    context.beginPath();
    values.slice(0, now + 1).forEach((value, i) => {
      if (value === undefined) return;
      // A line starts with a speck, so that a value between two gaps shows.
      if (values[i - 1] === undefined) context.moveTo(x(steps[i]) - 0.1, y(value));
      context.lineTo(x(steps[i]), y(value));
    });
    context.stroke();
    context.beginPath();
    if (values[marked] !== undefined) context.arc(x(steps[marked]), y(values[marked]), 3, 0, 2 * Math.PI);
    context.fill();
  }
  return (/** @type {number} */ at) => first + ((at - left) / (right - left)) * (last - first);
}
