import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { picked, type Picked } from "./picking";

interface Props {
  isForFolder?: boolean;
  class?: string;
  onPick: (files: Picked) => void;
  children: ComponentChildren;
}

/** A button that asks the computer for files. It lists no endings, since tablets grey out those they do not know. */
export function FileButton({ isForFolder, onPick, children, class: look = "outlined" }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const files = picked(currentTarget.files ?? []);
    // So that the same file can be picked again once it has been changed.
    currentTarget.value = "";
    if (files.size) onPick(files);
  };
  return (
    <>
      <button type="button" class={look} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input ref={input} type="file" multiple hidden onChange={take} {...(isForFolder && { webkitdirectory: true })} />
    </>
  );
}
