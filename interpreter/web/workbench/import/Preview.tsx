import { useState } from "preact/hooks";
import { counted } from "../../page/words";
import type { Dated, Survey } from "./survey";

export function Preview({ survey }: { survey: Survey }) {
  const [captions, ...rows] = survey.rows;
  const dated = (row: number, column: number) =>
    survey.dates.some((date) => date.row === row && date.column === column) ? "dated" : "";
  return (
    <div>
      <div class="preview" tabIndex={0} role="region" aria-label="The sheet">
        <table>
          <thead>
            <tr>
              {captions.map((caption, c) =>
                caption ? (
                  <th scope="col" class={dated(0, c)}>
                    {caption}
                  </th>
                ) : (
                  <td />
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, r) => (
              <tr>
                {row.map((cell, c) => (
                  <td class={dated(r + 1, c)}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <small>
        {rows.length < survey.row_count && `The first ${rows.length} of `}
        {counted(survey.row_count, "row")}
      </small>
    </div>
  );
}

type Mend = (date: Dated, typed: string) => void;

function DateMender({ date, onMend }: { date: Dated; onMend: Mend }) {
  const [typed, setTyped] = useState("");
  const mend = (event: Event) => {
    event.preventDefault();
    if (typed.trim()) onMend(date, typed);
  };
  return (
    <li>
      <label>
        <span>
          Row {date.line}
          {date.caption && `, under ${date.caption}`}: <b>{date.text}</b> should be
        </span>
        <input
          type="text"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && mend(event)}
        />
      </label>
      <button type="button" class="quiet" onClick={mend}>
        Mend
      </button>
    </li>
  );
}

/** Only the user knows what stood there. */
export function Dates({ survey, onMend }: { survey: Survey; onMend: Mend }) {
  if (!survey.date_count) return null;
  return (
    <div class="dates">
      <p>
        <b>{survey.date_count === 1 ? "One cell looks like a date." : `${survey.date_count} cells look like dates.`}</b>{" "}
        A spreadsheet does that to a range such as 1-3, or a fraction such as 1/2.
      </p>
      <ul>
        {survey.dates.map((date) => (
          <DateMender key={`${date.row} ${date.column}`} date={date} onMend={onMend} />
        ))}
      </ul>
    </div>
  );
}
