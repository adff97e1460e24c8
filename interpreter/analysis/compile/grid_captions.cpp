#include "analysis/compile/grid_captions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>

#include "analysis/layers/chart.hpp"
#include "analysis/layers/markdown.hpp"
#include "grammar/printer.hpp"

namespace adjutant {
namespace {

/// The keys by the names that only one of them has. The `across` key comes after the `by` keys.
class KeyNames {
public:
  explicit KeyNames(const syntax::Table& table) {
    for (std::size_t i = 0; i < table.by.size(); ++i) note_names(*table.by[i].value, i);
    if (table.across) note_names(*table.across->value, table.by.size());
  }

  std::optional<std::size_t> find(std::string_view caption) const {
    const auto found = keys_.find(caption_key(caption));
    return found == keys_.end() ? std::nullopt : found->second;
  }

private:
  void note(std::string_view name, std::size_t key) {
    const auto added = keys_.emplace(caption_key(name), key);
    if (added.first->second != key) added.first->second.reset();
  }

  void note_names(const syntax::Expr& expr, std::size_t key) {
    // A caption goes with the names as they were written, whatever a later layer calls them.
    if (expr.form == syntax::Form::field) note(expr.span.text(), key);
    const bool is_named = expr.form == syntax::Form::name || expr.form == syntax::Form::field ||
                          expr.form == syntax::Form::call;
    if (is_named) note(expr.name.key, key);
    for (const syntax::ExprPtr& part : expr.parts) {
      if (part) note_names(*part, key);
    }
  }

  std::map<std::string, std::optional<std::size_t>> keys_;
};

[[noreturn]] void refuse_turned(const syntax::Table& table, const syntax::Cell& caption, std::size_t by) {
  const std::string down = to_text(*table.by[by].value);
  const std::string across = to_text(*table.across->value);
  refuse(
      Diagnostic(Code::type, fmt::format("This chart has `{}` down its side and `{}` along its top, but the "
                                         "table says the other way round.",
                                         across, down))
          .at(caption.span, "the chart says so here")
          .also(table.across->value->span, "this is the key for the columns")
          .with_hint(fmt::format("Write `by {} across {}`. Or, if the caption is wrong, make it `{} \\ {}`.",
                                 across, down, down, across)));
}

}  // namespace

std::vector<std::size_t> key_columns(const syntax::Table& table, std::span<const syntax::Cell> captions,
                                     const syntax::Cell* title) {
  const std::size_t count = table.by.size();
  std::vector<std::size_t> columns(count);
  std::iota(columns.begin(), columns.end(), std::size_t{0});
  if (count == 0 || captions.size() != count) return columns;

  const KeyNames names(table);
  std::vector<std::optional<std::size_t>> named;
  for (const syntax::Cell& caption : captions) named.push_back(names.find(caption.text));
  if (table.across) {
    // A corner with one name may be the caption of either side.
    const std::string_view corner = unemphasised(captions.back().text);
    const std::size_t stroke = corner.find('\\');
    const bool has_stroke = stroke != std::string_view::npos;
    if (has_stroke) named.back() = names.find(corner.substr(0, stroke));
    const auto top = has_stroke         ? names.find(corner.substr(corner.rfind('\\') + 1))
                     : title != nullptr ? names.find(title->text)
                                        : std::nullopt;
    const auto side = static_cast<std::size_t>(std::find(named.begin(), named.end(), count) - named.begin());
    if (side < count && top.value_or(count) < count) refuse_turned(table, captions[side], *top);
    if (side + 1 < count) {
      const auto is_unnamed = [&](std::size_t key) {
        return std::find(named.begin(), named.end(), key) == named.end();
      };
      refuse_turned(table, captions[side], *std::find_if(columns.begin(), columns.end(), is_unnamed));
    }
  }
  const auto is_named = [&](std::size_t key) {
    return std::find(named.begin(), named.end(), key) != named.end();
  };
  if (!std::all_of(columns.begin(), columns.end(), is_named)) return columns;
  for (std::size_t column = 0; column < count; ++column) columns[*named[column]] = column;
  return columns;
}

}  // namespace adjutant
