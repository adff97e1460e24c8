// A player's dealings with the engine: each tap changes the situation, and the replies follow it.

import { Observed } from "../page/observed";
import { agreedSign, thrownSign, type Contents, type Forms, type Index } from "./forms";
import { consult, controlsOf, type Side } from "./sides";
import { enquiryOf, untouched, withEntries, withLayer, without, type Situation } from "./situation";

/** Milliseconds that the ruling waits for its odds, so that quick ones come with it and nothing flickers. */
const patience = 50;

export class Session extends Observed {
  situation = untouched;
  index: Index = { questions: [], topics: [], sequences: [] };
  /** What is on show. It may be one tap behind the situation, and then the session is busy. */
  sides: Side[] = [];
  isBusy = true;
  isReckoning = false;
  /** The facts have changed since the dice fell. */
  areDiceOlder = false;

  #indexed = "";
  #latest: Side[] = [];
  #refreshing = new AbortController();
  #ruled: Promise<unknown> = Promise.resolve();
  #steps: Promise<unknown> = Promise.resolve();

  /** Two engines, so that rulings never wait for heavy odds. */
  constructor(
    readonly contents: Contents,
    readonly forms: Forms,
    private readonly reckoner: Forms,
  ) {
    super();
  }

  /** Shows that an answer is on its way, ahead of the change that brings it. */
  hold() {
    this.#refreshing.abort();
    this.isBusy = true;
    this.announce();
  }

  change(situation: Situation) {
    this.situation = situation;
    this.hold();
    const { signal } = (this.#refreshing = new AbortController());
    const ignoreAbort = (error: unknown) => {
      if (!signal.aborted) throw error;
    };
    this.#ruled = this.#rule(signal).catch(ignoreAbort);
    this.#ruled.then(() => this.#reckon(signal)).catch(ignoreAbort);
  }

  ask(question: string) {
    this.change({ ...this.situation, question });
  }

  give(key: string, text: string) {
    const section = controlsOf(this.#latest).find((control) => control.key === key)?.section;
    if (section === "dice" || key.startsWith(thrownSign)) this.areDiceOlder = false;
    else if (section === "facts") this.areDiceOlder = this.#diceKeys().some((dice) => dice in this.situation.given);
    this.change(withEntries(this.situation, { [key]: text }));
  }

  /** Each step starts from the engine's answer to the one before, however fast they come. */
  step(key: string, way: "less" | "more") {
    this.#steps = this.#steps.then(async () => {
      for (let awaited; awaited !== this.#ruled;) await (awaited = this.#ruled);
      const next = controlsOf(this.#latest).find((control) => control.key === key)?.[way];
      if (next) this.give(key, next);
    });
  }

  switchLayer(path: string, isOn: boolean) {
    this.change(withLayer(this.situation, this.contents.layers, path, isOn));
  }

  /** Throws the dice that this question still wants or, if it wants none, all of its dice afresh. */
  throwDice() {
    const { controls = [], handfuls = [] } = this.#latest[0].ruling;
    const refused = [...controls, ...handfuls].filter(({ error }) => error).map(({ key }) => key);
    const dropped = this.#diceKeys().filter((key) => !this.wantsDice || refused.includes(key));
    this.areDiceOlder = false;
    const seed = crypto.getRandomValues(new Uint32Array(1))[0];
    this.change({ ...without(this.situation, (key) => dropped.includes(key)), seed });
  }

  get wantsDice(): boolean {
    const { controls = [], handfuls = [] } = this.#latest[0]?.ruling ?? {};
    const dice = controls.filter(({ section }) => section === "dice");
    if (handfuls.some(({ wanted }) => wanted) || dice.some(({ needed }) => needed)) return true;
    return !handfuls.length && !dice.some(({ value }) => value);
  }

  clearDice() {
    const keys = this.#diceKeys();
    this.areDiceOlder = false;
    this.forget((key) => key.startsWith(thrownSign) || keys.includes(key));
  }

  forget(isDropped: (key: string) => boolean) {
    this.change({ ...without(this.situation, isDropped), seed: undefined });
  }

  /** What is left for the next fight: the options and the blanks were agreed for the whole game. */
  get cleared(): Situation {
    const isOption = (key: string) => this.contents.options.some((name) => `${key}.`.startsWith(`${name}.`));
    return { ...without(this.situation, (key) => !isOption(key) && !key.startsWith(agreedSign)), seed: undefined };
  }

  /** The situation of a worked example, under the layers that are on. */
  async exampleNamed(name: string) {
    const example = await this.forms.example(name);
    if ("findings" in example) return example;
    const { layers } = this.contents;
    const { question, given } = example;
    const situation = withLayer({ question, given, off: this.situation.off }, layers, example.layer, true);
    if ((await this.forms.ruling(enquiryOf(situation, layers))).controls) return situation;
    // A later layer has removed what the example is about.
    const off = layers.filter(({ amends }) => amends.length).map(({ path }) => path);
    return withLayer({ ...situation, off }, layers, example.layer, true);
  }

  #diceKeys(): string[] {
    const rolls = controlsOf(this.#latest).filter(({ section }) => section === "dice");
    return [...rolls, ...this.#latest.flatMap(({ ruling }) => ruling.handfuls ?? [])].map(({ key }) => key);
  }

  async #rule(signal: AbortSignal) {
    const { layers } = enquiryOf(this.situation, this.contents.layers);
    if (this.#indexed !== String(layers)) {
      const index = await this.forms.index(layers, signal);
      this.index = "questions" in index ? index : { questions: [], topics: [], sequences: [] };
      this.#indexed = String(layers);
    }
    const question = this.situation.question || (this.index.first ?? "2d6");
    const answer = await consult(this.forms, this.contents.layers, { ...this.situation, question }, signal);
    this.situation = answer.situation;
    this.#latest = answer.sides;
  }

  async #reckon(signal: AbortSignal) {
    signal.throwIfAborted();
    const sides = this.#latest.map((side) => ({ ...side }));
    const timer = setTimeout(() => signal.aborted || this.#show(this.#latest, true), patience);
    try {
      const [{ ruling }] = sides;
      for (const side of ruling.has_dice && ruling.status !== "error" ? sides : [])
        side.odds = await this.reckoner.odds(side.enquiry, signal);
    } finally {
      clearTimeout(timer);
    }
    this.#show(sides, false);
  }

  #show(sides: Side[], isReckoning: boolean) {
    this.sides = sides;
    this.isBusy = this.isReckoning = isReckoning;
    this.announce();
  }
}
