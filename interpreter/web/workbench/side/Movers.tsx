// Whom the changes help: one question, case by case over one or two facts.

import { useState } from "preact/hooks";
import type { Following, RemoteService } from "../../engine/remote";
import { isRefusal } from "../../engine/results";
import { spoken, titled } from "../../page/words";
import { Document } from "../document/Document";
import { type Digest, type Page, type Question } from "../engine/answers";
import { lastResult, useAnswer } from "../engine/useAnswer";
import { download } from "../files/picking";
import type { Pairing } from "../model/layers";
import { Current, Waiting } from "../widgets/Waiting";

interface Props {
  service: RemoteService;
  pairing: Pairing;
  questions: Question[];
  /** The rules have been read as they now stand. */
  isReady: boolean;
  /** The last that came, and whether a newer is on its way. */
  digest?: Digest;
  awaitsDigest: boolean;
  warn: (sentence: string) => void;
}

const rostersOf = ({ axes }: Question) => axes.filter(({ is_roster }) => is_roster);
export const hasRoster = (questions: Question[]) => questions.some((question) => rostersOf(question).length);

/** Of the rulings known to differ, or else of all: a matchup of rosters that needs no more to be said, if there is one. */
function likeliest(questions: Question[], digest?: Digest): Question {
  const moved = digest?.rulings.flatMap((ruling) => questions.filter(({ name }) => name === ruling.name)) ?? [];
  const matchups = questions.filter((question) => {
    if (moved.length && !moved.includes(question)) return false;
    const varied = rostersOf(question).slice(0, 2);
    return varied.length && question.needs.every((need) => varied.some(({ name }) => name === need));
  });
  const pairs = matchups.filter((question) => rostersOf(question).length > 1);
  // The rules build up to what players ask, so the last question is a better guess than the first.
  const best = (some: Question[]) => some.find(({ leads }) => leads) ?? some.at(-1);
  return best(pairs) ?? best(matchups) ?? moved[0] ?? best(questions);
}

function Choice(props: { label: string; value: string; names: string[]; onPick: (name: string) => void }) {
  return (
    <label>
      {props.label}
      <select value={props.value} onChange={(event) => props.onPick(event.currentTarget.value)}>
        {props.names.map((name) => (
          <option value={name}>{name ? titled(name) : "Nothing"}</option>
        ))}
      </select>
    </label>
  );
}

export function Movers({ service, pairing, questions, isReady, digest, awaitsDigest, warn }: Props) {
  const [chosen, choose] = useState<{ name?: string; down?: string; across?: string }>({});
  const picked = questions.find(({ name }) => name === chosen.name);
  const question = picked ?? likeliest(questions, digest);
  const axes = [...new Set([...rostersOf(question), ...question.axes])].map(({ name }) => name);
  const down = axes.find((name) => name === chosen.down) ?? axes[0];
  const others = [...axes.filter((name) => name !== down), ""];
  const across = others.find((name) => name === chosen.across) ?? others[0];
  const varied = [down, across].filter(Boolean);

  // Whatever else the question needs comes from the situation that shows it to differ.
  const needsMore = !rostersOf(question).length || question.needs.some((name) => !varied.includes(name));
  const situation = (needsMore && digest?.rulings.find(({ name }) => name === question.name)?.given) || {};
  const facts = [...question.needs, ...axes].filter((name) => !varied.includes(name));
  const given = Object.entries(situation).flatMap(([name, text]) => (facts.includes(name) ? `${name}=${text}` : []));
  const options = [`--ask=${question.name}`, ...varied.map((name) => `--vary=${name}`)];
  const ask = <Result,>(more: string[], following?: Following) =>
    service.serve<Result>(
      { args: ["bench-movers", ...options, ...more, "--", ...pairing.words, ...given], files: pairing.files },
      following,
    );
  const movers = useAnswer(
    isReady && !(needsMore && awaitsDigest) && ((following) => ask<{ moved: number; page: Page }>([], following)),
    [pairing, ...[options, given].map(String)],
  );
  // "None moved" reads as a verdict on the change, so it is not said of a guess, nor left up for another question.
  const isGuess = !picked && awaitsDigest;
  const last = lastResult(movers);
  const shown = last?.moved || (movers.result && !isGuess) ? last : undefined;
  const isHeldBack = awaitsDigest && (needsMore || (!!movers.result && !shown));
  const save = async () => {
    const table = await ask<{ text: string }>(["--csv"]);
    if (isRefusal(table)) warn(table.findings[0].message);
    else download(`${spoken(question.name)}.csv`, new Blob(["\ufeff", table.text], { type: "text/csv" }));
  };

  const pick = (part: keyof typeof chosen) => (name: string) =>
    choose(part === "name" ? { name } : { name: question.name, down, across, [part]: name });
  return (
    <div id="movers" aria-busy={movers.state === "working" || movers.state === "idle" || isHeldBack}>
      <div class="choosers">
        <Choice
          label="Question"
          value={question.name}
          names={questions.map(({ name }) => name)}
          onPick={pick("name")}
        />
        <Choice label="For each" value={down} names={axes} onPick={pick("down")} />
        <Choice label="Against" value={across} names={others} onPick={pick("across")} />
      </div>
      <Waiting answer={movers} activity="Working out the odds" />
      {isHeldBack && !shown && <p class="remark">This waits to hear which rulings differ.</p>}
      {shown && (
        <Current is={!!movers.result}>
          <Document page={shown.page} />
          {shown.moved > 0 && (
            <button type="button" class="outlined" onClick={save}>
              Save all as a spreadsheet
            </button>
          )}
        </Current>
      )}
    </div>
  );
}
