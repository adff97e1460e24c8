import type { Grid } from "../engine/answers";
import { Scroller } from "./Table";
import { textOf } from "./Words";

export function HeatMap({ grid }: { grid: Grid }) {
  const [captions, ...rows] = grid.rows.map(({ cells }) => cells);
  return (
    <Scroller>
      <table class="heat-map">
        <thead>
          <tr>
            <th class="corner">
              {textOf(grid.across)} →<br />
              {textOf(captions[0].text)} ↓
            </th>
            {captions.slice(1).map(({ text }) => (
              <th scope="col">
                <span>{textOf(text)}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells]) => (
            <tr>
              <th scope="row">{textOf(name.text)}</th>
              {cells.map(({ text, share = 0 }) => (
                <td class={share < 0 ? "falls" : "rises"} style={{ "--shade": Math.abs(share) }}>
                  {textOf(text)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
