import { tallest, type Row, type Series } from "./rows";

const longestFraction = 40;

/** `length` is from 0 to 1. The second side is the book's. */
export function Bar({ side, length }: { side: number; length: number }) {
  return <span class={side ? "bar book" : "bar"} style={{ "--length": String(length) }} />;
}

interface Props {
  rows: Row[];
  series: Series[];
  /** What the dice gave. */
  result: string | undefined;
}

export function BarChart({ rows, series, result }: Props) {
  const scale = Math.max(...rows.map(tallest));
  const figure = (side: number) => (side ? "figure book" : "figure");
  return (
    <table class={rows.some(({ label }) => label.length > 11) ? "chart wordy" : "chart"}>
      {series.length > 1 && (
        <thead>
          <tr>
            <td />
            <td aria-hidden="true" />
            {series.map(({ title }, side) => (
              <th scope="col" class={figure(side)}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
      )}
      <tbody>
        {rows.map(({ label, text, chances }) => (
          <tr class={text === undefined ? "unresolved" : text === result ? "result" : ""}>
            <th scope="row">{label}</th>
            <td class="bars" aria-hidden="true">
              {chances.map((chance, side) => (
                <Bar side={side} length={(chance?.approx ?? 0) / scale} />
              ))}
            </td>
            {chances.map(({ percent, chance = "" } = { approx: 0, percent: "0%" }, side) => (
              <td class={figure(side)} title={chance.length > longestFraction ? "" : chance}>
                {percent}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
