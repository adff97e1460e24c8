import { MergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { RemoteService } from "../../engine/remote";
import { isRefusal } from "../../engine/results";
import { useAnswer } from "../engine/useAnswer";
import type { Version } from "../model/layers";
import { colour } from "../text/colour";
import { Waiting } from "../widgets/Waiting";

/** Each version is written out as one ruleset, so that it matters not how it is parted into files and layers. */
export function SideBySide({ service, older, newer }: { service: RemoteService; older: Version; newer: Version }) {
  const { result, ...answer } = useAnswer<string[]>(
    async (following) => {
      const texts = [];
      for (const { files, top } of [older, newer]) {
        const flat = await service.serve<{ text: string }>({ args: ["show", "--flat", "--", top], files }, following);
        if (isRefusal(flat)) return flat;
        texts.push(flat.text);
      }
      return texts;
    },
    [older.files, older.top, newer.files, newer.top],
  );

  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!result || !box.current) return;
    const [a, b] = [older, newer].map(({ title }, side) => ({
      doc: result[side],
      extensions: [
        colour,
        EditorState.readOnly.of(true),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": title }),
      ],
    }));
    const view = new MergeView({ a, b, parent: box.current, collapseUnchanged: {}, diffConfig: { timeout: 500 } });
    return () => view.destroy();
  }, [result]);

  return (
    <>
      <Waiting answer={answer} activity="Writing them out" />
      <div id="side-by-side" ref={box} />
    </>
  );
}
