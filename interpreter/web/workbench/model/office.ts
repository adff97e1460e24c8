// What lasts for as long as the page is open: the engines, the store, the work in hand, and what the user is told.

import { attempt } from "../../page/attempt";
import { Observed } from "../../page/observed";
import type { Engines } from "../engine/engines";
import type { Bench } from "./bench";
import { Draft } from "./draft";
import { Saver } from "./saver";
import { canBeOpened, Store, type Stored } from "./store";
import type { Work } from "./work";

export interface Notice {
  text: string;
  /** It stays until it is closed. */
  isWarning?: boolean;
  action?: { label: string; run: () => void };
}

export interface InHand {
  draft: Draft;
  saver: Saver;
}

/** Each tab remembers what it had open. */
const bookmark = `adjutant workbench ${location.pathname.replace(/index\.html$/, "")}`;

export class Office extends Observed {
  readonly store = new Store();
  inHand: InHand | undefined;
  isAtOpening = true;
  isStorageRefused = false;
  notices: Notice[] = [];

  /** `handout` has the rules that the page was made with. */
  constructor(
    readonly engines: Engines,
    readonly handout: Work | undefined,
  ) {
    super();
    addEventListener("beforeunload", (event) => this.inHand?.saver.isSafe === false && event.preventDefault());
    // Tabs that were opened from disk may not hear from one another.
    addEventListener("focus", () => void this.inHand?.saver.catchUp());
  }

  /** Opens what this tab had open; or else, for a newcomer, the handout. */
  async resume(hasLink: boolean) {
    const earlier = await this.store.all().catch(() => void (this.isStorageRefused = true));
    const [id, top] = attempt(() => sessionStorage.getItem(bookmark))?.split("\n") ?? [];
    const stored = earlier?.find((work) => work.id === id);
    if (hasLink) return;
    if (stored && canBeOpened(stored)) this.reopen(stored);
    else if (this.handout && (top ? top === this.handout.top : id === undefined && !earlier?.length))
      this.open(this.handout, "in the page");
    else if (top) this.open({ files: {}, top }, "in the page");
  }

  /** Says whether it did, which is up to the user if the work in hand could not be saved. */
  open(work: Work, origin: Stored | "in the page" | "new"): boolean {
    const isAtRisk = this.inHand?.saver.trouble && !this.inHand.saver.isSafe;
    if (isAtRisk && !confirm("The rules that are open could not be saved, and will be lost. Go on?")) return false;
    this.inHand?.saver.stopFollowing();
    const draft = new Draft(work);
    const saver = new Saver(draft, this.store, origin, (text) => this.warn(text));
    this.inHand = { draft, saver };
    this.notices = [];
    const mark = () => this.#mark(`${saver.id}\n${origin === "in the page" ? work.top : ""}`);
    saver.listen(() => this.inHand?.saver === saver && !this.isAtOpening && mark());
    mark();
    this.showOpening(false);
    return true;
  }

  reopen(stored: Stored) {
    const { files, top, layer } = stored;
    return this.open({ files, top, layer }, stored);
  }

  showOpening(isShown: boolean) {
    this.isAtOpening = isShown;
    if (isShown) this.#mark("");
    // Saving tells its listeners, which sets the bookmark again.
    else void this.inHand?.saver.save();
    this.announce();
  }

  tell(text: string, action?: Notice["action"]) {
    this.#post({ text, action });
  }

  warn(text: string) {
    this.#post({ text, isWarning: true });
  }

  dismiss(notice: Notice) {
    this.notices = this.notices.filter((other) => other !== notice);
    this.announce();
  }

  /** The draft as it is now, for a view. */
  benchOf(draft: Draft, showText: Bench["showText"]): Bench {
    const { files, top, layer } = draft.work;
    return {
      files,
      top,
      layer,
      showText,
      tell: (sentence) => this.tell(sentence),
      ask: (args, { signal, despiteErrors, ...asking } = {}) =>
        this.engines.quick.serve({ args, files: asking.files ?? files, despite_errors: despiteErrors }, { signal }),
      commit: (change) => {
        const isCurrent = !change.basis || change.basis === draft.work.files;
        if (isCurrent) draft.commit(change);
        else this.warn("The rules changed while that was being worked out, so it was not made. Try it again.");
        return isCurrent;
      },
    };
  }

  #post(notice: Notice) {
    const kept = this.notices.filter(({ text, isWarning }) => isWarning && text !== notice.text);
    this.notices = [...kept.slice(-2), notice];
    this.announce();
  }

  #mark(text: string) {
    attempt(() => sessionStorage.setItem(bookmark, text));
  }
}
