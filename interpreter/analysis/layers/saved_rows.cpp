#include "analysis/layers/saved_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/memory_input.hpp>
#include <tao/pegtl/parse.hpp>
#include <tao/pegtl/rules.hpp>
#include <utility>

#include "base/source/text.hpp"

namespace adjutant {
namespace {

using Flaw = SavedRow::Flaw;

/// In the order that they are tried.
constexpr std::string_view stream_separators = "\t;,|";

namespace saved {

using namespace tao::pegtl;

// clang-format off
struct quoted : seq<one<'"'>, star<sor<not_one<'"'>, two<'"'>>>, one<'"'>> {};
template <char Separator> struct cell : seq<star<one<' '>>, opt<quoted>, star<not_one<Separator, '\n'>>> {};
template <char Separator> struct row : list<cell<Separator>, one<Separator>> {};
// clang-format on

void add_cell(SavedRow& row, std::string_view typed, std::string_view quotes, char separator) {
  std::string_view text = trimmed(typed);
  const bool is_quoted = !quotes.empty() && quotes.size() == text.size();
  if (is_quoted) {
    text = trimmed(text.substr(1, text.size() - 2));
  } else if (text.starts_with('"') && row.flaw == Flaw::none) {
    // A nickname, as in `"Mad" Jack`, reads the same either way.
    const bool hides_cells =
        std::any_of(quotes.begin(), quotes.end(), [&](char c) { return c == separator || c == '\n'; });
    if (quotes.empty() || hides_cells) row.flaw = quotes.empty() ? Flaw::never_closed : Flaw::goes_on;
    row.flawed = quotes.empty() ? text.substr(0, 1) : quotes;
  }
  row.places.push_back(text);
  if (is_quoted && text.find('"') != std::string_view::npos)
    text = row.undoubled.emplace_back(replace_all(text, R"("")", R"(")"));
  row.cells.push_back(text);
}

template <class Rule>
struct action : nothing<Rule> {};

template <>
struct action<quoted> {
  template <class Input>
  static void apply(const Input& in, SavedRow& /*row*/, std::string_view& quotes) {
    quotes = in.string_view();
  }
};

template <char Separator>
struct action<cell<Separator>> {
  template <class Input>
  static void apply(const Input& in, SavedRow& row, std::string_view& quotes) {
    add_cell(row, in.string_view(), std::exchange(quotes, {}), Separator);
  }
};

/// Returns its length.
template <char Separator>
std::size_t read_row(std::string_view text, SavedRow& into) {
  memory_input<tracking_mode::lazy, eol::lf, const char*> in(text.data(), text.data() + text.size(), "");
  std::string_view quotes;
  parse<row<Separator>, action>(in, into, quotes);
  return static_cast<std::size_t>(in.current() - text.data());
}

}  // namespace saved
}  // namespace

void SavedRow::read(std::string_view text, char separator) {
  cells.clear();
  places.clear();
  undoubled.clear();
  flaw = Flaw::none;
  const auto read_row = separator == ','    ? saved::read_row<','>
                        : separator == ';'  ? saved::read_row<';'>
                        : separator == '\t' ? saved::read_row<'\t'>
                                            : saved::read_row<'|'>;
  typed = text.substr(0, read_row(text, *this));
}

std::size_t SavedRow::filled() const {
  return static_cast<std::size_t>(std::count_if(cells.begin(), cells.end(), std::not_fn(is_blank)));
}

void SavedRow::require_sound(Code code, Span place) const {
  if (flaw == Flaw::too_long)
    refuse(Code::limit, place, fmt::format("A row may be at most {} bytes long.", RowStream::longest_row));
  if (flaw == Flaw::none) return;
  refuse(code, place,
         flaw == Flaw::never_closed ? "This quoted cell is never closed."
                                    : "This cell goes on after its closing quote.",
         R"(Put the whole cell in quotes, and double each `"` inside it.)");
}

bool is_blank(std::string_view cell) {
  return cell.empty() || ((cell.front() <= ' ' || cell.front() >= '\x7F') && trimmed(plain(cell)).empty());
}

char declared_separator(std::string_view line) {
  if (line.starts_with('"') && line.substr(std::min<std::size_t>(6, line.size())).starts_with('"'))
    line = line.substr(1, 5);
  const bool declares = line.size() >= 5 && folded(line.substr(0, 4)) == "sep=" &&
                        stream_separators.find(line[4]) != std::string_view::npos;
  return declares ? line[4] : '\0';
}

bool RowStream::fetch() {
  if (has_ended_) return false;
  held_.erase(0, std::exchange(start_, 0));
  const std::size_t old_size = held_.size();
  has_ended_ = !supply_(held_);
  if (!follows_return_ && held_.find('\r', old_size) == std::string::npos) return !has_ended_;
  std::size_t size = old_size;
  for (std::size_t at = old_size; at < held_.size(); ++at) {
    const char c = held_[at];
    if (c != '\n' || !follows_return_) held_[size++] = c == '\r' ? '\n' : c;
    follows_return_ = c == '\r';
  }
  held_.resize(size);
  return !has_ended_;
}

std::string_view RowStream::peek_line() {
  constexpr std::string_view byte_order_mark = "\uFEFF";
  for (;;) {
    const std::size_t end = unread().find('\n');
    if (end == std::string_view::npos && unread().size() <= longest_row && fetch()) continue;
    if (next_line_ == 1 && unread().starts_with(byte_order_mark)) {
      start_ += byte_order_mark.size();
      continue;
    }
    const std::string_view line = unread().substr(0, end);
    if (line.find_first_not_of(' ') != std::string_view::npos || line.size() > longest_row) return line;
    if (end == std::string_view::npos) return {};
    start_ += end + 1;
    ++next_line_;
  }
}

/// Reads the next row, whose first line is held, and leaves it unread.
void RowStream::look(char separator) {
  const auto may_go_on = [&] {
    return row_.flaw == Flaw::never_closed || row_.typed.size() == unread().size();
  };
  for (bool has_more = true;;) {
    row_.read(unread(), separator);
    if (!has_more || !may_go_on() || unread().size() > longest_row) return;
    has_more = fetch();
  }
}

void RowStream::pass() {
  line_ = next_line_;
  next_line_ += 1 + static_cast<std::size_t>(std::count(row_.typed.begin(), row_.typed.end(), '\n'));
  const bool has_line_end = row_.typed.size() < unread().size();
  start_ += row_.typed.size() + (has_line_end ? 1 : 0);
  if (row_.typed.size() <= longest_row) return;
  kept_ = row_.typed.substr(0, longest_row);
  row_.read(kept_, separator_);
  row_.typed = kept_;
  row_.flaw = Flaw::too_long;
  for (bool is_passed = has_line_end; !is_passed && fetch();) {
    const std::size_t end = held_.find('\n');
    is_passed = end != std::string::npos;
    start_ = is_passed ? end + 1 : held_.size();
  }
}

bool RowStream::next_line() {
  row_.typed = peek_line();
  row_.flaw = Flaw::none;
  if (row_.typed.empty()) return false;
  pass();
  return true;
}

bool RowStream::next_row() {
  while (!peek_line().empty()) {
    look(separator_);
    pass();
    if (row_.flaw != Flaw::none || !std::all_of(row_.cells.begin(), row_.cells.end(), is_blank)) return true;
  }
  return false;
}

bool RowStream::find_captions(FunctionRef<bool(std::string_view)> is_wanted) {
  std::string separators(stream_separators);
  if (const char declared = declared_separator(peek_line()); declared != '\0') {
    separators = separator_ = declared;
    next_line();
  }
  std::string first_title;
  std::size_t first_title_line = 0;
  while (!peek_line().empty()) {
    // Of the separators that part this row, one that shows a wanted caption is best, and then one that shows
    // a title.
    enum class Sign : std::uint8_t { none, cells, title, caption };
    Sign best = Sign::none;
    separator_ = separators.size() == 1 ? separators[0] : ',';
    const auto sign_under = [&](char separator) {
      look(separator);
      if (std::any_of(row_.cells.begin(), row_.cells.end(), is_wanted)) return Sign::caption;
      return row_.filled() < 2 && row_.typed.size() <= longest_row ? Sign::title : Sign::cells;
    };
    for (const char separator : separators) {
      if (peek_line().find(separator) == std::string_view::npos) continue;
      const Sign sign = sign_under(separator);
      if (sign <= best || row_.cells.size() == 1) continue;
      best = sign;
      separator_ = separator;
    }
    best = sign_under(separator_);
    pass();
    if (best != Sign::title || row_.flaw != Flaw::none) return true;
    if (first_title_line != 0 || row_.filled() == 0) continue;
    first_title = row_.typed;
    first_title_line = line_;
  }
  kept_ = std::move(first_title);
  row_.read(kept_, separator_);
  line_ = first_title_line;
  return line_ != 0;
}

}  // namespace adjutant
