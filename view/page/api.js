// The conversation with the program.

import { notify } from "./dom.js";
import { loadSprites } from "./sprites.js";

let sending = Promise.resolve();

// send delivers commands one after another, so that they keep their order.
export function send(action, details) {
  sending = sending.then(async () => {
    try {
      const reply = await fetch("api/command", { method: "POST", body: JSON.stringify({ do: action, ...details }) });
      if (!reply.ok) notify(await reply.text());
    } catch {
      notify("The program is not answering.");
    }
  });
  return sending;
}

export const edit = (op, details) => send("edit", { edit: { op, ...details } });

// The words of an actor in a frame's records.
export const ID = 0, CELL = 1, COLOR = 2, POSE = 3, WORDS = 4;

async function decode(buffer) {
  const size = new DataView(buffer).getUint32(0, true);
  const status = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, size)));
  const frame = status.frame;
  if (frame) {
    frame.records = new Uint32Array(buffer, 4 + size, WORDS * frame.actors);
    frame.pixels = new Uint8ClampedArray(buffer, 4 + size + frame.records.byteLength);
    await loadSprites([...(frame.sprites ?? []), ...frame.palette.map((swatch) => swatch.sprite)]);
  }
  return status;
}

let followed = 0;
let waiting = new AbortController();

// follow asks for an actor's details in every frame from now on.
export function follow(id) {
  followed = id;
  waiting.abort();
}

// watch shows each new status, and null while the program is out of reach. It
// asks for the next only when the browser is ready to paint, so a slow or
// hidden page skips frames.
export async function watch(show) {
  let version = 0, frame = 0;
  for (;;) {
    waiting = new AbortController();
    let status = null;
    try {
      const reply = await fetch(`api/state?${new URLSearchParams({ version, frame, follow: followed })}`, { signal: waiting.signal });
      status = await decode(await reply.arrayBuffer());
      version = status.version;
      frame = status.frame?.version ?? frame;
    } catch (error) {
      if (error.name === "AbortError") continue;
    }
    show(status);
    await new Promise((resume) => (status ? requestAnimationFrame(resume) : setTimeout(resume, 1000)));
  }
}

export async function downloadBoard() {
  const reply = await fetch("api/board").catch(() => null);
  if (!reply?.ok) return notify((await reply?.text()) ?? "The program is not answering.");
  const href = URL.createObjectURL(await reply.blob());
  Object.assign(document.createElement("a"), { href, download: "board.txt" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
