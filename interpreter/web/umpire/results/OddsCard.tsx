import { useRef, useState } from "preact/hooks";
import { Findings, listed, spoken } from "../../page/words";
import type { FormOdds } from "../forms";
import { oddsOf, titleOf, type Side } from "../sides";
import { Bar, BarChart } from "./BarChart";
import { Histogram } from "./Histogram";
import { likeliestRows, rowsOf, type Series } from "./rows";
import { haveSameOdds, type Wording } from "./verdict";

const mostBars = 16;
const mostListed = 200;

function causesOf({ needs = [], not_given = [], never_stops = [], findings = [] }: FormOdds): string {
  const names = (some: string[]) => listed(some.map(spoken));
  const causes = [
    needs.length && `need ${names(needs)}`,
    not_given.length && `meet a blank in ${names(not_given)}`,
    never_stops.length && `never finish ${names(never_stops)}`,
    findings.length && `run into a fault of the rules (${spoken(findings[0].message.replaceAll("`", ""))})`,
  ];
  return `Some throws have no answer: they ${causes.filter(Boolean).join(", or ")}.`;
}

function remarksOn(series: Series[]): string[] {
  const all = series.map(({ odds }) => odds);
  const unresolved = all.find((odds) => odds.unresolved);
  const [{ leaves_out }] = all;
  return [
    ...series.map(
      ({ title, odds: { words } }, i) => words.mean && spoken(`${i ? `${title}:` : "Average"} ${words.mean}.`),
    ),
    unresolved && causesOf(unresolved),
    all.some(({ approximate }) => approximate) && "These are close, and not exact.",
    leaves_out.length > 0 && `They leave out the dice so far thrown for ${listed(leaves_out.map(spoken))}.`,
  ].flatMap((remark) => remark || []);
}

interface ChartProps {
  sides: Side[];
  worded: Wording;
  result: string | undefined;
}

function Chart({ sides, worded, result }: ChartProps) {
  const [isListOpen, setListOpen] = useState(false);
  const isAlike = haveSameOdds(sides);
  const series = sides.slice(0, isAlike ? 1 : 2).flatMap((side, i) => {
    const odds = oddsOf(side);
    return odds?.outcomes.length ? [{ title: i ? titleOf(side) : side.title, odds }] : [];
  });
  const rows = rowsOf(series, worded);
  const lost = series.map(({ odds }) => odds.words.unresolved);
  const extra = lost.some(Boolean) ? [{ label: "No answer", place: 0, chances: lost }] : [];
  const bars = (count: number) => (
    <BarChart rows={[...likeliestRows(rows, count), ...extra]} series={series} result={result} />
  );
  const remarks = [...remarksOn(series), ...(isAlike ? [`${titleOf(sides[1])}: the same odds.`] : [])];
  const isLong = rows.length > mostBars;
  const isHistogram = isLong && series.every(({ odds }) => odds.words.is_number);
  return (
    <>
      {isLong && !isHistogram && <p class="remark">The likeliest:</p>}
      {isHistogram ? <Histogram rows={rows} result={result} /> : bars(isLong ? mostBars / 2 : mostBars)}
      {isHistogram && series.length > 1 && (
        <p class="key">{series.flatMap(({ title }, side) => [<Bar side={side} length={1} />, title])}</p>
      )}
      <p class="remark">{remarks.join(" ")}</p>
      {isLong && (
        <details open={isListOpen} onToggle={(event) => setListOpen(event.currentTarget.open)}>
          <summary>
            {rows.length > mostListed ? `The ${mostListed} likeliest of` : "All"} {rows.length} outcomes
          </summary>
          {isListOpen && bars(mostListed)}
        </details>
      )}
    </>
  );
}

export function OddsCard({ sides, worded, isReckoning }: { sides: Side[]; worded: Wording; isReckoning: boolean }) {
  const card = useRef<HTMLElement>(null);
  const [side] = sides;
  const odds = oddsOf(side);
  const refusal = side.odds && !odds ? side.odds.findings : undefined;
  // While it waits it keeps its height, so that the reasons beneath do not jump.
  const minHeight = isReckoning ? `${card.current?.offsetHeight ?? 0}px` : "";
  const hasChart = !!odds?.outcomes.length;
  return (
    <section
      id="odds"
      ref={card}
      class="card"
      aria-label="Odds"
      style={{ minHeight }}
      hidden={!isReckoning && !refusal && !hasChart}
    >
      <h2>{odds?.before_throw ? "Odds before the throw" : "Odds"}</h2>
      {isReckoning && <p class="remark working">Working out the odds…</p>}
      {refusal && <Findings findings={refusal} />}
      {hasChart && <Chart sides={sides} worded={worded} result={odds?.before_throw ? side.ruling.text : undefined} />}
    </section>
  );
}
