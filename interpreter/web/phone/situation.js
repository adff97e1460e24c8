// All that the player has set, which lives in the link's fragment.

/** @import {Enquiry, Layer} from "./types" */

const storageKey = `adjutant ${location.pathname}`;
const mostRecent = 6;

export class Situation {
  question = "";
  /** @type {Map<string, string>} By each control's key. */
  given = new Map();
  /** @type {Set<string>} The paths of the layers that are switched off. */
  off = new Set();
  /** @type {number | undefined} With one, the page throws the dice that were not entered. */
  seed;
  /** The last few questions, which are this phone's own and no part of a link. */
  recent = attempt(() => localStorage.getItem(`${storageKey} recent`)?.split("\n")) ?? [];

  /** @param {Layer[]} layers */
  constructor(layers) {
    this.layers = layers;
  }

  /** @param {string} question */
  ask(question) {
    this.question = question;
    this.recent = [...new Set([question, ...this.recent])].slice(0, mostRecent);
  }

  /** No name in the rules starts with a hyphen. */
  get fragment() {
    const fields = new URLSearchParams([["-ask", this.question], ...this.given]);
    for (const path of this.off) fields.append("-off", path);
    if (this.seed !== undefined) fields.set("-seed", String(this.seed));
    return `#${fields}`;
  }

  set fragment(text) {
    const fields = new URLSearchParams(text.slice(1));
    this.question = fields.get("-ask") ?? "";
    this.given = new Map([...fields].filter(([key]) => !key.startsWith("-")));
    this.seed = /^\d{1,15}$/.test(fields.get("-seed") ?? "") ? Number(fields.get("-seed")) : undefined;
    this.off.clear();
    for (const path of fields.getAll("-off")) this.switchLayer(path, false);
  }

  /**
   * A layer cannot be on without those that it amends, and the book is always on.
   * @param {string} path
   * @param {boolean} isOn
   */
  switchLayer(path, isOn) {
    const layer = this.layers.find((other) => other.path === path);
    if (!layer?.amends.length || this.off.has(path) !== isOn) return;
    if (isOn) this.off.delete(path);
    else this.off.add(path);
    const above = this.layers.filter((other) => other.amends.includes(path)).map((other) => other.path);
    for (const other of isOn ? layer.amends : above) this.switchLayer(other, isOn);
  }

  /** @returns {Enquiry} */
  get enquiry() {
    const layers = this.layers.map((layer) => layer.path).filter((path) => !this.off.has(path));
    return { question: this.question, layers, given: Object.fromEntries(this.given), seed: this.seed };
  }

  /**
   * What to set beside the rules in play: the book with its errata or, where that is all there is, without them.
   * @param {boolean} hasOwnOptions
   * @returns {{ours: string, title: string, enquiry: Enquiry} | undefined}
   */
  book(hasOwnOptions) {
    const { enquiry } = this;
    /** @type {Layer[]} */
    const official = [];
    for (const layer of this.layers) {
      const standsOnBook = layer.amends.every((path) => official.some((lower) => lower.path === path));
      if (!this.off.has(layer.path) && standsOnBook && layer.sort !== "variant") official.push(layer);
    }
    const printed = official.filter((layer) => !layer.amends.length);
    const under = (/** @type {Layer[]} */ layers) => ({
      ...enquiry,
      layers: layers.map((layer) => layer.path),
      usual_options: true,
    });
    if (official.length < enquiry.layers.length || hasOwnOptions)
      return { ours: "Your rules", title: "The book", enquiry: under(official) };
    if (printed.length < official.length)
      return { ours: "With errata", title: "As first printed", enquiry: under(printed) };
    return undefined;
  }

  /** The link comes first. Without one, the page opens where it was left. */
  restore() {
    this.fragment = location.hash || (attempt(() => localStorage.getItem(storageKey)) ?? "");
  }

  save() {
    attempt(() => history.replaceState(null, "", this.fragment));
    attempt(() => localStorage.setItem(storageKey, this.fragment));
    attempt(() => localStorage.setItem(`${storageKey} recent`, this.recent.join("\n")));
  }
}

/**
 * Browsers may forbid storage to a file, and ration changes of address.
 * @template T
 * @param {() => T} work
 */
function attempt(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  }
}
