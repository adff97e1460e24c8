import { Dialog } from "../../page/Dialog";
import type { Draft } from "../model/draft";
import { ruleFilesOf } from "../model/work";
import type { Intake, RawFile } from "./intake";

interface Props {
  intake: Intake;
  draft: Draft;
  onOpenApart: () => void;
  onImport: (sheets: RawFile[]) => void;
  onClose: () => void;
}

/** Asks what to do with files that come while a game is open. */
export function AddDialog({ intake: { files, sheets }, draft, onOpenApart, onImport, onClose }: Props) {
  const ours = draft.work.files;
  const paths = Object.keys(files).sort();
  const replaces = (path: string) => Object.hasOwn(ours, path) && ours[path] !== files[path];
  const closing = (act: () => void) => () => {
    onClose();
    act();
  };
  const add = () => {
    draft.commit({ label: paths.length === 1 ? `Opening ${paths[0]}` : `Opening ${paths.length} files`, files });
    onImport(sheets.filter(({ name }) => !Object.hasOwn(files, name)));
  };
  return (
    <Dialog id="adding" title="Where do these belong?" onClose={onClose}>
      <ul class="file-list">
        {paths.map((path) => (
          <li>
            {path} {replaces(path) && <b class="own">would replace yours</b>}
          </li>
        ))}
      </ul>
      <p class="remark">A layer that you add is put in play by clicking the title at the top.</p>
      <div class="actions">
        {ruleFilesOf(files).length > 0 ? (
          <button type="button" class="outlined" onClick={closing(onOpenApart)}>
            Open as another game
          </button>
        ) : (
          sheets.length > 0 && (
            <button type="button" class="outlined" onClick={closing(() => onImport(sheets))}>
              Read as a new spreadsheet
            </button>
          )
        )}
        <button type="button" class="primary" onClick={closing(add)}>
          {paths.some(replaces) ? "Replace in this game" : "Add to this game"}
        </button>
      </div>
    </Dialog>
  );
}
