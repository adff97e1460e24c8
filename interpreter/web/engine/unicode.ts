// What hosts/wasm/unicode.cpp takes from JavaScript's own tables.

export function foldCase(text: string): string {
  // Down, up and down again joins the letters that case folding joins, and wrongly the dotless i as well.
  const fold = (letter: string) => (letter === "\u0131" ? letter : letter.toLowerCase().toUpperCase().toLowerCase());
  return Array.from(text.normalize("NFD"), fold).join("").normalize();
}

/** JavaScript does not know East Asian widths, so these are the blocks that are wide throughout. */
const wide =
  /[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/u;

/** Its sort, as `L`, `M` or a space; and then its columns on a terminal. */
export function describe(code: number): string {
  const character = code <= 0x10ffff ? String.fromCodePoint(code) : "\ufffd";
  const sort = /\p{L}/u.test(character) ? "L" : /[\p{M}\p{Nd}]/u.test(character) ? "M" : " ";
  return sort + (/[\p{M}\p{Cf}\p{Cc}\p{Zl}\p{Zp}]/u.test(character) ? 0 : wide.test(character) ? 2 : 1);
}
