// The model's parameters, and the flags that repeat the run.

/** @import { Frame, Param, Status } from "./protocol.js" */
import { breakable, byId, element, whenChanged } from "./dom.js";
import { Field, inputFor } from "./field.js";
import { notify } from "./notice.js";
import { live, source } from "./source.js";

/** @typedef {Omit<Param, "value">} Spec */

/** @param {Spec} spec */
function limitsOf({ min, max }) {
  if (!min) return max ? `at most ${max}` : "";
  return max ? `${min} to ${max}` : `at least ${min}`;
}

/**
 * sliderFor returns a slider with a hundred round notches or more, if a number has both limits.
 * @param {Spec} spec
 */
function sliderFor({ name, kind, min, max }) {
  const range = parseFloat(max) - parseFloat(min);
  if (!(live && range > 0 && range < Number.MAX_SAFE_INTEGER)) return null;
  const step = kind === "float" ? `1e${Math.floor(Math.log10(range / 100) + 1e-9)}` : "1";
  // Its ends are the notches at or beyond the limits, so that both limits can be reached.
  const notch = (/** @type {number} */ count) => String(Number((count * Number(step)).toPrecision(15)));
  const ends = { min: notch(Math.floor(Number(min) / Number(step) + 1e-9)), max: notch(Math.ceil(Number(max) / Number(step) - 1e-9)) };
  return element("input", { type: "range", ...ends, step, ariaLabel: name });
}

/** @param {Spec} spec */
function control(spec) {
  const { name, flag, kind, help } = spec, box = inputFor(kind, name), slider = sliderFor(spec);
  box.disabled = !live;
  const label = element("label", { title: `-${flag}` }, element("span", {}, ...breakable(name)), box);
  const note = element("p", { className: "hint" }, help && `${help} `, element("span", { className: "limits" }, limitsOf(spec)));
  const root = element("div", { className: "param" }, label, slider ?? "", note);
  Object.assign(root.dataset, { param: name, type: kind });

  const submit = (/** @type {string} */ text) => source.send({ do: "params", params: { [name]: text } });
  const field = new Field(box, submit);
  if (slider) {
    // The slider types in the box, so there is one value to send and to keep.
    slider.oninput = () => {
      if (slider.valueAsNumber < Number(spec.min)) field.enter(spec.min);
      else field.enter(slider.valueAsNumber > Number(spec.max) ? spec.max : slider.value);
    };
    slider.onchange = slider.onpointerup = () => field.commit();
  }
  return { root, field, slider };
}

const build = whenChanged((/** @type {Spec[]} */ specs) => {
  const controls = specs.map(control);
  byId("params").replaceChildren(...controls.map(({ root }) => root));
  byId("params-panel").hidden = byId("params-tab").hidden = specs.length === 0;
  return controls;
});

/** A line breaks between flags, and not after a dash. */
const showFlags = whenChanged((/** @type {string} */ flags) => {
  byId("flags").replaceChildren(...flags.split(/( )(?=-\p{L})/u).map((part) => (part === " " ? part : element("span", {}, part))));
});

/**
 * @param {Frame} frame
 * @param {Status} status
 */
export function showParams(frame, { caughtUp }) {
  const params = frame.params ?? [];
  build(params.map((param) => ({ ...param, value: "" }))).forEach(({ field, slider }, i) => {
    field.show(params[i].value, caughtUp);
    if (slider && slider.value !== field.input.value) slider.value = field.input.value;
  });
  showFlags(frame.flags && `${frame.flags} -runs 1 -steps ${frame.step - frame.firstStep}`);
  byId("repeat").hidden = !frame.flags || frame.blank;
}

byId("copy-flags").onclick = async () => {
  getSelection()?.selectAllChildren(byId("flags"));
  try {
    await navigator.clipboard.writeText(byId("flags").textContent);
    notify("The flags are copied.");
  } catch {
    notify("The browser would not copy the flags. They are selected, so that you can.");
  }
};
