// Shows and edits the selected actor.

import { edit, follow } from "./api.js";
import { byId, element, setText, setValue } from "./dom.js";
import { paintIcon } from "./sprites.js";

const COMPASS = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];

export class Inspector {
  id = 0;

  constructor(stage) {
    this.stage = stage;
    byId("turn-left").onclick = () => this.change("turn", { angle: -45 });
    byId("turn-right").onclick = () => this.change("turn", { angle: 45 });
    byId("remove").onclick = () => this.change("remove");
    byId("actor-color").onchange = (event) => this.change("color", { color: event.target.value });
    byId("actor-row").onchange = byId("actor-col").onchange = () => {
      const row = byId("actor-row").valueAsNumber, col = byId("actor-col").valueAsNumber;
      if (Number.isSafeInteger(row) && Number.isSafeInteger(col)) this.change("move", { cells: [{ row, col }] });
    };
  }

  change(op, details) {
    if (this.id) edit(op, { actor: this.id, ...details });
  }

  select(id) {
    if (id === this.id) return;
    this.id = id;
    follow(id);
    this.show();
    this.stage.redraw();
  }

  show() {
    const { stage } = this, actor = stage.frame.followed[this.id];
    if (this.id && actor === undefined) return; // the next frame will have it
    const moved = actor?.row !== stage.selected?.row || actor?.col !== stage.selected?.col;
    stage.selected = actor;
    byId("inspector").hidden = !actor;
    byId("inspector-hint").hidden = Boolean(actor);
    setText("inspector-hint", this.id ? `Actor #${this.id} is not in the world at this step.` : "Select an actor to follow it.");
    if (!actor) return;
    if (moved) stage.camera.reveal(actor);

    paintIcon(byId("portrait"), actor.sprite, actor.color, actor.direction);
    setText("actor-kind", actor.kind);
    setText("actor-id", `#${this.id}`);
    setText("actor-direction", `${actor.direction}° ${COMPASS[actor.direction / 45] ?? ""}`);
    setText("actor-hex", actor.color);
    setValue("actor-row", actor.row);
    setValue("actor-col", actor.col);
    setValue("actor-color", actor.color);
    byId("fields").replaceChildren(...(actor.fields ?? []).flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
  }
}
