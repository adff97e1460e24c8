import { useState } from "preact/hooks";
import { capitalised } from "../parts";
import type { Row, Rule } from "../view";
import { ActDialog } from "./ActDialog";
import { ConditionBuilder, emptyPart, termsOf, type Condition } from "./ConditionBuilder";

export function ConditionDialog({ rule, row }: { rule: Rule; row: Row }) {
  const [condition, setCondition] = useState<Condition>({
    terms: [...(row.terms ?? []), emptyPart],
    is_any: Boolean(row.is_any),
  });
  return (
    <ActDialog
      title={`${capitalised(rule.head.name)}: ${row.name}`}
      verb="Change it"
      act={{ verb: "condition", rule: rule.name, clause: row.id, ...termsOf(condition) }}
    >
      <ConditionBuilder rule={rule} caption="It applies when" condition={condition} onChange={setCondition} />
    </ActDialog>
  );
}
