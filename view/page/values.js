// The fields of an actor or of a kept root.

/** @import { Owner, Value } from "./protocol.js" */
import { breakable, element, setText, whenChanged } from "./dom.js";
import { Field, inputFor } from "./field.js";
import { edit } from "./source.js";

/** A Values is a list whose edits go to one owner, whatever is selected by then. */
export class Values {
  list = element("dl", { className: "values" });
  /** @type {(Field | HTMLElement)[]} */
  #slots = [];
  #owner;

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  /**
   * @param {Value[]} values
   * @param {boolean} caughtUp
   */
  show(values, caughtUp) {
    this.#build(values.map(({ name, type }) => ({ name, type })));
    this.#slots.forEach((slot, i) => (slot instanceof Field ? slot.show(values[i].value, caughtUp) : setText(slot, values[i].value)));
  }

  #build = whenChanged((/** @type {Omit<Value, "value">[]} */ values) => {
    this.list.replaceChildren();
    this.#slots = values.map(({ name, type }) => {
      const shown = element("dd", { className: type ? "" : "shown" });
      this.list.append(element("dt", {}, ...breakable(name)), shown);
      if (!type) return shown;
      return new Field(shown.appendChild(inputFor(type, name)), (value) => edit({ op: "set", ...this.#owner, field: name, value }));
    });
  });
}
