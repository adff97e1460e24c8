// One of a roster of hundreds.

import { useState } from "preact/hooks";
import { Dialog } from "../../page/Dialog";
import { matcherFor, plain, titled } from "../../page/words";
import { SearchField } from "../SearchField";
import { chosen, type WidgetProps } from "./widget";

const mostListed = 200;

function Members({ members, onPick }: { members: string[]; onPick: (member: string) => void }) {
  const [typed, setTyped] = useState("");
  const isExact = (member: string) => Number(plain(member) === plain(typed.trim()));
  const found = typed.trim() ? members.filter(matcherFor(typed.trim())) : members;
  if (found !== members) found.sort((a, b) => isExact(b) - isExact(a));
  return (
    <>
      <SearchField label="Search the choices" hint={`Search all ${members.length}`} typed={typed} onType={setTyped} />
      <div class="entries">
        {found.slice(0, mostListed).map((member) => (
          <button type="button" class="entry" onClick={() => onPick(member)}>
            {titled(member)}
          </button>
        ))}
        <p class="remark" role="status">
          {found.length > mostListed && `And ${found.length - mostListed} more. Type a few letters to find them.`}
          {!found.length && "None has that in its name."}
        </p>
      </div>
    </>
  );
}

export function LongChoice(props: WidgetProps) {
  const [isOpen, setOpen] = useState(false);
  const member = chosen(props);
  const shown = member && member !== "?" ? titled(member) : "Choose…";
  const pick = (picked: string) => {
    setOpen(false);
    props.onGive(picked);
  };
  return (
    <>
      <button
        type="button"
        class="long-choice"
        aria-haspopup="dialog"
        aria-label={`${props.name}: ${shown}`}
        aria-describedby={props.describedBy}
        onClick={() => setOpen(true)}
      >
        {shown}
      </button>
      {isOpen && (
        <Dialog id="members" title={props.name} onClose={() => setOpen(false)}>
          <Members members={props.control.choices} onPick={pick} />
        </Dialog>
      )}
    </>
  );
}
