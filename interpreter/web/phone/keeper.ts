// Keeps the game: in the address, in the browser, and out of the way of whatever takes its place.

import { attempt } from "../page/attempt";
import { titled } from "../page/words";
import type { Session } from "../umpire/session";
import type { Situation } from "../umpire/situation";
import { fieldsOf, linkTo, readLink } from "./link";
import { Memory } from "./memory";

export interface News {
  lines: string[];
  /** The link to the game as it was. */
  undo?: string;
}

function holdsWork(link: string): boolean {
  return [...fieldsOf(link).keys()].some((key) => !key.startsWith("-") || key === "-without" || key === "-off");
}

export class Keeper {
  readonly memory = new Memory();
  news: News | undefined;

  /** Marks the places in the history that hold this game, so that only another's address counts as a link. */
  #visit: number = history.state?.visit ?? Math.random();
  /** Nothing has been set since the last example or link was opened. */
  #isUntouched = false;
  #opened: Situation | undefined;
  #saved = "";

  constructor(readonly session: Session) {}

  /** The address comes first. Without one, the page opens where it was left. */
  async start() {
    history.scrollRestoration = "manual";
    const isOwn = !location.hash || history.state?.visit !== undefined;
    this.#saved = this.memory.game;
    await this.open(location.hash || this.#saved, isOwn ? undefined : "Opened a link.", isOwn);
    this.session.listen(() => this.#save());
    addEventListener("popstate", () => {
      if (history.state?.visit === this.#visit || !location.hash) return this.#showAddress();
      this.#visit = Math.random();
      void this.open(location.hash, "Opened a link.");
    });
  }

  get link(): string {
    return linkTo(this.session.situation, this.session.contents.layers);
  }

  ask(question: string) {
    this.memory.noteQuestion(question);
    this.session.ask(question);
    scrollTo(0, 0);
  }

  async open(link: string, what?: string, isOwn = false) {
    const { session } = this;
    session.hold();
    const { situation, warnings } = await readLink(link, session.contents.layers, session.forms, isOwn);
    this.#replace(situation, link, what, warnings);
  }

  async tryExample(name: string) {
    this.session.hold();
    const example = await this.session.exampleNamed(name);
    if ("findings" in example) {
      this.news = { lines: example.findings.map(({ message }) => message) };
      return this.session.change(this.session.situation);
    }
    this.#replace(example, "", `Set up the example “${titled(name)}”.`);
  }

  clear() {
    this.#replace(this.session.cleared, "", "Cleared.");
  }

  undo() {
    return this.open(this.news?.undo ?? "", undefined, true);
  }

  #replace(situation: Situation, link: string, what?: string, warnings: string[] = []) {
    const before = this.#saved;
    const isLost = holdsWork(before) && before !== link && before !== linkTo(situation, this.session.contents.layers);
    // After a run of examples, the way back still leads to the player's own game.
    const earlier = this.#isUntouched ? this.news?.undo : undefined;
    if (isLost && !earlier) this.memory.shelve(before);
    const undo = what ? (earlier ?? (isLost ? before : undefined)) : undefined;
    const lines = what && (undo || warnings.length) ? [what, ...warnings] : warnings;
    this.news = lines.length ? { lines, undo } : undefined;
    this.#opened = situation;
    this.#isUntouched = true;
    this.session.areDiceOlder = false;
    this.session.change(situation);
    scrollTo(0, 0);
  }

  #save() {
    const { situation, isBusy, isReckoning } = this.session;
    if (isBusy && !isReckoning && situation.given !== this.#opened?.given) this.#isUntouched = false;
    // Settling the dice makes new entries, which are no work of the player's.
    if (this.#isUntouched) this.#opened = situation;
    if (this.link !== this.#saved) this.memory.game = this.#saved = this.link;
    this.#showAddress();
  }

  #showAddress() {
    if (location.hash === this.#saved && history.state?.visit === this.#visit) return;
    attempt(() => history.replaceState({ ...history.state, visit: this.#visit }, "", this.#saved));
  }
}
