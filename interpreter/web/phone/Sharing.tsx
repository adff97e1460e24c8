import { useState } from "preact/hooks";
import { Dialog } from "../page/Dialog";
import { pageAddress, useCopying } from "../page/sharing";
import { spoken } from "../page/words";
import { Entry } from "../umpire/picker/Entry";
import type { Keeper } from "./keeper";
import { fieldsOf } from "./link";

function summaryOf(link: string) {
  const fields = fieldsOf(link);
  const entries = [...fields].filter(([key]) => /^[^-!]/.test(key));
  const told = entries.slice(0, 6).map(([key, text]) => spoken(`${key.replace(/^\?/, "")} ${text}`));
  return { name: fields.get("-ask") ?? "", description: told.join(", ") + (entries.length > 6 ? ", …" : "") };
}

export function Sharing({ keeper, onClose }: { keeper: Keeper; onClose: () => void }) {
  const link = pageAddress + keeper.link;
  const { field, copy, isCopied } = useCopying(link);
  const [theirs, setTheirs] = useState("");
  const { earlier } = keeper.memory;

  const open = (address: string, what: string, isOwn: boolean) => {
    onClose();
    void keeper.open(address, what, isOwn);
  };
  const visit = (event: Event) => {
    event.preventDefault();
    open(theirs.trim(), "Opened a link.", false);
  };
  return (
    <Dialog id="sharing" title="Share this situation" onClose={onClose}>
      <label for="link">Send this link to anyone who has this page.</label>
      <div class="line">
        <input id="link" ref={field} type="text" readOnly value={link} />
        <button id="copy" type="button" class="primary" onClick={copy}>
          {isCopied ? "Copied" : "Copy"}
        </button>
        <small role="status">
          {isCopied === false && "This browser will not copy for you. Hold the link to copy it."}
        </small>
      </div>
      <form id="visit" onSubmit={visit}>
        <label for="their-link">Or paste a link that someone sent you.</label>
        <div class="line">
          <input
            id="their-link"
            type="text"
            required
            pattern=".*#.+"
            title="A link with a # in it"
            autocomplete="off"
            value={theirs}
            onInput={(event) => setTheirs(event.currentTarget.value)}
          />
          <button class="primary">Open</button>
        </div>
      </form>
      {earlier.length > 0 && <h3>Your earlier situations</h3>}
      {earlier.map((address) => (
        <Entry entry={summaryOf(address)} onPick={() => open(address, "Opened an earlier situation.", true)} />
      ))}
    </Dialog>
  );
}
