// The list of questions and worked examples.

/** @import {Contents, Question} from "./types" */
import { button, byId, cited, fill, inputById, make, spoken, titled } from "app/dom.js";

/** @typedef {{name: string, description?: string, cite?: string}} Entry */

/**
 * What the rules build up to, rather than a step on the way.
 * @param {Question} question
 */
function isMain({ is_step, role, has_dice }) {
  return role === "action" || (role === "table" && has_dice) || (!is_step && role !== "roll");
}

/**
 * The one to open with: the first that shows what the page is for.
 * @param {Question[]} questions
 */
export function firstOf(questions) {
  const telling = questions.filter((question) => isMain(question) && question.depth > 2);
  return telling.find((question) => question.has_dice) ?? telling.at(0) ?? questions.at(-1);
}

/** @param {Question} question */
function chapterOf({ title, file }) {
  return title ?? titled(file.replace(/^.*\/|\.rules$/gi, "").replaceAll("-", " "));
}

/** @type {(title: string, entries: HTMLElement[], className?: string) => HTMLElement} */
function folded(title, entries, className = "") {
  return make("details", { className, hidden: !entries.length }, make("summary", "", title), ...entries);
}

/**
 * @param {Question[]} questions
 * @param {Contents["examples"]} examples
 * @param {string[]} recent
 * @param {{ask: (question: string) => void, tryExample: (name: string) => void}} actions
 */
export function openPicker(questions, examples, recent, actions) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("picker"));
  const search = inputById("search");

  /** @type {(pick: (name: string) => void, name: string) => () => void} */
  const picking = (pick, name) => () => {
    dialog.close();
    pick(name);
  };
  /** @type {(some: Entry[], pick?: (name: string) => void) => HTMLElement[]} */
  const entries = (some, pick = actions.ask) =>
    some.map(({ name, description, cite }) =>
      button(
        "entry",
        picking(pick, name),
        make("span", "caption", titled(name), cited(cite)),
        make("small", "", description),
      ),
    );

  const browse = () => {
    // An erratum's questions join the chapter of the same name.
    const titles = [...new Set(questions.map(chapterOf))];
    const chapters = titles.map((title) => {
      const own = questions.filter((question) => chapterOf(question) === title);
      const [main, steps] = [own.filter(isMain), own.filter((question) => !isMain(question))];
      const all = main.length ? [...entries(main), folded("Steps on the way", entries(steps))] : entries(steps);
      return titles.length > 1 ? [folded(title, all, "chapter")] : all;
    });
    const again = recent.filter((name) => questions.some((question) => question.name === name));
    return [
      make("div", "chips", ...again.map((name) => button("chip", picking(actions.ask, name), titled(name)))),
      ...chapters.flat(),
      folded("Worked examples", entries(examples, actions.tryExample), "chapter examples"),
    ];
  };

  /** @param {string} typed */
  const find = (typed) => {
    const wanted = spoken(typed).toLowerCase();
    const has = (/** @type {string} */ text) => wanted.split(/\s+/).every((word) => text.toLowerCase().includes(word));
    /** The very name, then other names, and then descriptions and cites. */
    const rank = (/** @type {Entry} */ { name, description = "", cite = "" }) =>
      [spoken(name).toLowerCase() === wanted, has(spoken(name)), has(`${spoken(name)} ${description} ${cite}`)].indexOf(
        true,
      );
    const found = (/** @type {Entry[]} */ some) =>
      some.filter((entry) => rank(entry) >= 0).sort((a, b) => rank(a) - rank(b));
    const tries = entries(found(examples), actions.tryExample);
    return [
      ...entries(found(questions)),
      tries.length > 0 && make("h3", "", "Worked examples"),
      ...tries,
      make("h3", "", "As an expression"),
      button("entry", picking(actions.ask, typed), make("code", "", typed)),
    ];
  };

  const show = () => fill(byId("questions"), ...(search.value.trim() ? find(search.value.trim()) : browse()));
  search.value = "";
  search.oninput = show;
  search.onkeydown = (event) => {
    if (event.key !== "Enter" || !search.value.trim()) return;
    event.preventDefault();
    byId("questions").querySelector("button")?.click();
  };
  show();
  dialog.showModal();
}
