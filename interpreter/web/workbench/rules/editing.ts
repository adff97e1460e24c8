import { createContext, type ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Refusal } from "../../engine/results";
import { refusalIn, type Act } from "../model/acts";
import type { Place } from "../model/bench";
import type { View } from "./view";

/** What every part of the Rules view may do. */
export interface Editing {
  view: View;
  /** Acts are done in turn, each on the text that the last one left. */
  perform(act: Act): Promise<boolean | Refusal>;
  /** A dialog, or none. */
  show(dialog: ComponentChildren): void;
  showText(place: Place): void;
}

export const EditingContext = createContext<Editing | null>(null);

export function useEditing(): Editing {
  const editing = useContext(EditingContext);
  if (!editing) throw new Error("This belongs inside the Rules view.");
  return editing;
}

/** Does acts for one part of the page, and keeps why the last was refused. */
export function useActing() {
  const { view, perform } = useEditing();
  const [trouble, setTrouble] = useState<Refusal>();
  // An act that has been sent, until the view that shows it comes.
  const [sent, setSent] = useState<{ act: Act; view: View }>();

  async function run(act: Act): Promise<boolean> {
    setTrouble(undefined);
    setSent({ act, view });
    const outcome = await perform(act);
    if (outcome !== true) setSent((last) => (last?.act === act ? undefined : last));
    setTrouble(refusalIn(outcome));
    return !refusalIn(outcome);
  }
  return { run, trouble, dismiss: () => setTrouble(undefined), pending: sent?.view === view ? sent.act : undefined };
}

export type Acting = ReturnType<typeof useActing>;
