// What unicode.cpp asks of the browser, as an Emscripten library.

mergeInto(LibraryManager.library, {
  /** @type {(address: number, foldsCase: number) => number} */
  browser_compose: function (address, foldsCase) {
    const text = UTF8ToString(address);
    // Down, up and down again joins the letters that case folding joins, and wrongly the dotless i as well.
    const fold = (/** @type {string} */ letter) =>
      letter === "\u0131" ? letter : letter.toLowerCase().toUpperCase().toLowerCase();
    return allocateUTF8((foldsCase ? Array.from(text.normalize("NFD"), fold).join("") : text).normalize());
  },

  /** @type {(character: number) => boolean} */
  browser_is_letter: function (character) {
    return character <= 0x10ffff && /\p{L}/u.test(String.fromCodePoint(character));
  },

  /** @type {(character: number) => boolean} */
  browser_is_mark_or_digit: function (character) {
    return character <= 0x10ffff && /[\p{M}\p{Nd}]/u.test(String.fromCodePoint(character));
  },
});
