// For many numbers: the shape of the odds, without the tails that are too thin to see.

import { Bar } from "./BarChart";
import { tallest, type Row } from "./rows";

const mostColumns = 48;

function withoutTails(all: Row[]): Row[] {
  const peak = all.reduce((most, row) => Math.max(most, tallest(row)), 0);
  const isVisible = (row: Row) => tallest(row) >= peak / 500;
  return all.slice(all.findIndex(isVisible), all.findLastIndex(isVisible) + 1);
}

function binsOf(rows: Row[], result: string | undefined) {
  const low = rows[0].place;
  const gap = rows.slice(1).reduce((least, { place }, i) => Math.min(least, place - rows[i].place), Infinity);
  const places = Math.round((rows[rows.length - 1].place - low) / gap) + 1;
  const width = Math.ceil(places / mostColumns);
  const bins = Array.from({ length: Math.ceil(places / width) }, () => ({
    shares: rows[0].chances.map(() => 0),
    isResult: false,
  }));
  for (const { place, chances, text } of rows) {
    const bin = bins[Math.floor(Math.round((place - low) / gap) / width)];
    chances.forEach((chance, side) => (bin.shares[side] += chance?.approx ?? 0));
    bin.isResult ||= text === result;
  }
  return bins;
}

export function Histogram(props: { rows: Row[]; result: string | undefined }) {
  const rows = withoutTails(props.rows);
  const bins = binsOf(rows, props.result);
  const scale = Math.max(...bins.flatMap(({ shares }) => shares));
  const [first, last] = [rows[0].label, rows[rows.length - 1].label];
  return (
    <div class="histogram" role="img" aria-label={`The odds from ${first} to ${last}`}>
      <div class="columns">
        {bins.map(({ shares, isResult }) => (
          <span class={isResult ? "result" : ""}>
            {shares.map((share, side) => (
              <Bar side={side} length={share / scale} />
            ))}
          </span>
        ))}
      </div>
      <div class="axis">
        <span>{first}</span>
        <span>{last}</span>
      </div>
    </div>
  );
}
