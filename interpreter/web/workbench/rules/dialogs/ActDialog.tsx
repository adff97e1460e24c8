import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Dialog } from "../../../page/Dialog";
import type { Act } from "../../model/acts";
import { useActing, useEditing } from "../editing";
import { Trouble } from "../parts";

interface Props {
  title: string;
  /** On the button that does it. */
  verb: string;
  act: Act;
  children: ComponentChildren;
}

/** A form for one act. It stays open, with the reason, if the act is refused. */
export function ActDialog({ title, verb, act, children }: Props) {
  const { show } = useEditing();
  const acting = useActing();
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector<HTMLElement>("input, select, textarea, button")?.focus(), []);

  async function onSubmit(event: Event) {
    event.preventDefault();
    if (!acting.pending && (await acting.run(act))) show(undefined);
  }
  return (
    <Dialog id="act" title={title} onClose={() => show(undefined)}>
      <form ref={form} class="act-form" onSubmit={onSubmit}>
        {children}
        <Trouble trouble={acting.trouble} />
        <button type="submit" class="primary" aria-busy={Boolean(acting.pending)}>
          {verb}
        </button>
      </form>
    </Dialog>
  );
}
