import { useChanges } from "../../page/observed";
import type { Layer } from "../engine/answers";
import { saveZip } from "../files/zip";
import type { Saver } from "../model/saver";
import type { Work } from "../model/work";

export function SavedSign({ saver }: { saver: Saver }) {
  useChanges(saver);
  const word = saver.trouble ? "Not saved" : !saver.isSafe ? "Saving…" : saver.isStored ? "Saved" : "";
  return (
    <small id="saved">
      {word}
      {word === "Saved" && <span class="caption-word"> in this browser</span>}
    </small>
  );
}

export const troubles = {
  full: "This browser has no more room, so your changes are not being saved.",
  refused: "This browser will not save your work, so it lasts only while this tab is open.",
};

interface Props {
  saver: Saver;
  work: Work;
  chain: Layer[];
  /** It was plain from the start, before there was anything to save. */
  isRefused: boolean;
}

export function SavingTrouble({ saver, work, chain, isRefused }: Props) {
  useChanges(saver);
  const trouble = saver.trouble ?? (isRefused && !saver.isStored ? "refused" : undefined);
  if (!trouble) return null;
  return (
    <section id="unsaved" class="banner" aria-label="Saving">
      <p role="alert">{troubles[trouble]} Keep it as a zip.</p>
      <button type="button" class="primary" onClick={() => saveZip(work, chain)}>
        Save a zip
      </button>
      <button type="button" class="quiet" onClick={() => saver.save()}>
        Try again
      </button>
    </section>
  );
}
