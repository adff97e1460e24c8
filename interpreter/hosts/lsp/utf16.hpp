#pragma once

// An editor's text is any run of UTF-16 units, and may hold half of a surrogate pair: an input method can
// send the halves one by one, and an edit can fall between them. UTF-8 cannot hold a half, and the reader of
// JSON refuses one, so each crosses that reader as a stand-in: one of the last 2,048 private characters.

#include <string>
#include <string_view>

namespace adjutant::lsp {

/// JSON text, with a stand-in for each half that is alone.
std::string with_stand_ins(std::string_view json);
/// Of a string that was read from such JSON, with the halves back in their places.
std::u16string to_units(std::string_view text);
/// A half that is alone becomes U+FFFD, which is one unit too.
std::string to_utf8(std::u16string_view units);

}  // namespace adjutant::lsp
