import { useState } from "preact/hooks";
import { capitalised } from "../../../page/words";
import type { Row, Rule } from "../view";
import { ActDialog } from "./ActDialog";
import { ConditionBuilder, emptyPart, termsOf, type Condition } from "./ConditionBuilder";

export function ConditionDialog({ rule, row }: { rule: Rule; row: Row }) {
  const [condition, setCondition] = useState<Condition>({
    terms: row.terms?.length ? row.terms : [emptyPart],
    is_any: Boolean(row.is_any),
  });
  return (
    <ActDialog
      title={capitalised(row.id ? `${rule.head.name}: ${row.name}` : row.name)}
      verb="Change it"
      act={{ verb: "condition", rule: rule.name, clause: row.id, ...termsOf(condition) }}
    >
      <ConditionBuilder
        rule={rule}
        caption={row.id ? "It applies when" : "It holds when"}
        condition={condition}
        onChange={setCondition}
      />
    </ActDialog>
  );
}
