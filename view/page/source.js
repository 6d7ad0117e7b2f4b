// Where the page gets its world from: the program, or a recording in the page itself.

/** @import { Edit, Source } from "./protocol.js" */
import { Player } from "./player.js";
import { Program } from "./program.js";

const recording = document.getElementById("recording")?.textContent;

/** Whether there is a program, so that the world can be changed. */
export const live = !recording;

/** @type {Source} */
export const source = recording ? new Player(JSON.parse(recording)) : new Program();

/** @type {(change: Edit, repeat?: boolean) => Promise<boolean>} */
export const edit = (change, repeat) => source.send({ do: "edit", edit: change, repeat });
