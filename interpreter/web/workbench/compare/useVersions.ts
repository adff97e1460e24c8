import { useEffect, useState } from "preact/hooks";
import type { Layer } from "../engine/answers";
import { takeIn, textOf } from "../files/intake";
import { sentenceFor } from "../files/limits";
import { layersIn } from "../files/opening";
import type { Picked } from "../files/picking";
import type { Draft } from "../model/draft";
import type { Version } from "../model/layers";
import type { Office } from "../model/office";
import { canBeOpened } from "../model/store";

let uploads = 0;

/** Every version that there is to compare. One that is uploaded is only looked at: it joins no work. */
export function useVersions(office: Office, { work, opened }: Draft, layers: Layer[]) {
  const [stored, setStored] = useState<Version[]>([]);
  const [uploaded, setUploaded] = useState<Version[]>([]);
  useEffect(() => {
    office.store.all().then(
      (works) => {
        const others = works.filter((other) => canBeOpened(other) && other.id !== office.inHand?.saver.id);
        setStored(others.map((other) => ({ ...other, key: other.id, title: other.title || other.top })));
      },
      () => {},
    );
  }, []);

  /** Gives the key of the version that it holds. */
  const upload = async (given: Picked) => {
    try {
      const intake = await takeIn(given);
      const charts = intake.sheets.filter(({ name }) => !/\.xlsx$/i.test(name));
      const theirs = { ...intake.files, ...Object.fromEntries(charts.map((sheet) => [sheet.name, textOf(sheet)])) };
      // A lone chapter, chart or layer stands among the files of this game. A whole book stands alone.
      const isWhole = !!intake.parcel || Object.hasOwn(theirs, layers[0]?.path);
      const files = isWhole ? theirs : { ...work.files, ...theirs };
      const found = (await layersIn(office, files)).filter(({ path }) => Object.hasOwn(files, path));
      const touched = found.filter((layer) => layer.files.some((path) => Object.hasOwn(theirs, path)));
      if (!touched.length) return void office.warn("None of these rules reads that file, so it makes no version.");
      const batch = ++uploads;
      const versions = touched.map(({ path, title }) => ({
        key: `${batch} ${path}`,
        title: `${title} (${path})`,
        files,
        top: path,
      }));
      setUploaded((earlier) => [...earlier, ...versions]);
      return (versions.find(({ top }) => top === (intake.parcel ?? work).top) ?? versions.at(-1))?.key;
    } catch (error) {
      office.warn(sentenceFor(error));
    }
  };

  const own = layers.map(({ path, title }) => ({ key: path, title, files: work.files, top: path }));
  const groups: { title: string; versions: Version[] }[] = [
    { title: "This game", versions: [...own, { ...opened, key: "opened", title: "These rules as you opened them" }] },
    { title: "Opened to compare", versions: uploaded },
    { title: "Your other work", versions: stored },
  ];
  return { groups: groups.filter(({ versions }) => versions.length), upload };
}
