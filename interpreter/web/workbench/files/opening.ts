// Whatever is opened becomes a piece of work of its own, so that it writes over nothing.

import { isRefusal } from "../../engine/results";
import { type Layer, type Layers } from "../engine/answers";
import type { Files } from "../model/bench";
import { topsOf } from "../model/layers";
import type { Office } from "../model/office";
import { ruleFilesOf } from "../model/work";
import { Unreadable } from "./limits";
import { mismatches, type Parcel } from "./parcel";

export async function layersIn(office: Office, files: Files, paths = ruleFilesOf(files)): Promise<Layer[]> {
  if (!paths.length) throw new Unreadable("There is no rule file among those. The name of one ends in .rules.");
  const answer = await office.engines.quick.serve<Layers>({ args: ["bench-layers", "--", ...paths], files });
  if (isRefusal(answer)) throw new Unreadable(answer.findings[0].message);
  return answer.layers;
}

export async function openFiles(office: Office, files: Files) {
  const layers = (await layersIn(office, files)).filter(({ path }) => Object.hasOwn(files, path));
  const tops = topsOf(layers);
  const top = tops.length === 1 ? tops[0] : layers[0];
  const path = top?.path ?? ruleFilesOf(files)[0];
  const isOpen = office.open({ files, top: path, layer: top?.sort === "variant" ? path : undefined }, "new");
  if (isOpen && tops.length > 1) office.warn("These files hold several versions. Click the title to choose another.");
}

export async function openParcel(office: Office, parcel: Parcel) {
  const { files, top, layer } = parcel;
  const warnings = mismatches(parcel, await layersIn(office, files, [top]));
  if (!office.open({ files, top, layer }, Object.keys(files).length ? "new" : "in the page")) return;
  office.tell("Opened as a copy of its own. Your other work is as you left it.");
  for (const warning of warnings) office.warn(warning);
}
