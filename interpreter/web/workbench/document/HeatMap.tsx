import { useLayoutEffect, useRef } from "preact/hooks";
import { capitalised } from "../../page/words";
import type { Grid } from "../engine/answers";
import { Scroller } from "./Scroller";
import { textOf } from "./Words";

export function HeatMap({ grid }: { grid: Grid }) {
  const [captions, ...rows] = grid.rows.map(({ cells }) => cells);
  const table = useRef<HTMLTableElement>(null);
  // Where the map is too wide, it opens at the biggest mover.
  useLayoutEffect(() => {
    const scroller = table.current?.parentElement;
    const biggest = table.current?.querySelector(".biggest");
    if (scroller && biggest)
      scroller.scrollLeft += biggest.getBoundingClientRect().right - scroller.getBoundingClientRect().right;
  }, [grid]);
  return (
    <Scroller>
      <table ref={table} class="heat-map">
        <thead>
          <tr>
            <th class="corner">
              {capitalised(textOf(grid.across))} →<br />
              {capitalised(textOf(captions[0].text))} ↓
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
                <td
                  class={`${share < 0 ? "falls" : "rises"} ${Math.abs(share) === 1 ? "biggest" : ""}`}
                  style={{ "--shade": Math.abs(share) }}
                >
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
