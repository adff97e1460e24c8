interface Props {
  label: string;
  hint: string;
  typed: string;
  onType: (typed: string) => void;
}

/** Enter takes the first of the entries that follow it. */
export function SearchField({ label, hint, typed, onType }: Props) {
  return (
    <input
      id="search"
      type="search"
      aria-label={label}
      placeholder={hint}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      value={typed}
      onInput={(event) => onType(event.currentTarget.value)}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || !typed.trim()) return;
        event.preventDefault();
        event.currentTarget.nextElementSibling?.querySelector("button")?.click();
      }}
    />
  );
}
