// Takes whatever arrives, by a picker, a drop or a link, and asks where it belongs if that is not plain.

import { createContext, type ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useChanges } from "../../page/observed";
import { ImportDialog } from "../import/ImportDialog";
import { Draft } from "../model/draft";
import type { Office } from "../model/office";
import { noWork, ruleFilesOf } from "../model/work";
import { AddDialog } from "./AddDialog";
import { takeIn, textOf, type Intake, type RawFile } from "./intake";
import { sentenceFor } from "./limits";
import { holdsParcel, readLink } from "./link";
import { openFiles, openParcel } from "./opening";
import { dropped, type Picked } from "./picking";

export interface Receiver {
  files(given: Picked | Promise<Picked>): void;
  link(link: string): void;
}

export const Receiving = createContext<Receiver>({ files() {}, link() {} });

/** Whether files are being held over the page. */
function useDrops(receiver: Receiver): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (name: "dragover" | "dragleave" | "drop", handle: (event: DragEvent, held: DataTransfer) => void) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        // Or the editor would paste the file in.
        event.stopPropagation();
        handle(event, event.dataTransfer);
      };
      addEventListener(name, listener, { capture: true, signal: listening.signal });
    };
    on("dragover", () => setOver(true));
    on("dragleave", (event) => event.relatedTarget || setOver(false));
    on("drop", (_, held) => {
      setOver(false);
      receiver.files(dropped(held));
    });
    return () => listening.abort();
  }, [receiver]);
  return isOver;
}

function Importing({ office, sheet, onClose }: { office: Office; sheet: RawFile; onClose: () => void }) {
  const [draft] = useState(() => (!office.isAtOpening && office.inHand?.draft) || new Draft(noWork));
  useChanges(draft);
  const bench = useMemo(() => office.benchOf(draft, () => {}), [draft.work]);
  // With no game open, the spreadsheet starts one.
  useEffect(() => draft.listen(() => draft === office.inHand?.draft || office.open(draft.work, "new")), []);
  return <ImportDialog bench={bench} file={sheet} onClose={onClose} />;
}

export function Reception({ office, children }: { office: Office; children: ComponentChildren }) {
  const [sheets, setSheets] = useState<RawFile[]>([]);
  const [asking, setAsking] = useState<Intake>();
  const guarded = (work: () => Promise<unknown>) => void work().catch((error) => office.warn(sentenceFor(error)));

  const place = async (intake: Intake) => {
    const open = office.isAtOpening ? undefined : office.inHand?.draft.work;
    if (intake.parcel) return openParcel(office, intake.parcel);
    if (!open) {
      if (ruleFilesOf(intake.files).length || !intake.sheets.length) await openFiles(office, intake.files);
      return setSheets(intake.sheets);
    }
    // A chart that the rules read already has most likely been edited in the spreadsheet.
    const known = intake.sheets.filter(({ name }) => Object.hasOwn(open.files, name));
    const files = { ...intake.files, ...Object.fromEntries(known.map((sheet) => [sheet.name, textOf(sheet)])) };
    if (Object.keys(files).length) setAsking({ files, sheets: intake.sheets });
    else setSheets(intake.sheets);
  };
  const receiver = useMemo<Receiver>(
    () => ({
      files: (given) => guarded(async () => place(await takeIn(await given))),
      link: (link) => guarded(async () => openParcel(office, await readLink(link))),
    }),
    [office],
  );
  useEffect(() => {
    const follow = () => {
      const link = location.hash;
      if (!holdsParcel(link)) return;
      // A reload is to find the work as it is by then, and not to open the link again.
      history.replaceState(null, "", location.href.split("#")[0]);
      receiver.link(link);
    };
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [receiver]);
  const isOver = useDrops(receiver);

  return (
    <Receiving.Provider value={receiver}>
      {children}
      {isOver && <div class="dropping">Drop rules, a spreadsheet, a zip or a folder</div>}
      {asking && office.inHand && (
        <AddDialog
          intake={asking}
          draft={office.inHand.draft}
          onOpenApart={() => guarded(() => openFiles(office, asking.files))}
          onImport={setSheets}
          onClose={() => setAsking(undefined)}
        />
      )}
      {sheets.slice(0, 1).map((sheet) => (
        <Importing key={sheet} office={office} sheet={sheet} onClose={() => setSheets((all) => all.slice(1))} />
      ))}
    </Receiving.Provider>
  );
}
