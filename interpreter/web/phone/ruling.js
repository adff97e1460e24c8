// The ruling in words, beside the book's, and its reasons.

/** @import {Control, Finding, Question, Reason, Side} from "./types" */
import { button, byId, cited, fill, inputById, listed, make, prose, spoken, titled } from "app/dom.js";
import { areAlike, likeliest } from "app/odds.js";

/**
 * Some facts are asked for only after certain throws, which only the odds can tell.
 * @param {Side} side
 */
export function waitsFor({ ruling, odds }) {
  const later = ruling.status === "unknown" && odds?.status === "ok" ? (odds.unresolved?.needs ?? []) : [];
  return (ruling.controls ?? []).filter((control) => control.needed || later.includes(control.key));
}

/** @param {Side} side */
export function lacksFacts(side) {
  return waitsFor(side).some((control) => control.section !== "dice");
}

/**
 * @param {Question | undefined} question
 * @returns {(label: string) => string}
 */
export function wordingFor(question) {
  const verdicts = /** @type {Record<string, string>} */ ({ yes: "Allowed", no: "Forbidden" });
  if (question?.role === "action") return (label) => verdicts[label] ?? label;
  return (label) => (question?.role === "modifiers" && /^[1-9]/.test(label) ? `+${label}` : titled(label));
}

/** @param {Control} control */
function nameOf(control) {
  return spoken(`${control.group} ${control.label}`.trim());
}

/**
 * @param {Side} side
 * @param {(label: string) => string} worded
 * @returns {{state: string, headline: string, remark?: string}}
 */
function verdictOf(side, worded) {
  const { ruling } = side;
  if (ruling.status === "ok") return { state: "known", headline: worded(ruling.label ?? "") };
  if (!ruling.controls) return { state: "absent", headline: "Not in these rules" };
  if (ruling.status === "error") {
    const headlines = /** @type {Record<string, string>} */ ({
      situation: "That cannot happen",
      limit: "Too much to work out",
    });
    return { state: "fault", headline: headlines[ruling.findings?.[0].code ?? ""] ?? "The rules fail here" };
  }
  const facts = waitsFor(side).filter((control) => control.section !== "dice");
  if (facts.length)
    return { state: "waiting", headline: `${facts.length} more to set`, remark: titled(listed(facts.map(nameOf))) };
  const blanks = (ruling.not_given ?? []).filter((name) => name !== ruling.query);
  if (blanks.length || !ruling.needs?.length) return { state: "blank", headline: "The rules do not say" };
  return { state: "dice", headline: "Up to the dice", remark: likeliest(side.odds, worded) };
}

/** @param {Finding[]} findings */
export function findingsOf(findings) {
  return findings.map(({ message, hint }) =>
    make("p", "finding", ...prose(message), hint && make("small", "", ...prose(hint))),
  );
}

/**
 * @param {Side[]} sides The rules in play, and then the book if it differs.
 * @param {(label: string) => string} worded
 * @param {(key: string) => void} visit
 */
export function showRuling(sides, worded, visit) {
  const [{ ruling }] = sides;
  const verdicts = sides.map((side) => verdictOf(side, worded));
  // The book refuses what only a variant brings in, such as a new sort of troops.
  if (
    verdicts.length > 1 &&
    waitsFor(sides[1]).some((control) => control.error) &&
    !ruling.controls?.some((control) => control.error)
  )
    verdicts[1] = { state: "absent", headline: "No such case" };
  const [ours, book] = verdicts;
  const isCompared = !!book && ours.state !== "waiting";
  const columns = verdicts
    .slice(0, isCompared ? 2 : 1)
    .map(({ state, headline, remark }, i) =>
      make(
        "div",
        `verdict ${state}`,
        make("h2", "", isCompared ? sides[i].title : "Ruling"),
        make(
          "p",
          { id: i ? "book-answer" : "answer", className: headline.length > 11 ? "answer long" : "answer" },
          headline,
        ),
        (i > 0 || state !== "waiting") && make("p", "remark", remark),
      ),
    );

  const wanted = waitsFor(sides[0]).map((control) => button("chip", () => visit(control.key), titled(nameOf(control))));
  const blanks = ours.state === "blank" ? (ruling.not_given ?? []).map(spoken) : [];
  const own = (ruling.controls ?? []).filter((control) => control.section === "by_hand" && control.value).map(nameOf);
  fill(
    byId("ruling"),
    make("div", "verdicts", ...columns),
    wanted.length > 0 && make("div", "chips", ...wanted),
    blanks.length > 0 && make("p", "remark", `They leave a blank in ${listed(blanks)}.`),
    own.length > 0 && make("p", "remark own", `With your own ${listed(own)}.`),
    ...findingsOf(ruling.findings ?? []),
  );

  const brief = (/** @type {typeof ours} */ verdict) =>
    (verdict.state === "dice" && verdict.remark) || verdict.headline;
  const agrees = () =>
    ours.state === "known" ? ruling.text === sides[1].ruling.text : areAlike(sides[0].odds, sides[1].odds);
  const aside = isCompared ? `${sides[1].title}: ${agrees() ? "the same" : brief(book)}` : undefined;
  const second = aside ?? (brief(ours) === ours.headline ? ours.remark : ours.headline);
  const dock = [make("b", ours.state, brief(ours)), make("small", "", second)];
  // A screen reader speaks each change, so leave what has not changed.
  if (byId("dock-text").textContent !== dock.map((part) => part.textContent).join("")) fill(byId("dock-text"), ...dock);
}

/**
 * @param {Reason} reason
 * @param {Reason | undefined} above The line that it explains.
 * @param {boolean} everything
 * @param {((name: string) => void) | undefined} ask
 */
function lineFor(reason, above, everything, ask) {
  const { sort, name = "", value = "", detail, description } = reason;
  const states = /** @type {Record<string, string>} */ ({ unmet: "Does not apply. ", open: "May apply. " });
  // The author's words stand in for a formula or a condition, unless all of the working is wanted.
  const isDescribed = !!description && ["counted", "open", "working"].includes(sort);
  const label = titled(name || (detail ?? ""));
  const credit = [
    reason.layer,
    reason.layer_cite !== reason.cite && reason.layer_cite,
    reason.was && `was ${reason.was === "?" ? "blank" : spoken(reason.was)}`,
  ]
    .filter(Boolean)
    .join(", ");
  const isNews = !!reason.layer && (reason.layer !== above?.layer || !!reason.was || !!reason.reason);
  const words = make(
    "span",
    "words",
    make("span", "caption", ask ? button("link", () => ask(name), label) : label, cited(reason.cite)),
    make("small", "", states[sort], reason.depth > 0 && (isDescribed || everything) && description),
    !!name && !!detail && (everything || !isDescribed || reason.depth === 0) && make("small", "", spoken(detail)),
    isNews && make("small", "credit", credit, reason.reason && `: ${reason.reason}`),
  );
  const line = make("li", sort, words, make("span", "amount", spoken(value)));
  line.style.setProperty("--depth", String(Math.min(reason.depth, 5)));
  return line;
}

/**
 * @param {Side} side
 * @param {Question[]} questions
 * @param {(name: string) => void} ask
 */
export function showReasons(side, questions, ask) {
  const { ruling } = side;
  const everything = inputById("everything").checked;
  const reasons = (ruling.trace?.reasons ?? []).filter((reason) => everything || reason.main);
  const canAsk = (/** @type {Reason} */ { sort, depth, name }) =>
    depth > 0 && (sort === "working" || sort === "cell") && questions.some((question) => question.name === name);
  /** @type {Reason[]} The last at each depth. */
  const path = [];
  const lines = reasons.map((reason) => {
    path[reason.depth] = reason;
    return lineFor(reason, path[reason.depth - 1], everything, canAsk(reason) ? ask : undefined);
  });
  // Until the facts are in, the working is all question marks.
  byId("why").hidden = !reasons.length || lacksFacts(side);
  fill(
    byId("reasons"),
    ...lines,
    everything && !ruling.trace?.complete && make("li", "unmet", "The working is too long to show whole."),
  );
}
