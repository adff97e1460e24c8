// The work that is open, with the steps that led to it. Clicks and typing share the one Undo.

import { Observed } from "../../page/observed";
import type { Change } from "./bench";
import { isSameWork, type Work } from "./work";

interface Step {
  label: string;
  /** What Undo, or Redo, goes back to. */
  work: Work;
  /** The letters that it keeps in memory. */
  weight: number;
}

const mostWeight = 50_000_000;
/** Milliseconds without a keystroke, after which the next starts a new step. */
const pause = 1000;

export class Draft extends Observed {
  /** More keystrokes are likely, so there is no hurry to work anything out. */
  isTyping = false;
  readonly opened: Work;

  #past: Step[] = [];
  #future: Step[] = [];
  #typedAt = 0;

  constructor(public work: Work) {
    super();
    this.opened = work;
  }

  get undoLabel() {
    return this.#past.at(-1)?.label;
  }

  get redoLabel() {
    return this.#future.at(-1)?.label;
  }

  commit({ label, files: changed, layer }: Change, isTyping = false) {
    const entries = Object.entries({ ...this.work.files, ...changed });
    const files = Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== null));
    this.replace(label, layer ? { files, top: layer, layer } : { ...this.work, files }, isTyping);
  }

  replace(label: string, work: Work, isTyping = false) {
    if (isSameWork(work, this.work)) return;
    const goesOn = isTyping && this.isTyping && label === this.undoLabel && performance.now() < this.#typedAt + pause;
    if (!goesOn) this.#remember(label, work);
    this.#future = [];
    this.#typedAt = performance.now();
    this.#show(work, isTyping);
  }

  undo() {
    this.#move(this.#past, this.#future);
  }

  redo() {
    this.#move(this.#future, this.#past);
  }

  #remember(label: string, next: Work) {
    const replaced = Object.entries(this.work.files).filter(([path, text]) => next.files[path] !== text);
    this.#past.push({ label, work: this.work, weight: replaced.reduce((sum, [, text]) => sum + text.length, 0) });
    let weight = this.#past.reduce((sum, step) => sum + step.weight, 0);
    while (weight > mostWeight) weight -= this.#past.shift()?.weight ?? weight;
  }

  #move(from: Step[], to: Step[]) {
    const step = from.pop();
    if (!step) return;
    to.push({ ...step, work: this.work });
    this.#show(step.work, false);
  }

  #show(work: Work, isTyping: boolean) {
    this.work = work;
    this.isTyping = isTyping;
    this.announce();
  }
}
