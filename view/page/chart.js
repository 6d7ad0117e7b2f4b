// The chart of counts by kind. Its legend turns each line on and off.

import { byId, element, sharpContext } from "./dom.js";
import { theme } from "./theme.js";

const COLORS = ["#2f7fd1", "#e8743b", "#19a979", "#d6478f", "#945ecf", "#b8960c", "#13a4b4", "#8a94a0"];

const lines = new Map(); // by kind
let samples = [];

// colorOf returns a kind's own colour, toned to suit both themes, unless
// another line has that.
function colorOf(kind, palette) {
  const own = palette.find((swatch) => swatch.name === kind)?.color;
  const toned = `oklch(from ${own} clamp(0.55, l, 0.74) min(c * 1.5, 0.19) h)`;
  return own && ![...lines.values()].some((line) => line.color === toned) ? toned : COLORS[lines.size % COLORS.length];
}

export function showChart({ chart: latest, palette }) {
  samples = latest.map(({ step, counts }) => ({ step, counts: new Map(Object.entries(counts)) }));
  const now = samples.at(-1).counts;
  for (const kind of now.keys()) {
    if (lines.has(kind)) continue;
    const color = colorOf(kind, palette);
    const box = element("input", { type: "checkbox", checked: true, onchange: drawChart }), count = element("b");
    box.style.accentColor = color;
    lines.set(kind, { color, box, count, row: byId("legend").appendChild(element("label", {}, box, kind, count)) });
  }
  for (const [kind, line] of lines) {
    line.row.hidden = !now.has(kind);
    line.count.textContent = (now.get(kind) ?? 0).toLocaleString("en");
  }
  drawChart();
}

// roundUp returns an even, round number that is at least n.
function roundUp(n) {
  const power = 10 ** Math.floor(Math.log10(Math.max(n, 1)));
  return [2, 3, 4, 6, 8, 10].map((factor) => factor * power).find((top) => top >= n && top % 2 === 0);
}

function drawChart() {
  if (!samples.length) return;
  const canvas = byId("chart"), context = sharpContext(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  const visible = [...lines].filter(([, line]) => line.box.checked && !line.row.hidden);
  const top = roundUp(Math.max(0, ...visible.map(([kind]) => Math.max(...samples.map((s) => s.counts.get(kind) ?? 0)))));
  const first = samples[0].step, last = Math.max(samples.at(-1).step, first + 10);
  const short = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }).format;

  const em = canvas.clientHeight / 10, left = 3.2 * em, right = canvas.clientWidth - 4, bottom = canvas.clientHeight - 1.6 * em;
  const x = (step) => left + ((step - first) / (last - first)) * (right - left);
  const y = (count) => bottom - (count / top) * (bottom - 0.7 * em);
  Object.assign(context, { font: `${em}px ${theme.font}`, textAlign: "right", textBaseline: "middle", lineWidth: 2, lineJoin: "round" });
  for (const count of [0, top / 2, top]) {
    context.fillStyle = theme.line;
    context.fillRect(left, Math.round(y(count)), right - left, 1);
    context.fillStyle = theme.muted;
    context.fillText(short(count), left - 6, y(count));
  }
  context.fillText(`step ${last.toLocaleString("en")}`, right, bottom + em);

  for (const [kind, { color }] of visible) {
    context.strokeStyle = context.fillStyle = color;
    const points = samples.map((s) => [x(s.step), y(s.counts.get(kind) ?? 0)]);
    context.stroke(new Path2D(`M${points.join(" ")}`));
    context.beginPath();
    context.arc(...points.at(-1), 3, 0, 2 * Math.PI);
    context.fill();
  }
}

new ResizeObserver(drawChart).observe(byId("chart"));
