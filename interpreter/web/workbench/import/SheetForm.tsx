import { useEffect, useMemo, useState } from "preact/hooks";
import type { Refusal } from "../../engine/results";
import { Findings } from "../../page/words";
import { perform, refusalIn, rulesOf, tryAct, type Act } from "../model/acts";
import type { Bench } from "../model/bench";
import { actFor, Parts, proposalWords } from "./Parts";
import { Dates, Preview } from "./Preview";
import type { Sheet } from "./sheets";
import type { Dated, Survey } from "./survey";

/** So that a name is not tried at each letter. */
const pause = 250;

export function Objection({ refusal, path }: { refusal?: Refusal; path?: string }) {
  if (!refusal) return null;
  const findings = refusal.findings.slice(0, 3).map((finding) => {
    const isInSheet = finding.file === path && finding.line;
    return isInSheet ? { ...finding, message: `Row ${finding.line}: ${finding.message}` } : finding;
  });
  return (
    <div class="objection" role="alert">
      <Findings findings={findings} />
    </div>
  );
}

function freePath(bench: Bench, wanted: string): string {
  const taken = new Set(Object.keys(bench.files).map((path) => path.toLowerCase()));
  let path = wanted;
  for (let n = 2; taken.has(path.toLowerCase()); ++n) path = wanted.replace(/(?=\.\w+$)|$/, `-${n}`);
  return path;
}

/** One sheet: its preview, and what is to be made of it. */
export function SheetForm({ bench, sheet, onClose }: { bench: Bench; sheet: Sheet; onClose: () => void }) {
  const path = useMemo(() => freePath(bench, sheet.path), []);
  const namesake = useMemo(() => Object.keys(bench.files).find((one) => `/${one}`.endsWith(`/${sheet.path}`)), []);
  const [text, setText] = useState(sheet.text);
  const [survey, setSurvey] = useState<Survey | Refusal>();
  // Without an act, the sheet takes the place of its namesake.
  const [plan, setPlan] = useState<{ place: number; act?: Act }>();
  const [refusal, setRefusal] = useState<Refusal>();
  const [isBusy, setBusy] = useState(false);
  const files = { ...bench.files, [path]: text };

  useEffect(() => {
    let isWanted = true;
    void bench.ask<Survey>(["sheet-survey", ...rulesOf(bench), "--", path], { files }).then((found) => {
      if (!isWanted) return;
      setSurvey(found);
      if (found.status === "ok")
        setPlan(namesake ? { place: -1 } : { place: 0, act: actFor(found.proposals[0], path) });
    });
    return () => void (isWanted = false);
  }, [text]);

  const hasDates = survey?.status === "ok" && survey.date_count > 0;

  async function objection(): Promise<Refusal | undefined> {
    const answer = plan?.act
      ? await tryAct(bench, plan.act, { [path]: text })
      : await bench.ask<{ status: "ok" }>(["rules-view", ...rulesOf(bench)], {
          files: { ...bench.files, [namesake ?? path]: text },
        });
    return answer.status === "error" ? answer : undefined;
  }
  useEffect(() => {
    let isWanted = true;
    const timer =
      plan && !hasDates
        ? setTimeout(() => void objection().then((found) => isWanted && setRefusal(found)), pause)
        : undefined;
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [plan]);

  async function mend({ row, column }: Dated, typed: string) {
    const place = ["--row", `${row}`, "--column", `${column}`];
    const mended = await bench.ask<{ status: "ok"; text: string }>(["sheet-mend", ...place, "--", path, typed], {
      files,
    });
    if (mended.status === "ok") setText(mended.text);
    else setRefusal(mended);
  }

  async function onSubmit(event: Event) {
    event.preventDefault();
    if (isBusy) return;
    setBusy(true);
    const found = plan?.act ? refusalIn(await perform(bench, plan.act, { [path]: text })) : await objection();
    if (!found && !plan?.act && namesake) bench.commit({ label: `${namesake} replaced`, files: { [namesake]: text } });
    setBusy(false);
    setRefusal(found);
    if (!found) onClose();
  }

  if (survey?.status === "error") return <Objection refusal={survey} path={path} />;
  if (!survey || !plan) return <p role="status">Reading the sheet…</p>;
  const option = (place: number, words: string) => (
    <label class="ticked">
      <input
        type="radio"
        name="proposal"
        checked={plan.place === place}
        onChange={() => setPlan({ place, act: place < 0 ? undefined : actFor(survey.proposals[place], path) })}
      />
      {words}
    </label>
  );
  return (
    <form class="act-form" onSubmit={onSubmit}>
      <Preview survey={survey} />
      <Dates survey={survey} onMend={mend} />
      <fieldset>
        <legend>What is it?</legend>
        {namesake && option(-1, `A new version of ${namesake}, to take its place`)}
        {survey.proposals.map((proposal, place) => option(place, proposalWords(proposal)))}
      </fieldset>
      {plan.act && (
        <Parts proposal={survey.proposals[plan.place]} act={plan.act} onChange={(act) => setPlan({ ...plan, act })} />
      )}
      <Objection refusal={refusal} path={plan.act ? path : namesake} />
      <button type="submit" class="primary" aria-busy={isBusy}>
        Bring it in
      </button>
    </form>
  );
}
