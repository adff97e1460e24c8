// The switches, choices and steppers. Each is made once and then updated, so a tap never moves the focus.

/** @import {Control} from "./types" */
/** @import {Situation} from "app/situation.js" */
import { arrange, button, fill, make, prose, titled } from "app/dom.js";

/**
 * @typedef {object} Actions
 * @property {(key: string, text: string) => void} give An empty text takes the entry back.
 * @property {(key: string, way: "less" | "more") => void} step
 * @property {(path: string, isOn: boolean) => void} switchLayer
 * @property {() => void} throwDice
 * @property {(section: Control["section"]) => void} clear
 *
 * @typedef {{element: HTMLElement, show: (control: Control, typed: string | undefined) => void}} Widget
 */

const mostButtons = 14;
const holdDelay = 400;
const holdPace = 70;
let lastId = 0;

/**
 * What a control stands at. An entry that was refused does not fall back on the default.
 * @param {Control} control
 */
function standing(control) {
  return control.error ? undefined : (control.value ?? control.thrown ?? control.usual);
}

/**
 * @param {(isOn: boolean) => void} flip
 */
function toggle(flip) {
  const input = make("input", { type: "checkbox", role: "switch", onchange: () => flip(input.checked) });
  return input;
}

/** @type {(control: Control, name: string, actions: Actions) => Widget} */
function switchFor({ key }, name, actions) {
  const input = toggle((isOn) => actions.give(key, isOn ? "yes" : "no"));
  input.ariaLabel = name;
  return { element: input, show: (control) => (input.checked = standing(control) === "yes") };
}

/** @type {(control: Control, name: string, actions: Actions) => Widget} */
function choiceFor({ key, choices, unit = "" }, name, actions) {
  if (choices.length > mostButtons) {
    const options = choices.map((value) => make("option", { value }, titled(value)));
    const select = make("select", { ariaLabel: name, onchange: () => actions.give(key, select.value) }, ...options);
    return { element: select, show: (control) => (select.value = standing(control) ?? "") };
  }
  const radios = choices.map((value) =>
    make("input", { type: "radio", name: key, value, onchange: () => actions.give(key, value) }),
  );
  const labels = radios.map((radio) => make("label", "", radio, make("span", "", titled(radio.value) + unit)));
  return {
    element: make("div", { className: "choices", role: "radiogroup", ariaLabel: name }, ...labels),
    show: (control) => radios.forEach((radio) => (radio.checked = radio.value === standing(control))),
  };
}

/** @type {(control: Control, name: string, actions: Actions) => Widget & {element: HTMLInputElement}} */
function fieldFor({ key, whole, low }, name, actions) {
  const input = make("input", {
    type: "text",
    ariaLabel: name,
    spellcheck: false,
    oninput: () => actions.give(key, input.value),
  });
  // A phone's keypad has no minus sign, and the steppers reach what it cannot.
  if (whole !== undefined && !low?.startsWith("-")) input.inputMode = whole ? "numeric" : "decimal";
  input.onfocus = () => input.select();
  return {
    element: input,
    show(control, typed = "") {
      if (input.value.trim() !== typed) input.value = typed;
      const fallback = control.thrown ?? control.usual;
      input.placeholder = fallback ?? (control.low && control.high ? `${control.low}–${control.high}` : "");
      input.classList.toggle("has-fallback", fallback !== undefined);
      input.ariaInvalid = String(!!control.error);
    },
  };
}

/**
 * A button that repeats while it is held.
 * @param {string} sign
 * @param {string} name
 * @param {() => void} step
 */
function repeater(sign, name, step) {
  let timer = 0;
  let hasRepeated = false;
  const repeat = () => {
    hasRepeated = true;
    step();
    timer = window.setTimeout(repeat, holdPace);
  };
  const element = button("", () => (hasRepeated ? (hasRepeated = false) : step()), sign);
  element.ariaLabel = name;
  element.onpointerdown = (event) => {
    clearTimeout(timer);
    if (event.button === 0) timer = window.setTimeout(repeat, holdDelay);
  };
  element.onpointerup = () => clearTimeout(timer);
  element.onpointerleave = element.onpointercancel = () => {
    clearTimeout(timer);
    setTimeout(() => (hasRepeated = false), holdPace);
  };
  element.oncontextmenu = (event) => event.preventDefault();
  return element;
}

/** @type {(control: Control, name: string, actions: Actions) => Widget} */
function stepperFor(first, name, actions) {
  const field = fieldFor(first, name, actions);
  const less = repeater("−", `${name}: less`, () => actions.step(first.key, "less"));
  const more = repeater("+", `${name}: more`, () => actions.step(first.key, "more"));
  field.element.onkeydown = (event) => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    actions.step(first.key, event.key === "ArrowUp" ? "more" : "less");
  };
  // The arrow keys do their work, so Tab need not stop at them.
  less.tabIndex = more.tabIndex = -1;
  return {
    element: make("div", "steps", less, field.element, more),
    show(control, typed) {
      field.show(control, typed);
      less.ariaDisabled = String(!control.less);
      more.ariaDisabled = String(!control.more);
    },
  };
}

/** @type {(control: Control, name: string, actions: Actions) => Widget} */
function textFor(first, name, actions) {
  const field = fieldFor(first, name, actions);
  const dice = () => (field.element.value.match(/^\[(.+)\]$/)?.[1] ?? "").split(", ").filter(Boolean);
  const enter = (/** @type {string[]} */ faces) => {
    field.element.value = faces.length ? `[${faces.join(", ")}]` : "";
    actions.give(first.key, field.element.value);
  };
  const keys = first.faces.map((face) => button("", () => enter([...dice(), face]), titled(face)));
  keys.forEach((key) => (key.ariaLabel = `${name}: add a die showing ${key.textContent}`));
  const back = button("", () => enter(dice().slice(0, -1)), "←");
  back.ariaLabel = `${name}: take back the last die`;
  return {
    element: make("div", "typed", field.element, keys.length > 0 && make("div", "faces", ...keys, back)),
    show(control, typed) {
      field.show(control, typed);
      if (control.section === "dice") field.element.placeholder ||= "The total, or each die";
    },
  };
}

/** @type {(control: Control, actions: Actions) => Widget} */
function rowFor(first, actions) {
  const makers = { switch: switchFor, choice: choiceFor, stepper: stepperFor, text: textFor };
  const widget = makers[first.sort](first, titled(`${first.group} ${first.label}`.trim()), actions);
  const units = /** @type {Record<string, string>} */ ({ '"': "inches", "%": "percent" });
  const unit =
    first.sort === "stepper" && first.unit && make("span", "unit", ` (${units[first.unit] ?? first.unit.trim()})`);
  const caption = make("span", "caption", titled(first.label), unit, make("span", "flag", "needed"));
  const about = make("small", { id: `about-${++lastId}` }, first.description);
  const error = make("small", { className: "error", id: `error-${lastId}` });
  // A stepper leaves too little room beside it for a sentence.
  const isWide = first.sort === "stepper";
  const parts = [make("span", "words", caption, !isWide && about), widget.element, isWide && about, error];
  const element = make(first.sort === "switch" ? "label" : "div", `row ${first.sort}`, ...parts);
  element.dataset.key = first.key;
  (widget.element.querySelector("input[type=text]") ?? widget.element).setAttribute(
    "aria-describedby",
    `${about.id} ${error.id}`,
  );
  return {
    element,
    show(control, typed) {
      widget.show(control, typed);
      element.classList.toggle("needed", control.needed);
      fill(error, ...prose(control.error ?? ""));
    },
  };
}

export class Inputs {
  /** @type {Map<string, any>} */
  #made = new Map();

  /**
   * @param {HTMLElement} form
   * @param {Situation} situation
   * @param {Actions} actions
   */
  constructor(form, situation, actions) {
    this.form = form;
    this.situation = situation;
    this.actions = actions;
    form.onsubmit = (event) => event.preventDefault();
  }

  /**
   * @param {Control[]} controls
   * @param {boolean} hasDice
   */
  show(controls, hasDice) {
    const within = (/** @type {Control["section"]} */ section) =>
      controls.filter((control) => control.section === section);
    const rows = (/** @type {Control[]} */ some) => some.map((control) => this.#row(control));
    const facts = within("facts");
    // Units come first, and then the ground between them.
    const groups = [...new Set(facts.map((control) => control.group))].sort((a, b) => Number(!a) - Number(!b));
    arrange(this.form, [
      ...groups.flatMap((group) =>
        this.#card(titled(group) || "Situation", rows(facts.filter((control) => control.group === group))),
      ),
      ...this.#card("Your own numbers", rows(within("by_hand")), () => this.#byHandFoot()),
      ...(hasDice ? this.#card("Dice", rows(within("dice")), () => this.#diceFoot(), true) : []),
      ...this.#card("Rules in play", [...this.#layers(), ...rows(within("options"))]),
    ]);
  }

  /** @param {string} key */
  #find(key) {
    return this.form.querySelector(`[data-key="${CSS.escape(key)}"]`);
  }

  /**
   * Shows a step at once, ahead of its ruling.
   * @param {string} key
   */
  showTyped(key) {
    const field = this.#find(key)?.querySelector("input");
    if (field) field.value = this.situation.given.get(key) ?? "";
  }

  /** @param {string} key */
  visit(key) {
    const row = this.#find(key);
    row?.scrollIntoView({ block: "center" });
    /** @type {HTMLElement | null | undefined} */ (row?.querySelector("input, select"))?.focus({ preventScroll: true });
  }

  /**
   * @template T
   * @param {unknown[]} identity
   * @param {() => T} maker
   * @returns {T}
   */
  #once(identity, maker) {
    const key = JSON.stringify(identity);
    if (!this.#made.has(key)) this.#made.set(key, maker());
    return this.#made.get(key);
  }

  /** @param {Control} control */
  #row(control) {
    const { key, sort, choices, faces, description, unit } = control;
    const row = this.#once(["row", key, sort, choices, faces, description, unit], () => rowFor(control, this.actions));
    row.show(control, this.situation.given.get(key));
    return row.element;
  }

  /**
   * @param {string} title
   * @param {HTMLElement[]} rows
   * @param {() => HTMLElement} [footFor]
   */
  #card(title, rows, footFor, mayBeEmpty = false) {
    if (!rows.length && !mayBeEmpty) return [];
    const identity = [title, !!footFor];
    const card = this.#once(["card", identity], () =>
      make("section", { className: "card", role: "group", ariaLabel: title }),
    );
    const heading = this.#once(["heading", identity], () => make("h2", "", title));
    arrange(card, [heading, ...rows, ...(footFor ? [this.#once(["foot", identity], footFor)] : [])]);
    return [card];
  }

  #diceFoot() {
    const clear = button("quiet", () => this.actions.clear("dice"), "Clear dice");
    return make("div", "foot", button("primary", this.actions.throwDice, "Throw the dice"), clear);
  }

  #byHandFoot() {
    const clear = button("quiet", () => this.actions.clear("by_hand"), "Clear these");
    return make(
      "div",
      "foot",
      make("small", "", "What you enter here stands in for the rule until you clear it."),
      clear,
    );
  }

  #layers() {
    const amending = this.situation.layers.filter((layer) => layer.amends.length);
    return amending.map(({ path, title, sort, date, description }) => {
      const { row, input } = this.#once(["layer", path], () => {
        const input = toggle((isOn) => this.actions.switchLayer(path, isOn));
        input.ariaLabel = title;
        const about =
          description ?? `${sort === "errata" ? "Corrections to the book" : "A variant"}${date ? `, of ${date}` : ""}.`;
        const words = make("span", "words", make("span", "caption", title), make("small", "", about));
        return { row: make("label", "row switch", words, input), input };
      });
      input.checked = !this.situation.off.has(path);
      return row;
    });
  }
}
