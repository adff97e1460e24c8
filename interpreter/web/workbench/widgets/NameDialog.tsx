import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Finding } from "../../engine/results";
import { Dialog } from "../../page/Dialog";
import { Findings } from "../../page/words";

interface Props {
  title: string;
  label: string;
  suggestion?: string;
  action: string;
  /** If it gives back findings, they are shown and the dialog stays. */
  onName: (name: string) => Promise<{ findings: Finding[] } | undefined | void>;
  onClose: () => void;
  children?: ComponentChildren;
}

/** Asks for one line of text. */
export function NameDialog({ title, label, suggestion = "", action, onName, onClose, children }: Props) {
  const [name, setName] = useState(suggestion);
  const [findings, setFindings] = useState<Finding[]>([]);
  const [isBusy, setBusy] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);

  const submit = async (event: Event) => {
    event.preventDefault();
    if (isBusy) return;
    setBusy(true);
    const refused = await onName(name.trim()).finally(() => setBusy(false));
    if (refused) setFindings(refused.findings);
    else onClose();
  };
  return (
    <Dialog id="naming" title={title} onClose={onClose}>
      <form onSubmit={submit}>
        {children}
        <label for="name">{label}</label>
        <input
          id="name"
          ref={field}
          type="text"
          required
          pattern=".*\S.*"
          autocomplete="off"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <div role="alert">
          <Findings findings={findings} />
        </div>
        <div class="actions">
          <button class="primary">{action}</button>
        </div>
      </form>
    </Dialog>
  );
}
