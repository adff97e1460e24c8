import { formatDocument } from "@codemirror/lsp-client";
import { EditorView, keymap } from "@codemirror/view";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { refusal } from "../../engine/results";
import type { Layer } from "../engine/answers";
import type { Engines } from "../engine/engines";
import { useAnswer } from "../engine/useAnswer";
import { startLayer } from "../model/acts";
import type { Bench, Place } from "../model/bench";
import type { Draft } from "../model/draft";
import { isRuleFile } from "../model/work";
import { NameDialog } from "../widgets/NameDialog";
import { Waiting } from "../widgets/Waiting";
import { Adviser } from "./adviser";
import { Editor } from "./Editor";
import { FileChooser } from "./FileChooser";
import { definitionAt, renamed } from "./requests";

interface Props {
  engines: Engines;
  draft: Draft;
  bench: Bench;
  chain: Layer[];
  goTo?: Place;
}

const reasonOf = (error: unknown) => String(Object(error).message);

export function TextView({ engines, draft, bench, chain, goTo }: Props) {
  const { files, top } = bench;
  // A jump, or a new layer, takes the place of the file that was picked.
  const wanted = useRef(top);
  useMemo(() => (wanted.current = top), [top]);
  useMemo(() => (wanted.current = goTo?.file || wanted.current), [goTo]);
  const [picks, setPicks] = useState(0);
  const path = wanted.current;
  const pick = (other: string) => {
    wanted.current = other;
    setPicks(picks + 1);
  };

  const isOwn = Object.hasOwn(files, path);
  const bundled = useAnswer<{ text: string }>(!isOwn && (() => bench.ask(["bench-read", "--", path])), [path]);
  const text = isOwn ? files[path] : bundled.result?.text;

  const [adviser] = useState(() => new Adviser(engines, bench.tell));
  useEffect(() => () => adviser.stop(), []);
  const typed = useRef<Bench["files"]>(undefined);
  useLayoutEffect(() => void (files === typed.current || adviser.show(files)), [files]);
  useLayoutEffect(() => adviser.show(files), [path]);
  const onType = (typedText: string) => {
    draft.commit({ label: `Typing in ${path}`, files: { [path]: typedText } }, true);
    typed.current = draft.work.files;
  };

  const view = useRef<EditorView | null>(null);
  const [oldName, setOldName] = useState<string>();
  const commands = {
    tidy: formatDocument,
    rename({ state }: EditorView) {
      const word = state.wordAt(state.selection.main.head);
      if (word) setOldName(state.sliceDoc(word.from, word.to));
      else bench.tell("Put the cursor on a name first.");
      return true;
    },
    define(editor: EditorView) {
      definitionAt(editor).then(
        (place) => (place ? bench.showText(place) : bench.tell("Put the cursor on a name that the rules declare.")),
        (error) => bench.tell(reasonOf(error)),
      );
      return true;
    },
  };
  const extension = [
    keymap.of([
      { key: "F2", run: commands.rename },
      { key: "F12", run: commands.define },
    ]),
    // The Undo of a menu, or of a tablet's keyboard.
    EditorView.domEventHandlers({
      beforeinput({ inputType }) {
        if (inputType === "historyUndo") draft.undo();
        if (inputType === "historyRedo") draft.redo();
        return inputType.startsWith("history");
      },
    }),
  ];
  const rename = async (name: string) => {
    try {
      const texts = await renamed(view.current as EditorView, name, files);
      bench.commit({ label: `Renaming ${oldName}`, files: texts, basis: files });
    } catch (error) {
      return refusal("name", reasonOf(error));
    }
  };
  const start = async () => {
    const refused = await startLayer(bench, "House rules");
    if (refused) bench.tell(refused.findings[0].message);
  };

  const tool = (caption: string, keys: string, run: (editor: EditorView) => boolean) => (
    <button type="button" class="quiet" title={keys} onClick={() => view.current && run(view.current)}>
      {caption}
    </button>
  );
  return (
    <div id="text">
      <div class="toolbar">
        <FileChooser bench={bench} chain={chain} path={path} onPick={pick} />
        {isOwn && isRuleFile(path) && (
          <div>
            {tool("Go to definition", "F12", commands.define)}
            {tool("Rename", "F2", commands.rename)}
            {tool("Tidy", "Shift-Alt-F", commands.tidy)}
          </div>
        )}
      </div>
      {!isOwn && (
        <div class="banner">
          <p>This file comes with Adjutant, and stays as it is. Your changes go into a layer over it.</p>
          <button type="button" class="primary" onClick={Object.hasOwn(files, top) ? () => pick(top) : start}>
            {Object.hasOwn(files, top) ? `Go to ${top}` : "Start house rules"}
          </button>
        </div>
      )}
      <Waiting answer={bundled} activity="Reading" />
      {text !== undefined && (
        <Editor key={path} {...{ path, text, adviser, goTo, extension, view }} onType={isOwn ? onType : undefined} />
      )}
      {oldName && (
        <NameDialog
          title={`Rename ${oldName}`}
          label="Its new name, in every file"
          suggestion={oldName}
          action="Rename"
          onName={rename}
          onClose={() => setOldName(undefined)}
        />
      )}
    </div>
  );
}
