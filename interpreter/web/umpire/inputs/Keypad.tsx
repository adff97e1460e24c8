import { titled } from "../../page/words";

interface Props {
  name: string;
  faces: string[];
  onAdd: (face: string) => void;
  onTakeBack: () => void;
}

/** A key for each face of a die. */
export function Keypad({ name, faces, onAdd, onTakeBack }: Props) {
  if (!faces.length) return null;
  return (
    <div class="faces">
      {faces.map((face) => (
        <button type="button" aria-label={`${name}: add a die showing ${titled(face)}`} onClick={() => onAdd(face)}>
          {titled(face)}
        </button>
      ))}
      <button type="button" aria-label={`${name}: take back the last die`} onClick={onTakeBack}>
        ←
      </button>
    </div>
  );
}
