// CodeMirror on one file. The draft holds the text and its history, and the editor only shows it.

import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { formatKeymap } from "@codemirror/lsp-client";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Place } from "../model/bench";
import { isRuleFile } from "../model/work";
import type { Adviser } from "./adviser";
import { colour } from "./colour";
import { documentOf, textLike } from "./requests";
import { uriOf } from "./uris";

interface Props {
  path: string;
  text: string;
  /** Without it, the text can only be read. */
  onType?: (text: string) => void;
  adviser: Adviser;
  goTo?: Place;
  /** What the view around it adds. */
  extension: Extension;
  view: RefObject<EditorView | null>;
}

/** Milliseconds after a keystroke before the server hears of it. */
const pause = 60;
const fromDraft = Annotation.define<boolean>();

/** The least stretch that makes one text the other, so that the cursor and the scroll keep their places. */
function difference(before: string, after: string) {
  const most = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  while (from < most && before[from] === after[from]) from++;
  while (tail < most - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

/** It is to be made afresh for each path. */
export function Editor(props: Props) {
  const { path, text, adviser, goTo, view } = props;
  const box = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const shown = useRef(text);

  useLayoutEffect(() => {
    const isAdvised = !!props.onType && isRuleFile(path);
    let timer: ReturnType<typeof setTimeout> | undefined;
    const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (!docChanged) return;
      if (!transactions.some((one) => one.annotation(fromDraft)))
        latest.current.onType?.((shown.current = textLike(shown.current, state.doc)));
      clearTimeout(timer);
      if (isAdvised) timer = setTimeout(() => (adviser.wake(), adviser.client.sync()), pause);
    });
    if (isAdvised) adviser.wake();
    const extensions = [
      props.extension,
      listener,
      [lineNumbers(), highlightActiveLine(), highlightSpecialChars(), highlightSelectionMatches()],
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        ...defaultKeymap,
        ...searchKeymap,
        ...lintKeymap,
        ...formatKeymap,
      ]),
      EditorState.readOnly.of(!props.onType),
      EditorView.contentAttributes.of({ "aria-label": path, tabindex: "0" }),
      isRuleFile(path) ? colour : [],
      isAdvised ? [lintGutter(), adviser.client.plugin(uriOf(path), "adjutant")] : [],
    ];
    const made = (view.current = new EditorView({ doc: text, extensions, parent: box.current ?? undefined }));
    return () => {
      clearTimeout(timer);
      made.destroy();
    };
  }, []);

  useLayoutEffect(() => {
    if (text === shown.current || !view.current) return;
    shown.current = text;
    const changes = difference(view.current.state.doc.toString(), documentOf(text).toString());
    const selection = { anchor: changes.from + changes.insert.length };
    view.current.dispatch({ changes, selection, scrollIntoView: true, annotations: fromDraft.of(true) });
  }, [text]);

  useLayoutEffect(() => {
    if (goTo?.file !== path || !goTo.line || !view.current) return;
    const { doc } = view.current.state;
    const line = doc.line(Math.min(goTo.line, doc.lines));
    const anchor = Math.min(line.from + (goTo.column ?? 1) - 1, line.to);
    view.current.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    view.current.focus();
  }, [goTo]);

  return <div id="editor" ref={box} />;
}
