// A ruling in a few words.

import { listed, spoken, titled } from "../../page/words";
import type { FormRuling, Question } from "../forms";
import { nameOf } from "../inputs/ControlRow";
import { factsWanted, oddsOf, waitsFor, type Side } from "../sides";

export type Wording = (label: string) => string;

export interface Verdict {
  state: "known" | "absent" | "fault" | "waiting" | "blank" | "dice";
  headline: string;
  remark?: string;
}

const faultHeadlines: Record<string, string> = { situation: "That cannot happen", limit: "Too much to work out" };

export function wordingFor(question: Question | undefined): Wording {
  if (question?.role === "action") return (label) => (label === "yes" ? "Allowed" : "Forbidden");
  return (label) => (question?.role === "modifiers" && /^[1-9]/.test(label) ? `+${label}` : titled(label));
}

/** A changed unit is told by what changes. */
function recordHeadline({ of, fields }: NonNullable<FormRuling["record"]>): string {
  const told = of ? fields.filter(({ was }) => was !== undefined) : fields;
  return told.length ? titled(told.map(({ name, value }) => `${name}: ${value}`).join(", ")) : "No change";
}

function likeliest(side: Side, worded: Wording): string | undefined {
  const odds = oddsOf(side);
  if (!odds?.outcomes.length) return undefined;
  const { outcomes, words } = odds;
  if (words.mean) return `Average ${spoken(words.mean)}`;
  const top = outcomes.find(({ text }) => text === "yes") ?? outcomes.reduce((a, b) => (b.approx > a.approx ? b : a));
  const { label, percent } = words.outcomes[outcomes.indexOf(top)];
  return `${worded(label)} ${percent}${words.unresolved ? `, no answer ${words.unresolved.percent}` : ""}`;
}

function verdictOf(side: Side, worded: Wording): Verdict {
  const { status, record, label = "", controls, findings, needs, not_given = [], query } = side.ruling;
  if (status === "ok") return { state: "known", headline: record ? recordHeadline(record) : worded(label) };
  if (!controls) return { state: "absent", headline: "Not in these rules" };
  if (status === "error")
    return { state: "fault", headline: faultHeadlines[findings?.[0].code ?? ""] ?? "The rules fail here" };
  const facts = factsWanted(side);
  if (facts.length)
    return { state: "waiting", headline: `${facts.length} more to set`, remark: titled(listed(facts.map(nameOf))) };
  if (!not_given.some((name) => name !== query) && needs?.length)
    return { state: "dice", headline: "Up to the dice", remark: likeliest(side, worded) };
  const blanks = waitsFor(side).filter(({ section }) => section === "agreed");
  const remark = blanks.length ? `Agree on ${listed(blanks.map(nameOf))}` : "Throw first, and then agree on the blank";
  return { state: "blank", headline: "The rules do not say", remark };
}

/** That of the rules in play, and the book's once there is something to compare. */
export function verdictsOf(sides: Side[], worded: Wording): Verdict[] {
  const [ours, book] = sides.map((side) => verdictOf(side, worded));
  if (!book || ours.state === "waiting") return [ours];
  // The book refuses what only a variant brings in, such as a new sort of troops.
  const isForeign =
    waitsFor(sides[1]).some(({ error }) => error) && !sides[0].ruling.controls?.some(({ error }) => error);
  if (isForeign) return [ours, { state: "absent", headline: "No such case" }];
  return [ours, book.state === "blank" ? { ...book, remark: undefined } : book];
}

export function haveSameOdds(sides: Side[]): boolean {
  const [ours, book] = sides.map(oddsOf);
  return !!ours?.outcomes.length && JSON.stringify(ours.outcomes) === JSON.stringify(book?.outcomes);
}
