const outlines = {
  home: "M4 11l8-7 8 7M6 10v10h12V10",
  undo: "M9 5l-5 5 5 5M4 10h11a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 000 10h3",
  down: "M7 10l5 5 5-5",
};

export function Icon({ name }: { name: keyof typeof outlines }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={outlines[name]} />
    </svg>
  );
}
