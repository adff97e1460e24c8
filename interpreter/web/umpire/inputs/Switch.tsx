interface Props {
  name: string;
  isOn: boolean;
  describedBy?: string;
  onFlip: (isOn: boolean) => void;
}

export function Switch({ name, isOn, describedBy, onFlip }: Props) {
  return (
    <input
      type="checkbox"
      role="switch"
      aria-label={name}
      aria-describedby={describedBy}
      checked={isOn}
      onChange={(event) => onFlip(event.currentTarget.checked)}
    />
  );
}
