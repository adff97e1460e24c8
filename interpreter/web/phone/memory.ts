// What this browser keeps for this page.

import { attempt } from "../page/attempt";

const mostRecent = 6;
const mostEarlier = 12;

/** Lines of text under one name. It goes on working, until the page is closed, where nothing can be stored. */
class Kept {
  #lines: string[] = [];
  readonly #key: string;

  constructor(name: string) {
    // A folder and its index are one page, though version 1.0 kept them apart.
    const asOpened = `adjutant ${location.pathname}${name}`;
    this.#key = `adjutant ${location.pathname.replace(/(?<=\/)index\.html$/, "")}${name}`;
    const old = asOpened === this.#key ? undefined : attempt(() => localStorage.getItem(asOpened));
    if (old && !this.lines.length) this.lines = old.split("\n");
  }

  /** Another tab may have changed them. */
  get lines(): string[] {
    const stored = attempt(() => localStorage.getItem(this.#key));
    return typeof stored === "string" ? stored.split("\n").filter(Boolean) : this.#lines;
  }

  set lines(lines: string[]) {
    this.#lines = lines;
    attempt(() => localStorage.setItem(this.#key, lines.join("\n")));
  }

  putFirst(line: string, most: number) {
    this.lines = [...new Set([line, ...this.lines])].slice(0, most);
  }
}

export class Memory {
  readonly #game = new Kept("");
  readonly #recent = new Kept(" recent");
  readonly #earlier = new Kept(" earlier");

  /** The link to where the page was left. */
  get game(): string {
    return this.#game.lines[0] ?? "";
  }

  set game(link: string) {
    this.#game.lines = [link];
  }

  get recentQuestions(): string[] {
    return this.#recent.lines;
  }

  noteQuestion(question: string) {
    this.#recent.putFirst(question, mostRecent);
  }

  /** Links to the situations that something took the place of, the latest first. */
  get earlier(): string[] {
    return this.#earlier.lines;
  }

  shelve(link: string) {
    this.#earlier.putFirst(link, mostEarlier);
  }
}
