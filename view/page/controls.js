// The controls of time: the buttons, the timeline, the speed and the seed.

/** @import { Frame, Status } from "./protocol.js" */
import { byId, grouped, setText } from "./dom.js";
import { Field } from "./field.js";
import { notify } from "./notice.js";
import { live, source } from "./source.js";

const SPEEDS = [1, 2, 5, 10, 20, 60, 250, 1000, 0]; // steps a second; 0 is no limit

const timeline = new Field(byId("timeline", HTMLInputElement), (text) => seek(Number(text)));
const speed = new Field(byId("speed", HTMLInputElement), (text) => source.send({ do: "speed", speed: SPEEDS[Number(text)] }));
const seed = new Field(byId("seed", HTMLInputElement), async (text) => {
  if (/^\s*\d+\s*$/.test(text) && BigInt(text) < 2n ** 64n) return source.send({ do: "reset", seed: String(BigInt(text)) });
  notify("A seed is a whole number from 0 to 2⁶⁴ − 1.");
  return false;
});

/** @type {Status | null} */
let shown = null;
/** @type {boolean | null} whether a run was last asked for or a pause, until the program has caught up */
let asked = null;

/** @param {number} position */
export const seek = (position) => source.send({ do: "seek", position });
export const seekEnd = () => seek(shown?.end ?? 0);

export function toggleRun() {
  asked = !(asked ?? shown?.running);
  source.send({ do: asked ? "run" : "pause" });
}

/** back, on an empty timeline, returns to the one before. A held key stops short of that. */
export function back(repeat = false) {
  const undoes = shown?.undo && shown.end === 0 && !shown.running && !shown.stuck && !repeat;
  source.send({ do: undoes ? "undo" : "back", repeat });
}

/** @param {number} notches */
export function changeSpeed(notches) {
  speed.enter(String(speed.input.valueAsNumber + notches));
  speed.commit();
}

/**
 * @param {Frame} frame
 * @param {Status} status
 */
export function showControls(frame, status) {
  const { running, caughtUp, position, end, stuck } = (shown = status);
  if (caughtUp || asked === running) asked = null;
  document.body.classList.toggle("running", running);
  setText("run-label", running ? "Pause" : "Run");
  byId("back").ariaDisabled = String(position === 0 && !stuck && !(status.undo && end === 0));
  const over = position === end && (frame.stopped !== null || !live);
  byId("forward").ariaDisabled = byId("turn").ariaDisabled = String(over);
  byId("run").ariaDisabled = String(over && live);

  speed.show(String(SPEEDS.findIndex((notch) => !notch || (status.speed && notch >= status.speed))), caughtUp);
  speed.input.ariaValueText = status.speed ? `${status.speed} steps a second` : "as fast as possible";
  setText("speed-text", status.speed ? `${status.speed}/s` : "max");
  timeline.input.max = String(end);
  timeline.input.ariaValueText = `step ${frame.step}`;
  timeline.show(String(position), caughtUp);
  seed.show(frame.seed, caughtUp);
  fitSeed();
  setText("step", grouped(frame.step));
  byId("mid-step").hidden = !frame.midStep;

  for (const [id, verb] of /** @type {const} */ ([["undo", "Undo"], ["redo", "Redo"]])) {
    byId(id).hidden = !status[id];
    setText(`${id}-label`, (byId(id).title = `${verb} ${status[id]}`));
  }
}

function fitSeed() {
  seed.input.style.setProperty("--digits", String(seed.input.value.length));
}

byId("run").onclick = toggleRun;
byId("back").onclick = byId("trouble-back").onclick = () => back();
byId("forward").onclick = () => source.send({ do: "step" });
for (const id of /** @type {const} */ (["turn", "reset", "cancel", "undo", "redo"])) byId(id).onclick = () => source.send({ do: id });

const goTo = byId("go-to", HTMLInputElement);
goTo.addEventListener("keydown", ({ key }) => {
  if (key !== "Enter" && key !== "Escape") return;
  const digits = goTo.value.replace(/[\s,]/g, "");
  if (key === "Enter" && /^\d{1,9}$/.test(digits)) source.send({ do: "goto", step: Number(digits) });
  else if (key === "Enter" && digits) return notify("A step is a whole number, such as 25.");
  goTo.value = "";
  if (key === "Escape") goTo.blur();
});

speed.input.max = String(SPEEDS.length - 1);
for (const field of [speed, timeline]) field.input.oninput = () => field.commit();
seed.input.oninput = fitSeed;
seed.input.disabled = !live;
