// Which version is in play, what it lies on, and where the user's changes are written.

import { useContext, useState } from "preact/hooks";
import { isRefusal, type Finding } from "../../engine/results";
import { Dialog } from "../../page/Dialog";
import { Findings } from "../../page/words";
import { type Layer } from "../engine/answers";
import { FileButton } from "../files/FileButton";
import { Receiving } from "../files/Reception";
import { startLayer } from "../model/acts";
import type { Bench } from "../model/bench";
import type { Draft } from "../model/draft";
import { chainOf, topsOf } from "../model/layers";
import { NameDialog } from "../widgets/NameDialog";

interface Props {
  bench: Bench;
  draft: Draft;
  layers: Layer[];
  chain: Layer[];
  onClose: () => void;
}

const sortWords = { ruleset: "The book", errata: "Errata", variant: "House rules" };

export function LayersDialog({ bench, draft, layers, chain, onClose }: Props) {
  const receiver = useContext(Receiving);
  const [findings, setFindings] = useState<Finding[]>([]);
  const [isNaming, setNaming] = useState(false);
  const { files, top, layer } = bench;
  const isOwn = (path: string) => Object.hasOwn(files, path);
  const beneath = chain.filter(({ path }) => path !== top);
  const restsOn = (upper: Layer, lower: string) => chainOf(upper.path, layers).some(({ path }) => path === lower);
  const others = layers.filter((other) => !restsOn(other, top));

  const play = ({ path, title, sort }: Layer) =>
    draft.replace(`Playing ${title}`, {
      files,
      top: path,
      layer: isOwn(path) && sort === "variant" ? path : undefined,
    });
  const layOn = async (lower: Layer, isOn: boolean) => {
    const wanted = isOn ? [...beneath, lower] : beneath.filter((other) => !restsOn(other, lower.path));
    const paths = topsOf(wanted).map(({ path }) => path);
    const rebased = await bench.ask<{ text: string }>(["bench-rebase", "--", top, ...paths]);
    setFindings(isRefusal(rebased) ? rebased.findings : []);
    if (isRefusal(rebased)) return;
    bench.commit({
      label: `${isOn ? "With" : "Without"} ${lower.title}`,
      files: { [top]: rebased.text },
      basis: files,
    });
  };

  if (isNaming) {
    return (
      <NameDialog
        title="Start a layer"
        label="Its title"
        suggestion="House rules"
        action="Start"
        onName={(title) => startLayer(bench, title)}
        onClose={onClose}
      >
        <p>It lies on the rules in play, which stay as they are. Your changes then go into it.</p>
      </NameDialog>
    );
  }
  return (
    <Dialog id="layering" title="Layers" onClose={onClose}>
      <fieldset>
        <legend>In play</legend>
        {layers.map((one) => (
          <label class="option">
            <input type="radio" name="top" checked={one.path === top} onChange={() => play(one)} />
            <span>
              <span class="caption">{one.title}</span>
              <small>
                {sortWords[one.sort]} · {one.path}
              </small>
            </span>
          </label>
        ))}
      </fieldset>
      {isOwn(top) && beneath.length > 0 && others.some(({ amends }) => amends.length) && (
        <fieldset>
          <legend>Beneath it</legend>
          {others
            .filter(({ amends }) => amends.length)
            .map((one) => (
              <label class="option">
                <input
                  type="checkbox"
                  checked={beneath.includes(one)}
                  onChange={(event) => layOn(one, event.currentTarget.checked)}
                />
                {one.title}
              </label>
            ))}
          <small>Check then tells you whether your rules still hold.</small>
        </fieldset>
      )}
      {isOwn(top) && (
        <label class="option">
          <input
            type="checkbox"
            checked={!!layer}
            onChange={() => draft.replace("Where changes go", { files, top, layer: layer ? undefined : top })}
          />
          <span>
            Write my changes into {top}
            <small>Otherwise they go into a new layer over it.</small>
          </span>
        </label>
      )}
      <div role="alert">
        <Findings findings={findings} />
      </div>
      <div class="actions">
        <FileButton onPick={(given) => (onClose(), receiver.files(given))}>Add files or a spreadsheet…</FileButton>
        <button type="button" class="outlined" onClick={() => setNaming(true)}>
          Start a layer…
        </button>
      </div>
    </Dialog>
  );
}
