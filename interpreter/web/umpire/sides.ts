// The answer under the rules in play, with the book's beside it.

import type { Refusal } from "../engine/results";
import type { Agreement, Control, Enquiry, FormOdds, FormRuling, Forms, Layer } from "./forms";
import { bookFor, enquiryOf, withEntries, type Situation } from "./situation";

export interface Side {
  title: string;
  enquiry: Enquiry;
  ruling: FormRuling;
  /** Missing until they are worked out, and where there are no dice. */
  odds?: FormOdds | Refusal;
}

/** Gives the sides, and the situation with the dice as they now lie. */
export async function consult(forms: Forms, layers: Layer[], asked: Situation, signal: AbortSignal) {
  const ruling = await forms.ruling(enquiryOf(asked, layers), signal);
  let situation = withDiceOf(ruling, asked);
  const hasOwnOptions = !!ruling.controls?.some(
    ({ section, value, usual }) => section === "options" && (value ?? usual) !== usual,
  );
  const book = bookFor(enquiryOf(situation, layers), layers, hasOwnOptions);
  const theirs = book && (await forms.ruling(book.enquiry, signal));
  // The book may call for more dice than the rules in play, and one throw serves both.
  if (theirs && asked.seed !== undefined) situation = withDiceOf(theirs, situation);

  situation = { ...situation, seed: undefined };
  const sides: Side[] = [{ title: book?.ours ?? "", enquiry: enquiryOf(situation, layers), ruling }];
  if (book && theirs) {
    const enquiry = { ...book.enquiry, given: situation.given, seed: undefined };
    sides.push({ title: book.title, enquiry, ruling: theirs });
  }
  return { situation, sides };
}

function withDiceOf({ handfuls = [] }: FormRuling, situation: Situation) {
  const read = handfuls.filter(({ error }) => !error);
  return withEntries(situation, Object.fromEntries(read.map(({ key, entry }) => [key, entry])));
}

export function oddsOf(side: Side | undefined): FormOdds | undefined {
  return side?.odds && "outcomes" in side.odds ? side.odds : undefined;
}

/** Some facts are asked for only after certain throws, which only the odds can tell. */
export function waitsFor(side: Side): Control[] {
  const later = side.ruling.status === "unknown" ? (oddsOf(side)?.needs ?? []) : [];
  return (side.ruling.controls ?? []).filter((control) => control.needed || later.includes(control.key));
}

export function factsWanted(side: Side): Control[] {
  return waitsFor(side).filter(({ section }) => section !== "dice" && section !== "agreed");
}

/** The numbers of the players' own that its ruling or its odds rest on. */
export function ownNumbers(side: Side): Agreement[] {
  const byHand = (side.ruling.controls ?? []).filter(({ section, value }) => section === "by_hand" && value);
  const all = [...(side.ruling.agreed ?? []), ...(oddsOf(side)?.agreed ?? []), ...byHand];
  return all.filter(({ label }, i) => all.findIndex((other) => other.label === label) === i);
}

/** The book is not credited with what the players made up. */
export function titleOf(side: Side): string {
  return ownNumbers(side).length ? `${side.title}, as you filled it in` : side.title;
}

/** Those of the rules in play, and any more that only the book reads. */
export function controlsOf(sides: Side[]): Control[] {
  const all = new Map<string, Control>();
  for (const side of sides) {
    const needed = waitsFor(side);
    // A blank is offered once the facts are in, and only for the rules in play.
    const offersBlanks = side === sides[0] && !factsWanted(side).length;
    for (const control of side.ruling.controls ?? []) {
      const isIdle = control.section === "agreed" && control.needed && !control.value && !offersBlanks;
      if (!all.has(control.key) && !isIdle) all.set(control.key, { ...control, needed: needed.includes(control) });
    }
  }
  return [...all.values()];
}
