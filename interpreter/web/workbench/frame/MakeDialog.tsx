import { useState } from "preact/hooks";
import type { Request } from "../../engine/engine";
import type { Following, RemoteService } from "../../engine/remote";
import { isRefusal } from "../../engine/results";
import { Dialog } from "../../page/Dialog";
import { type Layer } from "../engine/answers";
import type { Engines } from "../engine/engines";
import { useAnswer } from "../engine/useAnswer";
import { download } from "../files/picking";
import { saveZip } from "../files/zip";
import type { Bench } from "../model/bench";
import { slugOf } from "../model/work";
import { Waiting } from "../widgets/Waiting";
import type { Against } from "./useAgainst";

interface Props {
  engines: Engines;
  bench: Bench;
  chain: Layer[];
  against: Against;
  onClose: () => void;
}

interface Product {
  title: string;
  about: string;
  /** Of its file's name. */
  ending: string;
  service: RemoteService;
  /** Missing if it cannot be made. */
  request?: Request;
}

function productsOf({ engines, bench: { top, files }, against: { pairing, choices, key } }: Props): Product[] {
  const older = choices.find((choice) => choice.key === key)?.title;
  const ofRules = (command: string) => ({ service: engines.reckoner, request: { args: [command, "--", top], files } });
  const ofChanges = (about: string, ...command: string[]) => ({
    about: pairing ? `${about} Against: ${older}.` : "Change something first.",
    service: engines.comparer,
    request: pairing && { args: [...command, "--", ...pairing.words], files: pairing.files },
  });
  return [
    {
      title: "The sheet",
      about: "Every chart and modifier, with the changes marked. Open it and print.",
      ending: "-sheet.html",
      ...ofRules("sheet"),
    },
    {
      title: "The page of changes",
      ending: "-changes.html",
      ...ofChanges("What was changed, why, and the odds before and after.", "diff", "-o", "changes.html"),
    },
    {
      title: "The errata, as Markdown",
      ending: "-errata.md",
      ...ofChanges("To post to a forum or a club's chat.", "bench-errata"),
    },
    {
      title: "The phone page",
      about: "An umpire for the table: rulings, reasons and odds, with no network.",
      ending: "-phone.html",
      ...ofRules("app"),
    },
  ];
}

export function MakeDialog(props: Props) {
  const { bench, chain, onClose } = props;
  const [order, setOrder] = useState<Product>();
  const make = async ({ service, request, ending }: Product, following: Following) => {
    const made = await service.serve<{ html?: string; text?: string }>(request as Request, following);
    if (isRefusal(made)) return made;
    const name = slugOf(chain.at(-1)?.title ?? "") + ending;
    download(name, new Blob([made.html ?? made.text ?? ""], { type: made.html ? "text/html" : "text/markdown" }));
    return { name };
  };
  const making = useAnswer<{ name: string }>(order && ((following) => make(order, following)), [order]);

  const entry = (title: string, about: string, act?: () => void) => (
    <button type="button" class="entry" disabled={!act} onClick={act}>
      <span class="caption">{title}</span>
      <small>{about}</small>
    </button>
  );
  return (
    <Dialog id="making" title="Make" onClose={onClose}>
      {productsOf(props).map((product) =>
        entry(product.title, product.about, product.request && (() => setOrder(product))),
      )}
      {entry("The files, as a zip", "A safe copy. The workbench opens it, and the command reads what it holds.", () =>
        saveZip(bench, chain),
      )}
      <Waiting answer={making} activity="Making it" />
      <p class="remark" role="status">
        {making.result && `Made ${making.result.name}. It is among your downloads.`}
      </p>
    </Dialog>
  );
}
