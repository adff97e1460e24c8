// Draws a page that the engine has put into words.

import type { Grid, Page, Section } from "../engine/answers";
import { HeatMap } from "./HeatMap";
import { OddsChart } from "./OddsChart";
import { Table } from "./Table";
import { Line, markClass, Marks, Words } from "./Words";

function AnyGrid({ grid }: { grid: Grid }) {
  if (grid.style === "heat") return <HeatMap grid={grid} />;
  const hasChances = grid.rows.some(({ cells }) => cells.at(-1)?.share !== undefined);
  return grid.style === "sides" && hasChances ? <OddsChart grid={grid} /> : <Table grid={grid} />;
}

function AnySection({ section, level }: { section: Section; level: number }) {
  const head = (
    <>
      {section.title.length > 0 && (
        <span class="title" role="heading" aria-level={level}>
          <Words of={section.title} />
        </span>
      )}
      <span class="aside">
        <Words of={section.summary} />
      </span>
      <Marks of={section.marks} />
    </>
  );
  const body = (
    <div class="under">
      <Parts page={section.content} level={section.title.length ? level + 1 : level} />
    </div>
  );
  const look = `${section.is_chapter ? "part" : "leaf"} ${markClass(section.marks)}`;
  return section.is_folded ? (
    <details class={look}>
      <summary>{head}</summary>
      {body}
    </details>
  ) : (
    <div class={look}>
      <div class="head">{head}</div>
      {body}
    </div>
  );
}

function Parts({ page, level }: { page: Page; level: number }) {
  return (
    <>
      {page.map((part) => {
        if (part.sort === "paragraph") return <Line of={part} />;
        if (part.sort === "grid") return <AnyGrid grid={part} />;
        if (part.sort === "section") return <AnySection section={part} level={level} />;
        return (
          <pre>
            {[part.head, ...part.lines].map((line) => (
              <div>
                <Words of={line} />
              </div>
            ))}
          </pre>
        );
      })}
    </>
  );
}

export function Document({ page }: { page: Page }) {
  return (
    <div class="document">
      <Parts page={page} level={3} />
    </div>
  );
}
