import type { Layer } from "../engine/answers";
import type { InHand } from "../model/office";
import { Icon } from "./Icon";
import { SavedSign } from "./Saving";

export type Errand = "layers" | "share" | "make";

interface Props extends InHand {
  chain: Layer[];
  onHome: () => void;
  onErrand: (errand: Errand) => void;
}

export function Header({ draft, saver, chain, onHome, onErrand }: Props) {
  const step = (way: "undo" | "redo", word: string, label?: string) => (
    <button id={way} type="button" disabled={!label} title={label && `${word}: ${label}`} onClick={() => draft[way]()}>
      <Icon name={way} />
      <span class="caption-word">{word}</span>
    </button>
  );
  return (
    <header id="band">
      <button id="home" type="button" aria-label="All games" title="All games" onClick={onHome}>
        <Icon name="home" />
      </button>
      <h1>
        <button id="chain" type="button" aria-haspopup="dialog" title="Layers" onClick={() => onErrand("layers")}>
          {chain.length ? chain.map(({ title }) => <span>{title}</span>) : <span>{draft.work.top}</span>}
          <Icon name="down" />
        </button>
      </h1>
      <SavedSign saver={saver} />
      {step("undo", "Undo", draft.undoLabel)}
      {step("redo", "Redo", draft.redoLabel)}
      <button id="share" type="button" aria-haspopup="dialog" onClick={() => onErrand("share")}>
        Share
      </button>
      <button id="make" type="button" aria-haspopup="dialog" onClick={() => onErrand("make")}>
        Make
      </button>
    </header>
  );
}
