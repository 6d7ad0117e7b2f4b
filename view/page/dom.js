// Small helpers for the document. Everything from the program is set as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// setText leaves equal text alone, so that a selection in it survives and
// screen readers do not repeat it.
export function setText(id, text) {
  const node = byId(id);
  if (node.textContent !== String(text)) node.textContent = text;
}

// setValue fills an input, unless the user is in the middle of typing in it.
export function setValue(id, value) {
  const input = byId(id);
  if (document.activeElement !== input) input.value = value;
}

// sharpContext sizes a canvas to the screen's pixels, and returns it cleared.
export function sharpContext(canvas) {
  const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.reset();
  return context;
}

let noticeTimer;

export function notify(text) {
  setText("notice", text);
  byId("notice").hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").hidden = true), 4000);
}
