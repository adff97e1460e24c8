// What Check says in one line.

import type { Check } from "../../engine/results";
import { counted } from "../../page/words";
import type { Questions } from "../engine/answers";
import type { Answer } from "../engine/useAnswer";

export interface Verdict {
  sort: "busy" | "sound" | "open" | "faulty";
  words: string;
}

/** The rules are read first, and only those without errors are proved. */
export function verdictOf(reading: Answer<Questions>, check: Answer<Check>): Verdict {
  const refused = (reading.refusal ?? check.refusal)?.findings;
  if (refused?.[0].code === "limit") return { sort: "open", words: "Could not be checked" };
  const findings = refused ?? check.result?.findings;
  if (!findings) {
    const isStopped = reading.state === "stopped" || check.state === "stopped";
    return isStopped ? { sort: "open", words: "Not checked" } : { sort: "busy", words: "Checking…" };
  }
  const count = (severity: string) => findings.filter((finding) => finding.severity === severity).length;
  if (refused) return { sort: "faulty", words: `${counted(count("error"), "mistake")} to mend` };
  if (count("error")) return { sort: "faulty", words: `${counted(count("error"), "fault")} found` };
  if (findings.some(({ code }) => code === "undecided"))
    return { sort: "open", words: "No fault found, but not all is proved" };
  if (count("warning")) return { sort: "open", words: `No faults, but ${counted(count("warning"), "warning")}` };
  if (count("accepted")) return { sort: "sound", words: "No faults but those accepted" };
  return { sort: "sound", words: "No gaps or conflicts" };
}
