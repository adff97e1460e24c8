#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace adjutant {

std::size_t ascii_length(std::string_view bytes);
/// How many leading bytes are UTF-8 text. A zero byte is not text.
std::size_t utf8_length(std::string_view bytes);
std::size_t character_count(std::string_view text);
/// The columns that the text fills on a terminal.
std::size_t display_width(std::string_view text);

/// With accents joined to their letters.
std::string composed(std::string_view text);
/// The form in which names are compared.
std::string folded(std::string_view name);
/// With a word processor's quotes, dashes, signs and spaces as a keyboard has them.
std::string plain(std::string_view text);
/// With every character that could steer a terminal replaced, except line ends and tabs.
std::string printable(std::string_view text);

bool starts_name(char32_t character);
bool continues_name(char32_t character);
bool is_reserved(std::string_view folded_word);
/// `d6`, `D10` and the like.
bool is_die(std::string_view word);
/// Whether the language takes the word as a name, without quotes.
bool is_name(std::string_view word);
/// Whether the dotted id is `outer` itself, or that of a part of it.
bool lies_within(std::string_view id, std::string_view outer);

std::string_view trimmed(std::string_view text);
/// What stands between the straight quotes at its ends. Without them, or with nothing there, it stays as it
/// is.
std::string_view unquoted(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
/// At any of the separators, but for those inside quotes that open a part.
std::vector<std::string_view> split_outside_quotes(std::string_view text, std::string_view separators);
/// With one space for each run of them.
std::string single_spaced(std::string text);
/// With `_` for each space and hyphen.
std::string underscored(std::string text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
/// "a, b and c". A long list is cut short.
std::string listed(const std::vector<std::string>& items, std::string_view last_word = "and");
/// "1 row", "2 rows".
std::string counted(std::size_t count, std::string_view noun);
/// "`Unit` has no field `mne`. It has men and morale."
std::string lacks_field(std::string_view owner, std::string_view field,
                        const std::vector<std::string>& fields);
/// Edits between two words, where swapping neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b);
/// The candidate that `name` is most likely a slip for, or nothing.
std::string nearest(std::string_view name, const std::vector<std::string>& candidates);

}  // namespace adjutant
