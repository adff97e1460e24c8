import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

interface Props<Name> {
  label: string;
  /** The caption of each. */
  tabs: Record<Name & string, string>;
  shown: Name;
  onShow: (name: Name) => void;
}

export function Tabs<Name extends string>({ label, tabs, shown, onShow }: Props<Name>) {
  const names = Object.keys(tabs) as Name[];
  const onKeyDown = ({ key }: KeyboardEvent) => {
    const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? names.length - 1 : 0;
    if (!step) return;
    const next = names[(names.indexOf(shown) + step) % names.length];
    onShow(next);
    document.getElementById(`tab-${next}`)?.focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {names.map((name) => (
        <button
          id={`tab-${name}`}
          type="button"
          role="tab"
          aria-selected={name === shown}
          aria-controls={`pane-${name}`}
          tabIndex={name === shown ? 0 : -1}
          onClick={() => onShow(name)}
        >
          {tabs[name]}
        </button>
      ))}
    </div>
  );
}

/** Out of sight it keeps what it last showed, and so its place, and does no work. */
export function Pane({ name, shown, children }: { name: string; shown: string; children: ComponentChildren }) {
  const held = useRef<ComponentChildren>(null);
  if (name === shown) held.current = children;
  return (
    <div id={`pane-${name}`} class="pane" role="tabpanel" aria-labelledby={`tab-${name}`} inert={name !== shown}>
      {held.current}
    </div>
  );
}
