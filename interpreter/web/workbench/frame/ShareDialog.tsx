import { useMemo } from "preact/hooks";
import { Dialog } from "../../page/Dialog";
import { isHosted, pageAddress, useCopying } from "../../page/sharing";
import { listed } from "../../page/words";
import type { Layer } from "../engine/answers";
import { linkTo } from "../files/link";
import { parcelOf } from "../files/parcel";
import { saveZip } from "../files/zip";
import type { Bench } from "../model/bench";

/** Letters. Some chat programs cut a link at the first, and nothing should be trusted with one past the second. */
const [longLink, longestLink] = [2000, 100_000];

export function ShareDialog({ bench, chain, onClose }: { bench: Bench; chain: Layer[]; onClose: () => void }) {
  const link = useMemo(() => pageAddress + linkTo(parcelOf(bench, chain)), [bench]);
  const { field, copy, isCopied } = useCopying(link);
  const paths = Object.keys(bench.files).sort();
  const named = paths.length > 5 ? `all ${paths.length} files` : listed(paths);

  return (
    <Dialog id="sharing" title="Share these rules" onClose={onClose}>
      <p>
        {paths.length ? `You are sharing ${named}.` : "You have changed nothing, so this only names the game."} It opens
        as a copy, and nothing is sent to any server.
      </p>
      <h3>As a link</h3>
      {link.length > longestLink ? (
        <p class="remark">These rules are too long for a link.</p>
      ) : (
        <>
          <div class="line">
            <input id="link" ref={field} type="text" aria-label="Link" readOnly value={link} />
            <button type="button" class="primary" onClick={copy}>
              {isCopied ? "Copied" : "Copy"}
            </button>
          </div>
          <small role="status">
            {isCopied === false && "This browser will not copy for you. Select the link and copy it. "}
            {!isHosted && "They paste it into “Open a link”, in their own copy of this page. "}
            {link.length > longLink && "It is long, and some programs will cut it short. A file is safer."}
          </small>
        </>
      )}
      <h3>As a file</h3>
      <button type="button" class="outlined" onClick={() => saveZip(bench, chain)}>
        Save a zip
      </button>
    </Dialog>
  );
}
