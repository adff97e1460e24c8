// Colours the text by the TextMate grammar that desktop editors use. None of its patterns runs past a line.

import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, ViewPlugin, type EditorView, type ViewUpdate } from "@codemirror/view";
import grammar from "../../../../grammar/vscode/adjutant.tmLanguage.json";

interface Pattern {
  include?: string;
  patterns?: Pattern[];
  name?: string;
  match?: string;
  begin?: string;
  end?: string;
  captures?: Record<string, Pattern>;
  beginCaptures?: Record<string, Pattern>;
}

type Paint = (from: number, to: number, scope: string) => void;

const repository = grammar.repository as unknown as Record<string, Pattern>;
const compiled = new Map<string, RegExp>();
const longestLine = 1000;

function matchAt(source: string, line: string, place: number): RegExpExecArray | null {
  let expression = compiled.get(source);
  if (!expression) {
    const unicode = source.replace("(?i)", "").replaceAll("\\w*", "[\\p{L}\\p{M}\\w]*");
    compiled.set(source, (expression = new RegExp(unicode, source.startsWith("(?i)") ? "diuy" : "duy")));
  }
  expression.lastIndex = place;
  return expression.exec(line);
}

/** Paints what the first pattern that fits takes, and gives where that ends. */
function takeOne(patterns: Pattern[], line: string, place: number, paint: Paint): number | undefined {
  for (const listed of patterns) {
    const pattern = listed.include ? repository[listed.include.slice(1)] : listed;
    const source = pattern.match ?? pattern.begin;
    if (!source) {
      const end = takeOne(pattern.patterns ?? [], line, place, paint);
      if (end === undefined) continue;
      return end;
    }
    const found = matchAt(source, line, place);
    if (!found?.[0]) continue;
    const end = place + found[0].length;
    const captures = Object.entries(pattern.captures ?? pattern.beginCaptures ?? {});
    if (pattern.name && !captures.length && !pattern.begin) paint(place, end, pattern.name);
    for (const [group, inner] of captures) {
      const [from, to] = found.indices?.[Number(group)] ?? [0, 0];
      if (inner.patterns) takeAll(inner.patterns, line.slice(0, to), from, paint);
      else if (inner.name && from < to) paint(from, to, inner.name);
    }
    return pattern.begin ? takeAll(pattern.patterns ?? [], line, end, paint, pattern.end) : end;
  }
  return undefined;
}

function takeAll(patterns: Pattern[], line: string, start: number, paint: Paint, until?: string): number {
  let place = start;
  while (place < line.length && !(until && matchAt(until, line, place))) {
    const letter = String.fromCodePoint(line.codePointAt(place) ?? 0);
    place = takeOne(patterns, line, place, paint) ?? place + letter.length;
  }
  return place;
}

function decorationsOf({ state: { doc }, visibleRanges }: EditorView) {
  const builder = new RangeSetBuilder<Decoration>();
  let painted = 0;
  for (const { from, to } of visibleRanges) {
    for (let number = Math.max(painted + 1, doc.lineAt(from).number); number <= doc.lineAt(to).number; number++) {
      const line = doc.line((painted = number));
      takeAll(grammar.patterns, line.text.slice(0, longestLine), 0, (start, end, scope) =>
        builder.add(line.from + start, line.from + end, Decoration.mark({ attributes: { "data-scope": scope } })),
      );
    }
  }
  return builder.finish();
}

export const colour = ViewPlugin.define(
  (view) => ({
    decorations: decorationsOf(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.decorations = decorationsOf(update.view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);
