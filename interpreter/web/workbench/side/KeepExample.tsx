import { spoken, titled } from "../../page/words";
import type { FormRuling } from "../../umpire/forms";
import { keepExample } from "../model/acts";
import type { Bench } from "../model/bench";
import { NameDialog } from "../widgets/NameDialog";

export function KeepExample({ bench, ruling, onClose }: { bench: Bench; ruling: FormRuling; onClose: () => void }) {
  const { query = "", settings = {}, text = "" } = ruling;
  const keep = async (name: string) => {
    const refused = await keepExample(bench, { name, query, settings, expect: text });
    if (!refused) bench.tell("Kept. Check will try it after every change.");
    return refused;
  };
  return (
    <NameDialog title="Keep as an example" label="What to call it" action="Keep" onName={keep} onClose={onClose}>
      <p>
        {titled(query)} is <b>{spoken(text)}</b> here. Check will tell you if a later change makes it otherwise.
      </p>
    </NameDialog>
  );
}
