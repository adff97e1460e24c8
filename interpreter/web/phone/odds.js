// Draws the odds that the engine worked out, with the book's beside them.

/** @import {Chance, Odds, Refusal} from "./types" */
import { listed, make, spoken } from "app/dom.js";

/**
 * @typedef {{title: string, odds: Odds}} Series
 * @typedef {{label: string, text?: string, place?: number, chances: (Chance | undefined)[]}} Row
 */

const mostBars = 16;
const mostColumns = 48;
const mostListed = 200;

/**
 * The odds in a few words.
 * @param {Odds | Refusal | undefined} odds
 * @param {(label: string) => string} worded
 */
export function likeliest(odds, worded) {
  if (odds?.status !== "ok" || !odds.outcomes.length) return undefined;
  if (odds.mean) return `Average ${spoken(odds.mean)}`;
  const top =
    odds.outcomes.find(({ text }) => text === "yes") ?? odds.outcomes.reduce((a, b) => (b.share > a.share ? b : a));
  return `${worded(top.label)} ${top.percent}${odds.unresolved ? `, no answer ${odds.unresolved.percent}` : ""}`;
}

/** @type {(a: Odds | Refusal | undefined, b: Odds | Refusal | undefined) => boolean} */
export function areAlike(a, b) {
  return a?.status === "ok" && JSON.stringify(a) === JSON.stringify(b);
}

/**
 * One for each outcome of either side.
 * @param {Series[]} series
 * @param {(label: string) => string} worded
 */
function rowsOf(series, worded) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  series.forEach(({ odds }, i) => {
    for (const outcome of odds.outcomes) {
      const { text, label, place } = outcome;
      const row = rows.get(text) ?? { label: worded(label), text, place, chances: series.map(() => undefined) };
      row.chances[i] = outcome;
      rows.set(text, row);
    }
  });
  return [...rows.values()].sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
}

/** @param {Row} row */
function tallest({ chances }) {
  return Math.max(...chances.map((chance) => chance?.share ?? 0));
}

/**
 * @param {number} side
 * @param {number} length From 0 to 1.
 */
function bar(side, length) {
  const element = make("span", side ? "bar book" : "bar");
  element.style.setProperty("--length", String(length));
  return element;
}

/**
 * @param {Row[]} rows
 * @param {Series[]} series
 * @param {string | undefined} result What the dice gave.
 */
function barChart(rows, series, result) {
  const scale = Math.max(...rows.map(tallest));
  const lines = rows.map(({ label, text, chances }) => {
    const figures = chances.map((chance, i) => {
      const exact = chance?.chance ?? "";
      return make("td", { className: i ? "figure book" : "figure", title: exact }, chance?.percent ?? "0%");
    });
    const bars = make(
      "td",
      { className: "bars", ariaHidden: "true" },
      ...chances.map((chance, i) => bar(i, (chance?.share ?? 0) / scale)),
    );
    const className = text === undefined ? "unresolved" : text === result ? "result" : "";
    return make("tr", className, make("th", { scope: "row" }, label), bars, ...figures);
  });
  const titles = series.map(({ title }, i) =>
    make("th", { scope: "col", className: i ? "figure book" : "figure" }, title),
  );
  const head =
    series.length > 1 &&
    make("thead", "", make("tr", "", make("td", ""), make("td", { ariaHidden: "true" }), ...titles));
  return make(
    "table",
    rows.some(({ label }) => label.length > 11) ? "chart wordy" : "chart",
    head,
    make("tbody", "", ...lines),
  );
}

/**
 * For many numbers: the shape of the odds, without the tails that are too thin to see.
 * @param {Row[]} all
 * @param {string | undefined} result
 */
function histogram(all, result) {
  const peak = all.reduce((most, row) => Math.max(most, tallest(row)), 0);
  const visible = all.filter((row) => tallest(row) >= peak / 500);
  const [low, high] = [visible[0].place ?? 0, visible[visible.length - 1].place ?? 0];
  const rows = all.filter(({ place = 0 }) => place >= low && place <= high);
  const gap = rows.reduce(
    (least, { place = 0 }, i) => (i ? Math.min(least, place - (rows[i - 1].place ?? 0)) : least),
    Infinity,
  );
  const places = Math.round((high - low) / gap) + 1;
  const width = Math.ceil(places / mostColumns);
  const bins = Array.from({ length: Math.ceil(places / width) }, () => ({
    shares: rows[0].chances.map(() => 0),
    isResult: false,
  }));
  for (const { place = 0, chances, text } of rows) {
    const bin = bins[Math.floor(Math.round((place - low) / gap) / width)];
    chances.forEach((chance, i) => (bin.shares[i] += chance?.share ?? 0));
    bin.isResult ||= text === result;
  }
  const scale = Math.max(...bins.flatMap((bin) => bin.shares));
  const columns = bins.map(({ shares, isResult }) =>
    make("span", isResult ? "result" : "", ...shares.map((share, i) => bar(i, share / scale))),
  );
  const [first, last] = [rows[0].label, rows[rows.length - 1].label];
  return make(
    "div",
    { className: "histogram", role: "img", ariaLabel: `The odds from ${first} to ${last}` },
    make("div", "columns", ...columns),
    make("div", "axis", make("span", "", first), make("span", "", last)),
  );
}

/**
 * The likeliest, in their order.
 * @param {Row[]} rows
 * @param {number} count
 */
function likeliestRows(rows, count) {
  const kept = new Set([...rows].sort((a, b) => tallest(b) - tallest(a)).slice(0, count));
  return rows.filter((row) => kept.has(row));
}

/** @param {NonNullable<Odds["unresolved"]>} unresolved */
function causesOf({ needs, not_given, never_stops, findings }) {
  const names = (/** @type {string[]} */ some) => listed(some.map(spoken));
  const causes = [
    needs.length && `need ${names(needs)}`,
    not_given.length && `meet a blank in ${names(not_given)}`,
    never_stops.length && `never finish ${names(never_stops)}`,
    findings.length && `run into a fault of the rules (${spoken(findings[0].message.replaceAll("`", ""))})`,
  ];
  return `Some throws have no answer: they ${causes.filter(Boolean).join(", or ")}.`;
}

/**
 * @param {Series[]} both The rules in play, and then the book if it differs.
 * @param {(label: string) => string} worded
 * @param {string | undefined} result
 * @param {boolean} isOpen Whether the full list of a long chart is open.
 */
export function chartOf(both, worded, result, isOpen) {
  const isAlike = both.length > 1 && areAlike(both[0].odds, both[1].odds);
  const series = isAlike ? [both[0]] : both;
  const rows = rowsOf(series, worded);
  const lost = series.map(({ odds }) => odds.unresolved);
  const extra = lost.some(Boolean) ? [{ label: "No answer", chances: lost }] : [];
  const table = (/** @type {number} */ count) => barChart([...likeliestRows(rows, count), ...extra], series, result);
  const unresolved = lost.find(Boolean);
  const means = series.flatMap(({ title, odds }, i) =>
    odds.mean ? [i ? `${title}: ${odds.mean}.` : `Average ${odds.mean}.`] : [],
  );
  const remarks = [
    ...means.map(spoken),
    unresolved && causesOf(unresolved),
    isAlike && `${both[1].title}: the same odds.`,
  ];
  const notes = make("p", "remark", remarks.filter(Boolean).join(" "));
  if (rows.length <= mostBars) return [table(mostBars), notes];

  const summary =
    rows.length > mostListed ? `The ${mostListed} likeliest of ${rows.length} outcomes` : `All ${rows.length} outcomes`;
  const details = make("details", { open: isOpen }, make("summary", "", summary));
  const fillIn = () => details.open && !details.querySelector("table") && details.append(table(mostListed));
  details.ontoggle = fillIn;
  fillIn();
  if (!series.every(({ odds }) => odds.is_number))
    return [make("p", "remark", "The likeliest:"), table(mostBars / 2), notes, details];
  const key = series.length > 1 && make("p", "key", ...series.flatMap(({ title }, i) => [bar(i, 1), title]));
  return [histogram(rows, result), key, notes, details];
}
