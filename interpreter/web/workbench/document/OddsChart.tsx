import type { Grid } from "../engine/answers";
import { textOf, Words } from "./Words";

/** Each outcome before and after, on one scale. The old bar is hollow, so that colour is not the only sign. */
export function OddsChart({ grid }: { grid: Grid }) {
  const [captions, ...rows] = grid.rows.map(({ cells }) => cells);
  const greatest = Math.max(...rows.flat().map(({ share }) => share ?? 0)) || 1;
  const bar = (side: string, share?: number) =>
    share !== undefined && <span class={`length ${side}`} style={{ "--length": share / greatest }} />;
  return (
    <table class="odds-chart">
      <thead>
        <tr>
          <th colSpan={2}>{textOf(captions[0].text)}</th>
          <th class="before">{textOf(captions[1].text)}</th>
          <th class="after">{textOf(captions[2].text)}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([outcome, before, after]) => (
          <tr>
            <th>
              <Words of={outcome.text} />
            </th>
            <td class="lengths">
              {bar("before", before.share)}
              {bar("after", after.share)}
            </td>
            <td class="before">{textOf(before.text)}</td>
            <td class="after">{textOf(after.text)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
