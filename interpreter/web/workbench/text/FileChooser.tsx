import { useState } from "preact/hooks";
import { refusal } from "../../engine/results";
import type { Layer } from "../engine/answers";
import { isPlainPath, isWanted } from "../files/limits";
import type { Bench } from "../model/bench";
import { NameDialog } from "../widgets/NameDialog";

interface Props {
  bench: Bench;
  chain: Layer[];
  path: string;
  onPick: (path: string) => void;
}

export function FileChooser({ bench, chain, path, onPick }: Props) {
  const [isNaming, setNaming] = useState(false);
  const own = Object.keys(bench.files).sort();
  const bundled = [...new Set([...chain.flatMap(({ files }) => files), path])].filter((one) => !own.includes(one));

  const add = async (typed: string) => {
    const name = (isWanted(typed) ? typed : `${typed}.rules`).normalize();
    if (!isPlainPath(name) || !isWanted(name) || /\.xlsx$/i.test(name))
      return refusal("file", "A file cannot be called that. Try a name such as melee.rules.");
    if (own.some((one) => one.toLowerCase() === name.toLowerCase())) return refusal("file", "There is one already.");
    bench.commit({ label: `Adding ${name}`, files: { [name]: "" } });
    onPick(name);
  };
  const remove = () => {
    bench.commit({ label: `Removing ${path}`, files: { [path]: null } });
    bench.tell(`Removed ${path}. Undo puts it back.`);
    onPick(bench.top);
  };
  const group = (label: string, paths: string[]) =>
    paths.length > 0 && (
      <optgroup label={label}>
        {paths.map((one) => (
          <option value={one}>{one}</option>
        ))}
      </optgroup>
    );
  return (
    <div>
      <select aria-label="File" value={path} onChange={(event) => onPick(event.currentTarget.value)}>
        {group("Yours", own)}
        {group("With Adjutant", bundled)}
      </select>
      <button type="button" class="quiet" onClick={() => setNaming(true)}>
        New file
      </button>
      {own.includes(path) && path !== bench.top && (
        <button type="button" class="quiet" onClick={remove}>
          Remove
        </button>
      )}
      {isNaming && (
        <NameDialog title="New file" label="Its name" action="Add" onName={add} onClose={() => setNaming(false)}>
          <p>
            A chapter joins the rules when a line such as <code>use "melee.rules"</code> names it.
          </p>
        </NameDialog>
      )}
    </div>
  );
}
