import { useMemo, useRef, useState } from "preact/hooks";
import { Dialog } from "../../umpire/Dialog";
import { listed } from "../../umpire/words";
import type { Layer } from "../engine/answers";
import { linkTo } from "../files/link";
import { parcelOf } from "../files/parcel";
import { saveZip } from "../files/zip";
import type { Bench } from "../model/bench";

/** Letters. Some chat programs cut a link at the first, and nothing should be trusted with one past the second. */
const [longLink, longestLink] = [2000, 100_000];

export function ShareDialog({ bench, chain, onClose }: { bench: Bench; chain: Layer[]; onClose: () => void }) {
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState<boolean>();
  const isHosted = location.protocol.startsWith("http");
  // Another computer has its own copy of a file, in a folder of its own.
  const page = isHosted ? location.href.split("#")[0] : location.pathname.split("/").pop();
  const link = useMemo(() => page + linkTo(parcelOf(bench, chain)), [bench]);
  const paths = Object.keys(bench.files).sort();
  const named = paths.length > 5 ? `all ${paths.length} files` : listed(paths);

  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      setCopied(false);
    }
  };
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
