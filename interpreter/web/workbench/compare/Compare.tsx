// Any two versions of the rules: what differs, in words and odds, and their texts side by side.

import { useMemo, useState } from "preact/hooks";
import { Document } from "../document/Document";
import type { Layer, Page } from "../engine/answers";
import { lastResult, useAnswer } from "../engine/useAnswer";
import { FileButton } from "../files/FileButton";
import type { Draft } from "../model/draft";
import { paired, type Version } from "../model/layers";
import type { Office } from "../model/office";
import { Pane, Tabs } from "../widgets/Tabs";
import { Current, Waiting } from "../widgets/Waiting";
import { SideBySide } from "./SideBySide";
import { useVersions } from "./useVersions";

interface Props {
  office: Office;
  draft: Draft;
  layers: Layer[];
}

function InWords({ office, older, newer }: { office: Office; older: Version; newer: Version }) {
  const inputs = [older.files, older.top, newer.files, newer.top];
  const changes = useAnswer<{ page: Page }>((following) => {
    const { words, files } = paired(older, newer);
    return office.engines.comparer.serve({ args: ["bench-changes", "--", ...words], files }, following);
  }, inputs);
  const page = lastResult(changes)?.page;
  return (
    <div id="comparison" aria-busy={changes.state === "working"}>
      <Waiting answer={changes} activity="Comparing" />
      <Current is={!!changes.result}>{useMemo(() => page && <Document page={page} />, [page])}</Current>
    </div>
  );
}

export function Compare({ office, draft, layers }: Props) {
  const { groups, upload } = useVersions(office, draft, layers);
  const [chosen, choose] = useState<{ older?: string; newer?: string }>({});
  const [shown, show] = useState<"words" | "texts">("words");
  const versions = groups.flatMap((group) => group.versions);
  const keyed = (key?: string) => versions.find((version) => version.key === key);

  const { top } = draft.work;
  const inPlay = layers.find(({ path }) => path === top);
  const above = layers.findLast(({ amends }) => amends.includes(top));
  const newer = keyed(chosen.newer) ?? keyed(inPlay?.amends.length ? top : (above?.path ?? top));
  const older = keyed(chosen.older) ?? keyed(inPlay?.amends[0] ?? (above ? top : "opened"));

  const chooser = (side: keyof typeof chosen, label: string, version?: Version) => {
    const pick = (key?: string) => key && choose({ older: older?.key, newer: newer?.key, [side]: key });
    return (
      <div>
        <label>
          {label}
          <select id={side} value={version?.key} onChange={(event) => pick(event.currentTarget.value)}>
            {groups.map((group) => (
              <optgroup label={group.title}>
                {group.versions.map(({ key, title }) => (
                  <option value={key}>{title}</option>
                ))}
              </optgroup>
            ))}
          </select>
        </label>
        <FileButton class="quiet" onPick={(given) => upload(given).then(pick)}>
          Open files…
        </FileButton>
      </div>
    );
  };
  return (
    <div id="compare">
      <h2 class="unseen">Compare two versions</h2>
      <div class="choosers">
        {chooser("older", "The old version", older)}
        {chooser("newer", "The new version", newer)}
      </div>
      <Tabs label="Show" tabs={{ words: "What differs", texts: "Side by side" }} shown={shown} onShow={show} />
      <Pane name="words" shown={shown}>
        {older && newer && <InWords office={office} older={older} newer={newer} />}
      </Pane>
      <Pane name="texts" shown={shown}>
        {older && newer && <SideBySide service={office.engines.reckoner} older={older} newer={newer} />}
      </Pane>
    </div>
  );
}
