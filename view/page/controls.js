// The controls of time: the buttons, the timeline, the speed and the seed.

import { send } from "./api.js";
import { byId, notify, setText, setValue } from "./dom.js";

const SPEEDS = [1, 2, 5, 10, 20, 60, 250, 1000, 0]; // steps a second; 0 is no limit

const timeline = byId("timeline"), speed = byId("speed"), seed = byId("seed");
let running = false, dragging = false;
let speedChanged = -Infinity; // when; a status from just after may not have the change yet

export const toggleRun = () => send((running = !running) ? "run" : "pause");
export const seek = (position) => send("seek", { position });

export function changeSpeed(notches) {
  speed.value = speed.valueAsNumber + notches;
  speedChanged = performance.now();
  send("speed", { speed: SPEEDS[speed.value] });
}

export function showControls(status, frame) {
  running = status.running;
  document.body.classList.toggle("running", running);
  setText("run-label", running ? "Pause" : "Run");
  if (performance.now() - speedChanged > 1000) speed.value = SPEEDS.indexOf(status.speed);
  speed.ariaValueText = status.speed ? `${status.speed} steps a second` : "as fast as possible";
  setText("speed-text", status.speed ? `${status.speed}/s` : "max");
  if (!frame) return;

  setText("step", frame.step.toLocaleString("en"));
  setValue("seed", frame.seed);
  byId("back").ariaDisabled = frame.position === 0 && !status.stuck;
  timeline.ariaValueText = `step ${frame.step}`;
  if (!dragging) timeline.max = status.end;
  if (!dragging && (status.settled || running)) timeline.value = frame.position;
}

byId("run").onclick = toggleRun;
byId("forward").onclick = () => send("step");
byId("back").onclick = byId("trouble-back").onclick = () => send("back");
byId("reset").onclick = () => send("reset");
byId("cancel").onclick = () => send("cancel");

speed.max = SPEEDS.length - 1;
speed.oninput = () => changeSpeed(0);

timeline.onpointerdown = () => (dragging = true);
addEventListener("pointerup", () => (dragging = false));
addEventListener("pointercancel", () => (dragging = false));
timeline.oninput = () => seek(timeline.valueAsNumber);

seed.onchange = () => {
  if (seed.checkValidity() && BigInt(seed.value) < 2n ** 64n) send("reset", { seed: String(BigInt(seed.value)) });
  else notify("A seed is a whole number from 0 to 2⁶⁴ − 1.");
  seed.blur();
};
