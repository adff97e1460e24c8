// Requests whose answers reach into files that are not open, which the editor's own commands would drop.

import { LSPPlugin } from "@codemirror/lsp-client";
import { ChangeSet, Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Files, Place } from "../model/bench";
import { pathOf } from "./uris";

interface Position {
  line: number;
  character: number;
}

interface Range {
  start: Position;
  end: Position;
}

export const documentOf = (text: string) => Text.of(text.split(/\r\n?|\n/));

/** The editor knows only one sort of line end, and the file keeps its own. */
export const textLike = (model: string, doc: Text) =>
  doc.sliceString(0, doc.length, /\r\n/.test(model) ? "\r\n" : "\n");

async function askHere<Result>(view: EditorView, method: string, more = {}): Promise<Result | null> {
  const plugin = LSPPlugin.get(view);
  if (!plugin) return null;
  plugin.client.sync();
  const position = plugin.toPosition(view.state.selection.main.head);
  return plugin.client.request(method, { textDocument: { uri: plugin.uri }, position, ...more });
}

export async function definitionAt(view: EditorView): Promise<Place | undefined> {
  type Location = { uri: string; range: Range };
  const [found] = [await askHere<Location | Location[]>(view, "textDocument/definition")].flat();
  if (!found) return undefined;
  return { file: pathOf(found.uri), line: found.range.start.line + 1, column: found.range.start.character + 1 };
}

/** The new text of each file that names the thing under the cursor. It rejects with the server's reason. */
export async function renamed(view: EditorView, newName: string, files: Files): Promise<Files> {
  type Edits = { changes?: Record<string, { range: Range; newText: string }[]> };
  const edits = await askHere<Edits>(view, "textDocument/rename", { newName });
  const texts = Object.entries(edits?.changes ?? {}).map(([uri, changes]) => {
    const path = pathOf(uri);
    if (!Object.hasOwn(files, path)) throw new Error("That name belongs to the book, which cannot be changed.");
    const doc = documentOf(files[path]);
    const offset = ({ line, character }: Position) => doc.line(line + 1).from + character;
    const all = changes.map(({ range, newText }) => ({
      from: offset(range.start),
      to: offset(range.end),
      insert: newText,
    }));
    return [path, textLike(files[path], ChangeSet.of(all, doc.length).apply(doc))];
  });
  if (!texts.length) throw new Error("There is nothing here to rename.");
  return Object.fromEntries(texts);
}
