import { isRefusal } from "../../engine/results";
import { type Layer, type Layers } from "../engine/answers";
import type { Engines } from "../engine/engines";
import { lastResult, useAnswer } from "../engine/useAnswer";
import type { Bench } from "../model/bench";
import { ruleFilesOf } from "../model/work";

const none: Layer[] = [];

/** Those among the user's files, and all of each bundled game that the rules in play lie on. */
export function useLayers(engines: Engines, bench: Bench, delay: number): Layer[] {
  const find = async ({ signal }: { signal?: AbortSignal }) => {
    const layersOf = (paths: string[]) => bench.ask<Layers>(["bench-layers", "--", ...paths], { signal });
    const own = [bench.top, ...ruleFilesOf(bench.files)];
    const reached = await layersOf(own);
    if (isRefusal(reached) || reached.layers.every(({ path }) => Object.hasOwn(bench.files, path))) return reached;
    const catalogue = await engines.catalogue();
    if (isRefusal(catalogue)) return reached;
    const isReached = ({ file }: { file: string }) => reached.layers.some(({ path }) => path === file);
    const kin = catalogue.games.flatMap(({ files }) => (files.some(isReached) ? files.map(({ file }) => file) : []));
    return layersOf([...kin, ...own]);
  };
  return lastResult(useAnswer<Layers>(find, [bench.files, bench.top], delay))?.layers ?? none;
}
