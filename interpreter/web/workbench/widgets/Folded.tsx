import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface Props {
  title: ComponentChildren;
  startsOpen?: boolean;
  class?: string;
  children: ComponentChildren;
}

/** What it holds is not made, nor worked out, until it is opened. */
export function Folded({ title, startsOpen = false, children, class: look }: Props) {
  const [chosen, choose] = useState<boolean>();
  const isOpen = chosen ?? startsOpen;
  const toggle = (event: Event) => {
    event.preventDefault();
    choose(!isOpen);
  };
  return (
    <details class={look} open={isOpen}>
      <summary onClick={toggle}>{title}</summary>
      {isOpen && children}
    </details>
  );
}
