import { useChanges } from "../page/observed";
import { Reception } from "./files/Reception";
import { Frame } from "./frame/Frame";
import { Notices } from "./frame/Notices";
import type { Office } from "./model/office";
import { Opening } from "./opening/Opening";

export function App({ office }: { office: Office }) {
  useChanges(office);
  const { inHand } = office;
  return (
    <Reception office={office}>
      {office.isAtOpening || !inHand ? <Opening office={office} /> : <Frame key={inHand} office={office} {...inHand} />}
      <Notices office={office} />
    </Reception>
  );
}
