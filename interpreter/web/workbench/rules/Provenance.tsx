import { useEditing, type Acting } from "./editing";
import { Marks, Said, Tool } from "./parts";
import { ReasonDialog } from "./dialogs/ReasonDialog";
import { ownMark, said, type Row, type Rule } from "./view";

/** What each layer did to a row and why, with the ways to take the user's own change back. */
export function Provenance({ rule, row, acting }: { rule: Rule; row: Row; acting: Acting }) {
  const { show } = useEditing();
  const address = { rule: rule.name, is_type: rule.is_type, clause: row.id };
  // A description that the user wrote is shown already.
  const notes = row.notes?.filter((note) => !said(row.description) || !said(note).endsWith(said(row.description)));
  if (!row.marks && !notes?.length && row.own !== "amended") return null;
  return (
    <div class="provenance">
      <Marks marks={row.marks} />
      {notes?.map((note) => (
        <span class="why">
          <Said words={typeof note === "string" ? note : note.filter((run) => run.tone !== "badge")} />
        </span>
      ))}
      {row.own === "amended" && (
        <Tool
          label={row.reason ? "Reword" : "Say why"}
          about={row.name}
          onClick={() => show(<ReasonDialog address={address} name={row.name} reason={row.reason} />)}
        />
      )}
      {row.own === "amended" && (
        <Tool label="Put back" about={row.name} onClick={() => acting.run({ verb: "restore", ...address })} />
      )}
      {row.own === "written" && ownMark(row)?.sort === "added" && (
        <Tool label="Take out" about={row.name} onClick={() => acting.run({ verb: "strike", ...address })} />
      )}
    </div>
  );
}
