import { useContext, useState } from "preact/hooks";
import { isRefusal, refusal } from "../../engine/results";
import { Dialog } from "../../page/Dialog";
import { FileButton } from "../files/FileButton";
import { holdsParcel } from "../files/link";
import { Receiving } from "../files/Reception";
import { troubles } from "../frame/Saving";
import type { Files } from "../model/bench";
import type { Office } from "../model/office";
import { NameDialog } from "../widgets/NameDialog";
import { Earlier } from "./Earlier";
import { Games } from "./Games";

export function Opening({ office }: { office: Office }) {
  const receiver = useContext(Receiving);
  const [asking, ask] = useState<"title" | "link" | "licences">();
  const onClose = () => ask(undefined);

  const startGame = async (title: string) => {
    // The game takes its title from its file's name.
    const path = `${title.match(/[\p{L}\p{M}\d']+/gu)?.join("-") ?? "My-game"}.rules`.normalize();
    const made = await office.engines.quick.serve<{ files: Files }>({ args: ["new", "--", path] });
    if (isRefusal(made)) return made;
    office.open({ files: made.files, top: path, layer: path }, "new");
  };
  const openLink = async (link: string) =>
    holdsParcel(link) ? receiver.link(link) : refusal("usage", "That is no link that the workbench's Share made.");

  return (
    <div id="opening">
      <header>
        <h1>Adjutant</h1>
        <p>Change a rule. See what it breaks, and what it does to the odds.</p>
      </header>
      <main>
        {office.isStorageRefused && (
          <p class="banner" role="alert">
            {troubles.refused}
          </p>
        )}
        <Earlier office={office} />
        <Games office={office}>
          <section aria-labelledby="own-heading">
            <h2 id="own-heading">Or bring your own</h2>
            <div class="bringing">
              <FileButton onPick={receiver.files}>Open files…</FileButton>
              <FileButton isForFolder onPick={receiver.files}>
                Open a folder…
              </FileButton>
              <button type="button" class="outlined" onClick={() => ask("link")}>
                Open a link…
              </button>
              <button type="button" class="outlined" onClick={() => ask("title")}>
                Start a new game…
              </button>
              <small>Rule files, a spreadsheet or a zip. You can also drop them anywhere.</small>
            </div>
          </section>
        </Games>
      </main>
      <footer>
        Everything happens on this device, and nothing leaves it.
        <button type="button" class="quiet" onClick={() => ask("licences")}>
          Licences
        </button>
      </footer>
      {asking === "title" && (
        <NameDialog title="Start a new game" label="Its title" action="Start" onName={startGame} onClose={onClose}>
          <p>It begins as a few rules for shooting, for you to replace with your own.</p>
        </NameDialog>
      )}
      {asking === "link" && (
        <NameDialog title="Open a link" label="Paste it here" action="Open" onName={openLink} onClose={onClose} />
      )}
      {asking === "licences" && (
        <Dialog id="licensing" title="Licences" onClose={onClose}>
          <pre class="wide">{document.getElementById("licences")?.textContent}</pre>
        </Dialog>
      )}
    </div>
  );
}
