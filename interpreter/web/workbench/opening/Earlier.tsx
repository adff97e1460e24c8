import { useEffect, useState } from "preact/hooks";
import { counted } from "../../page/words";
import { download } from "../files/picking";
import type { Office } from "../model/office";
import { canBeOpened, type Stored } from "../model/store";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Earlier({ office }: { office: Office }) {
  const { store, inHand } = office;
  const [works, setWorks] = useState<Stored[]>([]);
  const look = () => store.all().then(setWorks, () => {});
  useEffect(() => {
    void look();
    addEventListener("focus", look);
    return () => removeEventListener("focus", look);
  }, []);

  const isUnsaved = inHand?.saver.isSafe === false;
  const failed = () => office.warn("This browser would not do that.");
  const open = async ({ id }: Stored) => {
    // The work in hand still has its Undo, and another tab may have saved since the list was read.
    if (id === inHand?.saver.id) return office.showOpening(false);
    const stored = await store.get(id);
    if (stored && canBeOpened(stored)) office.reopen(stored);
    else await look();
  };
  const remove = async (stored: Stored) => {
    const last = await store.get(stored.id);
    await store.remove(stored.id);
    const run = () => void store.update(stored.id, (newer) => newer ?? last).then(look, failed);
    office.tell(`Removed “${stored.title}”.`, { label: "Put it back", run });
    await look();
  };

  if (!works.length && !isUnsaved) return null;
  return (
    <section aria-labelledby="earlier-heading">
      <h2 id="earlier-heading">Your work</h2>
      <ul class="works">
        {isUnsaved && (
          <li>
            <button type="button" class="cover" onClick={() => office.showOpening(false)}>
              <b>The rules that you had open</b>
              <small class="own">Not saved</small>
            </button>
          </li>
        )}
        {works.map((stored) =>
          canBeOpened(stored) ? (
            <li key={stored.id}>
              <button type="button" class="cover" onClick={() => open(stored).catch(failed)}>
                <b>{stored.title || stored.top}</b>
                <small>
                  {when.format(stored.saved)} · {counted(Object.keys(stored.files).length, "file")}
                </small>
              </button>
              <button type="button" class="quiet" onClick={() => remove(stored).catch(failed)}>
                Remove
              </button>
            </li>
          ) : (
            <li key={stored.id}>
              <p class="cover">
                <b>{String(stored.title)}</b>
                <small>A later release of Adjutant saved this, and it needs that to open.</small>
              </p>
              <button
                type="button"
                class="quiet"
                onClick={() => download("saved-work.json", new Blob([JSON.stringify(stored, null, 2)]))}
              >
                Save a copy
              </button>
            </li>
          ),
        )}
      </ul>
    </section>
  );
}
