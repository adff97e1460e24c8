// Ties the page together: each tap changes the situation, and the engine's replies redraw what follows from it.

/** @import {Control, Question, Side} from "./types" */
import { Inputs } from "app/controls.js";
import { byId, cited, fill, inputById, make, titled } from "app/dom.js";
import { chartOf } from "app/odds.js";
import { firstOf, openPicker } from "app/picker.js";
import { findingsOf, lacksFacts, showReasons, showRuling, waitsFor, wordingFor } from "app/ruling.js";
import { Situation } from "app/situation.js";
import { Umpire } from "app/umpire.js";

/** Milliseconds that the ruling waits for its odds, so that quick ones come with it and nothing flickers. */
const patience = 50;

// Two engines, so that rulings never wait for heavy odds.
const umpire = new Umpire();
const reckoner = new Umpire();

const contents = await umpire.contents;
if ("findings" in contents) {
  fill(byId("starting"), ...findingsOf(contents.findings));
  throw new Error(contents.findings[0].message);
}
const situation = new Situation(contents.layers);

/** @type {Question[]} */
let questions = [];
let layersOfQuestions = "";
/** @type {Side[]} */
let sides = [];
let refreshing = new AbortController();
/** Settles once the controls show the situation as it is. */
let ruled = Promise.resolve();
let steps = Promise.resolve();

const inputs = new Inputs(byId("inputs"), situation, {
  give,
  step(key, way) {
    // Each step starts from the engine's answer to the one before, however fast they come.
    steps = steps.then(async () => {
      for (let awaited; awaited !== ruled;) await (awaited = ruled);
      const next = controls().find((control) => control.key === key)?.[way];
      if (!next) return;
      give(key, next);
      inputs.showTyped(key);
    });
  },
  switchLayer: (path, isOn) => change(() => situation.switchLayer(path, isOn)),
  throwDice: () =>
    change(() => {
      // It throws what the player has not entered or, if that is nothing, everything afresh.
      const dice = controls().filter(({ section }) => section === "dice");
      const isSettled = situation.seed === undefined && sides[0].ruling.status === "ok";
      for (const { key, error } of dice) if (isSettled || error) situation.given.delete(key);
      situation.seed = crypto.getRandomValues(new Uint32Array(1))[0];
    }),
  clear: (section) =>
    change(() => {
      for (const control of controls()) if (control.section === section) situation.given.delete(control.key);
      if (section === "dice") situation.seed = undefined;
    }),
});

/** Those of the rules in play, and any more that only the book reads. */
function controls() {
  /** @type {Map<string, Control>} */
  const all = new Map();
  for (const side of sides) {
    const needed = waitsFor(side);
    for (const control of side.ruling.controls ?? []) {
      // A blank is offered once it is all that stops the rules in play.
      const isIdle =
        control.section === "by_hand" && !situation.given.has(control.key) && (side !== sides[0] || lacksFacts(side));
      if (!all.has(control.key) && !isIdle) all.set(control.key, { ...control, needed: needed.includes(control) });
    }
  }
  return [...all.values()];
}

/** @type {(key: string, text: string) => void} */
function give(key, text) {
  change(() => (text.trim() ? situation.given.set(key, text.trim()) : situation.given.delete(key)));
}

/** @param {string} question */
function ask(question) {
  change(() => situation.ask(question));
  scrollTo(0, 0);
}

/** @param {string} name */
async function tryExample(name) {
  refreshing.abort();
  byId("results").ariaBusy = "true";
  const example = await umpire.ask("example", { example: name });
  if ("findings" in example) {
    fill(byId("ruling"), ...findingsOf(example.findings));
    byId("results").ariaBusy = "false";
    return;
  }
  situation.given = new Map(Object.entries(example.given));
  situation.seed = undefined;
  situation.switchLayer(example.layer, true);
  const trial = await umpire.ask("ruling", { ...situation.enquiry, question: example.question });
  if (!trial.controls) {
    // A later layer has removed what the example is about.
    for (const { path } of situation.layers) situation.switchLayer(path, false);
    situation.switchLayer(example.layer, true);
  }
  ask(example.question);
}

/** @param {() => unknown} edit */
function change(edit) {
  edit();
  refreshing.abort();
  const { signal } = (refreshing = new AbortController());
  const ignoreAbort = (/** @type {unknown} */ error) => {
    if (!signal.aborted) throw error;
  };
  byId("results").ariaBusy = "true";
  ruled = rule(signal).catch(ignoreAbort);
  ruled.then(() => reckon(signal)).catch(ignoreAbort);
}

/** @param {AbortSignal} signal */
async function rule(signal) {
  const { layers } = situation.enquiry;
  if (layersOfQuestions !== String(layers)) {
    const reply = await umpire.ask("questions", { layers }, signal);
    questions = "questions" in reply ? reply.questions : [];
    layersOfQuestions = String(layers);
  }
  situation.question ||= firstOf(questions)?.name ?? "2d6";
  situation.save();

  const { enquiry } = situation;
  const ruling = await umpire.ask("ruling", enquiry, signal);
  const book = situation.book(
    !!ruling.controls?.some(({ section, value, usual }) => section === "options" && (value ?? usual) !== usual),
  );
  const theirs = book ? [{ ...book, ruling: await umpire.ask("ruling", book.enquiry, signal) }] : [];
  sides = [{ title: book?.ours ?? "", enquiry, ruling }, ...theirs];
}

/** @param {AbortSignal} signal */
async function reckon(signal) {
  signal.throwIfAborted();
  const [{ ruling }] = sides;
  const card = byId("odds");
  // Once the dice have settled it, the odds of interest are those that the player faced.
  const isThrown = ruling.status === "ok";
  const left = controls().filter(({ section, error }) => section === "dice" && (isThrown || error));
  const timer = setTimeout(() => {
    if (signal.aborted) return;
    show();
    // It keeps its height, so that the reasons beneath do not jump.
    card.style.minHeight = `${card.offsetHeight}px`;
    card.hidden = false;
    fill(card, make("h2", "", "Odds"), make("p", "remark working", "Working out the odds…"));
  }, patience);
  try {
    for (const side of ruling.has_dice && ruling.status !== "error" ? sides : []) {
      const given = Object.entries(side.enquiry.given).filter(([key]) => !left.some((control) => control.key === key));
      side.odds = await reckoner.ask("odds", { ...side.enquiry, given: Object.fromEntries(given) }, signal);
    }
  } finally {
    clearTimeout(timer);
  }
  show();
  showOdds(isThrown && (situation.seed !== undefined || left.some((control) => control.value)));
  byId("results").ariaBusy = "false";
}

function question() {
  return questions.find(({ name }) => name.toLowerCase() === situation.question.toLowerCase());
}

function show() {
  const asked = question();
  byId("question-name").textContent = asked ? titled(asked.name) : situation.question;
  byId("question-name").className = asked ? "" : "expression";
  fill(byId("question-about"), asked?.description, cited(asked?.cite));
  inputs.show(
    controls(),
    sides.some(({ ruling }) => ruling.has_dice),
  );
  showRuling(sides, wordingFor(asked), (key) => inputs.visit(key));
  showReasons(sides[0], questions, ask);
  byId("starting").hidden = true;
  byId("desk").hidden = false;
}

/** @param {boolean} isThrown */
function showOdds(isThrown) {
  const [{ odds, ruling }] = sides;
  const card = byId("odds");
  card.style.minHeight = "";
  card.hidden = !odds || (odds.status === "ok" && !odds.outcomes.length);
  if (!odds || card.hidden) return fill(card);
  const heading = make("h2", "", isThrown ? "Odds before the throw" : "Odds");
  if (odds.status === "error") return fill(card, heading, ...findingsOf(odds.findings));
  const series = sides.flatMap((side) =>
    side.odds?.status === "ok" && side.odds.outcomes.length ? [{ title: side.title, odds: side.odds }] : [],
  );
  const isOpen = !!card.querySelector("details")?.open;
  fill(card, heading, ...chartOf(series, wordingFor(question()), isThrown ? ruling.text : undefined, isOpen));
}

/** On a phone, the bar at the foot leads down to the reasons, and from there back to where the player was. */
function offerJumps() {
  let isAtResults = false;
  let before = 0;
  const watch = (/** @type {IntersectionObserverEntry[]} */ changes) => {
    isAtResults = changes[changes.length - 1].isIntersecting && scrollY > 0;
    byId("dock-way").textContent = isAtResults ? "Back ↑" : "Why ↓";
  };
  new IntersectionObserver(watch, { rootMargin: "0px 0px -30% 0px" }).observe(byId("results"));
  byId("dock").onclick = () => {
    if (isAtResults) return scrollTo(0, before);
    before = scrollY;
    byId("results").scrollIntoView();
    byId("results").focus({ preventScroll: true });
  };
}

function offerSharing() {
  const dialog = /** @type {HTMLDialogElement} */ (byId("sharing"));
  const link = inputById("link");
  const theirs = inputById("their-link");
  byId("share").onclick = () => {
    // Another phone has its own copy of a file, in a folder of its own.
    const page = location.protocol.startsWith("http")
      ? location.href.split("#")[0]
      : location.pathname.split("/").pop();
    link.value = page + situation.fragment;
    theirs.value = "";
    byId("copy").textContent = "Copy";
    dialog.showModal();
  };
  byId("copy").onclick = async () => {
    link.select();
    await navigator.clipboard.writeText(link.value);
    byId("copy").textContent = "Copied";
  };
  byId("visit").onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    change(() => (situation.fragment = theirs.value.trim().replace(/^[^#]*/, "")));
  };
}

byId("question").onclick = () => openPicker(questions, contents.examples, situation.recent, { ask, tryExample });
byId("everything").onchange = show;
byId("reset").onclick = () =>
  change(() => {
    // Options were agreed for the whole game.
    for (const key of situation.given.keys()) {
      if (!contents.options.some((option) => key === option || key.startsWith(`${option}.`)))
        situation.given.delete(key);
    }
    situation.seed = undefined;
  });
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.onclick = ({ target, offsetX, offsetY }) => {
    const isOutside = offsetX < 0 || offsetY < 0 || offsetX > dialog.offsetWidth || offsetY > dialog.offsetHeight;
    if (target === dialog && isOutside) dialog.close();
  };
}
offerSharing();
offerJumps();
addEventListener("hashchange", () => change(() => situation.restore()));
change(() => situation.restore());
