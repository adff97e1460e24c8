// A situation as the part of an address after the `#`. No name in the rules starts with a hyphen, so the link's own
// fields do. A layer goes by its name and stamp, which are the same in every copy of the rules.

import { listed } from "../page/words";
import { thrownSign, type Forms, type Layer } from "../umpire/forms";
import { withLayer, type Situation } from "../umpire/situation";

const ownFields = ["-fields", "-ask", "-with", "-without", "-off", "-seed"];

export function linkTo({ question, given, off, seed }: Situation, layers: Layer[]): string {
  const fields = [["-ask", question], ...Object.entries(given)];
  if (seed !== undefined) fields.push(["-seed", String(seed)]);
  for (const { path, name, stamp } of layers)
    fields.push(off.includes(path) ? ["-without", name] : ["-with", `${name}.${stamp}`]);
  return `#${new URLSearchParams([["-fields", String(fields.length)], ...fields])}`;
}

export function fieldsOf(link: string): URLSearchParams {
  return new URLSearchParams(link.replace(/^[^#]*#?/, ""));
}

const quoted = (names: string[]) => listed(names.map((name) => `“${name}”`));

/** Links of version 1.0 name a layer by its path, which starts from wherever that page was made. */
function layerAt(path: string, layers: Layer[]): Layer | undefined {
  const tail = (whole: string, parts: number) => whole.split("/").slice(-parts).join("/");
  for (let parts = path.split("/").length; parts > 0; --parts) {
    const alike = layers.filter((layer) => tail(layer.path, parts) === tail(path, parts));
    if (alike.length) return alike.find((layer) => layer.path === path) ?? (alike.length > 1 ? undefined : alike[0]);
  }
  return undefined;
}

function readLayers(fields: URLSearchParams, layers: Layer[], isOwn: boolean) {
  const on = fields.getAll("-with").map((field) => field.split(/\.(?=[^.]*$)/));
  const named = (name: string) => layers.find((layer) => layer.name === name);
  const off = [
    ...fields.getAll("-without").map((name) => ({ name, layer: named(name) })),
    ...fields.getAll("-off").map((name) => ({ name, layer: layerAt(name, layers) })),
  ];
  const missing = on.filter(([name]) => !named(name)).map(([name]) => name);
  const altered = on.filter(([name, stamp]) => (named(name)?.stamp ?? stamp) !== stamp).map(([name]) => name);
  const strange = off.filter(({ layer }) => !layer).map(({ name }) => name);
  const isNamed = (layer: Layer) => on.some(([name]) => name === layer.name) || off.some((one) => one.layer === layer);
  const added = on.length ? layers.filter((layer) => layer.amends.length && !isNamed(layer)) : [];
  const newcomers = quoted(added.map(({ name }) => name));
  return {
    off: [...off.flatMap(({ layer }) => layer ?? []), ...(isOwn ? [] : added)],
    warnings: [
      missing.length && `It was played with ${quoted(missing)}, which this page lacks, so the ruling may differ.`,
      altered.length && `This page has another version of ${quoted(altered)}, so the ruling may differ.`,
      strange.length && `It switches off ${quoted(strange)}, which this page does not have.`,
      added.length && (isOwn ? `${newcomers}: new here, and on.` : `${newcomers}: not in the link, so switched off.`),
    ],
  };
}

/** Gives the situation, and a sentence for each part that could not be taken as it was. */
export async function readLink(link: string, layers: Layer[], forms: Forms, isOwn: boolean) {
  const fields = fieldsOf(link);
  const entries = [...fields].filter(([key, text]) => !ownFields.includes(key) && text.trim());
  const asked = fields.get("-ask")?.trim() ?? "";
  const found = await forms.names(
    asked,
    entries.map(([key]) => key),
  );
  const names = new Map("keys" in found ? Object.entries(found.keys) : entries.map(([key]) => [key, key]));
  const unknown = entries.filter(([key]) => !names.has(key)).map(([key]) => key.replace(thrownSign, "dice for "));
  const seed = fields.get("-seed") ?? undefined;
  const hasSeed = /^\d{1,15}$/.test(seed ?? "");
  const { off, warnings } = readLayers(fields, layers, isOwn);

  const bare: Situation = {
    question: asked && "question" in found ? found.question : asked,
    given: Object.fromEntries(entries.flatMap(([key, text]) => (names.has(key) ? [[names.get(key), text]] : []))),
    off: [],
    seed: hasSeed ? Number(seed) : undefined,
  };
  return {
    situation: off.reduce((now, { path }) => withLayer(now, layers, path, false), bare),
    warnings: [
      Number(fields.get("-fields")) >= [...fields].length && fields.has("-fields") && "The link was cut short.",
      ...warnings,
      unknown.length && `These rules have no ${quoted(unknown)}, so that was left out.`,
      seed !== undefined && !hasSeed && "Its dice could not be read.",
    ].flatMap((warning) => warning || []),
  };
}
