// A table may lack keys that can never arise, so it is the gap's own situation, replayed, that picks which of
// them to add. A layer's own table is edited where it is printed, and one from beneath is amended.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/source/text.hpp"
#include "base/values/key_box.hpp"
#include "engines/umpire/ruling.hpp"
#include "engines/umpire/settings.hpp"
#include "grammar/rows.hpp"
#include "service/editing/fixes.hpp"

namespace adjutant::editing {
namespace {

using Keys = std::vector<std::optional<Value>>;
using Cells = std::vector<std::string>;

constexpr std::uint64_t throws_tried = 200;
constexpr std::size_t most_boxes = 2'000;
constexpr std::size_t most_lines_added = 50;

struct Miss {
  bool is_column = false;
  Keys keys;
};

std::optional<Miss> miss_in(const Trace& trace, const Rule& rule) {
  const auto has_missed = [](const AxisTrace& axis) {
    const auto is_unknown = [](const std::optional<Value>& key) { return key && !key->is_known(); };
    return !axis.keys.empty() && axis.found.empty() &&
           std::none_of(axis.keys.begin(), axis.keys.end(), is_unknown);
  };
  for (const Step& step : trace.steps) {
    if (step.rule != &rule || !step.table || !step.value.is_fault()) continue;
    if (has_missed(step.table->rows)) return Miss{false, step.table->rows.keys};
    if (has_missed(step.table->columns)) return Miss{true, step.table->columns.keys};
  }
  return std::nullopt;
}

std::optional<Miss> replayed(const Game& game, const Rule& rule, const Witness& witness) {
  const Query query = game.query(witness.query);
  const Situation situation = read_situation(game, witness.given);
  for (std::uint64_t seed = 0; seed < (witness.needs_odds ? throws_tried : 1); ++seed) {
    if (auto miss = miss_in(rule_on(game, *query.rule, situation, {.seed = seed}).trace, rule)) return miss;
  }
  return std::nullopt;
}

/// The keys that no line has, and that lie together with those that missed.
std::optional<KeyBox> hole_around(const Axis& axis, const Keys& keys) {
  KeyBox all;
  for (const TableKey& key : axis.keys) all.push_back(KeySet::of(key.node->type));
  std::vector<KeyBox> holes{all};
  const auto is_elsewhere = [&](const KeyBox& hole) {
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (keys[i] && !hole[i].contains(keys[i]->number())) return true;
    }
    return false;
  };
  for (const Line& line : axis.lines) {
    KeyBox admitted;
    for (const KeyCell& cell : line.keys) admitted.push_back(cell.admits);
    holes = outside(holes, admitted);
    std::erase_if(holes, is_elsewhere);
    if (holes.empty() || holes.size() > most_boxes) return std::nullopt;
  }
  KeyBox& hole = holes.front();
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Type& type = axis.keys[i].node->type;
    hole[i] = hole[i].tidied_for(type);
    std::vector<Interval> runs = hole[i].intervals();
    std::erase_if(runs, [&](const Interval& run) {
      return type.is(Shape::number) && keys[i] && !run.contains(keys[i]->number());
    });
    hole[i] = KeySet(std::move(runs));
  }
  return hole;
}

class LineAdder {
public:
  LineAdder(const Rule& rule, bool is_column, const KeyBox& hole)
      : rule_(rule),
        written_(*rule.written->table),
        is_column_(is_column),
        axis_(is_column ? rule.table->columns : rule.table->rows) {
    const Type& type = axis_.keys.front().node->type;
    const bool has_line_for_each =
        hole.size() == 1 && type.kind && axis_.keys.front().rounding == Rounding::none;
    for (std::size_t member = 0; has_line_for_each && member < type.kind->members.size(); ++member) {
      if (hole.front().contains(member) && keys_.size() < most_lines_added)
        keys_.push_back({to_text(KeySet::only(member), type)});
    }
    if (!has_line_for_each) {
      Cells& keys = keys_.emplace_back();
      for (std::size_t i = 0; i < hole.size(); ++i)
        keys.push_back(axis_.keys[i].rounding != Rounding::none ? "else"
                                                                : to_text(hole[i], axis_.keys[i].node->type));
    }
    find_next(hole);
  }

  /// Along a shifted axis, a line's place is part of its meaning.
  bool has_place() const { return axis_.shift == nullptr || (is_ascending_ && keys_.size() == 1); }

  std::string title() const {
    Cells names;
    for (const Cells& keys : keys_) names.push_back(fmt::format("{}", fmt::join(keys, ", ")));
    return fmt::format("Add {}{}{} for {}", names.size() == 1 ? "a " : "", is_column_ ? "column" : "row",
                       names.size() == 1 ? "" : "s", listed(names));
  }

  Edits as_amendment(const SourceFile& layer) const {
    const Axis& other = is_column_ ? rule_.table->rows : rule_.table->columns;
    std::set<std::size_t> printed;
    for (const Line& line : other.lines) printed.insert(line.printed);
    const bool has_fields = !written_.split && !rule_.table->cells.empty() && !written_.across;
    const std::size_t fields = has_fields ? rule_.table->cells.front().field_texts.size() : 0;
    std::vector<syntax::Row> rows;
    for (const Cells& cells : filled(axis_.keys.size() + std::max(fields, printed.size()))) {
      syntax::Row& row = rows.emplace_back();
      for (const std::string& cell : cells) row.cells.push_back({cell});
    }
    const std::string place = axis_.shift != nullptr && next_ != nullptr
                                  ? fmt::format(" before [{}]", next_->keys.front().text)
                                  : "";
    const std::size_t end = layer.text().size();
    return {Edit(Span::of(layer, end, end),
                 fmt::format("{}\nadd {}{}{} {{\n  {}\n}}\n", layer.text().ends_with('\n') ? "" : "\n",
                             rule_.name, is_column_ ? " across" : "", place,
                             fmt::join(syntax::aligned(rows, axis_.keys.size()), "\n  ")))};
  }

  Edits in_place() const {
    if (written_.rows.empty()) return {};
    return is_column_ ? new_columns() : new_rows();
  }

private:
  void find_next(const KeyBox& hole) {
    const auto low_of = [](const KeySet& keys) {
      return keys.empty() ? std::nullopt : keys.intervals().front().low;
    };
    const auto is_below = [&](const KeySet& a, const KeySet& b) {
      return low_of(b) && (!low_of(a) || *low_of(a) < *low_of(b));
    };
    const auto is_before = [&](const Line& a, const Line& b) {
      return is_below(a.keys[0].admits, b.keys[0].admits);
    };
    is_ascending_ = hole.size() == 1 && std::is_sorted(axis_.lines.begin(), axis_.lines.end(), is_before);
    for (const Line& line : axis_.lines) {
      if (is_ascending_ && next_ == nullptr && is_below(hole[0], line.keys[0].admits)) next_ = &line;
    }
  }

  std::vector<Cells> filled(std::size_t width) const {
    std::vector<Cells> lines = keys_;
    for (Cells& cells : lines) cells.resize(std::max(width, cells.size()), "?");
    return lines;
  }

  bool has_bars() const { return trimmed(written_.rows.back().span.text()).starts_with('|'); }

  std::string as_cell(const std::string& text) const {
    const bool needs_quotes =
        !has_bars() && text.find_first_of({written_.separator, '"'}) != std::string::npos;
    return needs_quotes ? '"' + replace_all(text, "\"", "\"\"") + '"' : text;
  }

  /// Laid out like the last row.
  std::string as_row(Cells cells) const {
    if (!has_bars()) {
      for (std::string& cell : cells) cell = as_cell(cell);
      return fmt::format("{}", fmt::join(cells, std::string(1, written_.separator)));
    }
    const std::vector<std::string_view> model = split(written_.rows.back().span.text(), '|');
    for (std::size_t i = 0; i < cells.size() && i + 1 < model.size(); ++i)
      cells[i] = fmt::format("{:{}}", fmt::format(" {} ", cells[i]), display_width(model[i + 1]));
    return fmt::format("|{}|", fmt::join(cells, "|"));
  }

  Edits new_rows() const {
    const Span last = written_.rows.back().span;
    const Span line = line_around(*last.file, last.begin);
    const std::string_view indent = line.text().substr(0, line.text().find_first_not_of(" \t"));
    Cells rows;
    for (Cells& cells : filled(written_.rows.back().cells.size())) rows.push_back(as_row(std::move(cells)));
    const std::string text = fmt::format("{}{}", indent, fmt::join(rows, fmt::format("\n{}", indent)));
    if (next_ != nullptr) {
      const std::size_t at = line_around(*last.file, next_->origin.span.begin).begin;
      return {Edit(Span::of(*last.file, at, at), text + "\n")};
    }
    const bool closes_there =
        !written_.from && Span::of(*last.file, last.end, line.end).text().find('}') != std::string_view::npos;
    const std::size_t at = closes_there ? last.end : line.end;
    return {Edit(Span::of(*last.file, at, at), "\n" + text)};
  }

  Edits new_columns() const {
    const std::size_t width = written_.rows.back().cells.size();
    const std::size_t later =
        next_ != nullptr ? static_cast<std::size_t>(&axis_.lines.back() - next_) + 1 : 0;
    Edits edits;
    for (const syntax::Row& row : written_.rows) {
      const bool is_title = edits.empty() && written_.from && row.cells.back().text.empty();
      if (is_title || row.cells.size() + written_.by.size() < width || row.cells.size() <= later) continue;
      std::string text;
      for (const Cells& keys : keys_) {
        const std::string cell = edits.empty() ? keys.front() : syntax::is_markdown_rule(row) ? "---" : "?";
        text += has_bars() ? fmt::format("| {:{}} ", cell, display_width(keys.front()))
                           : written_.separator + as_cell(cell);
      }
      // It goes just before the separator that ends the cell to its left.
      const Span left = row.cells[row.cells.size() - later - 1].span;
      const std::size_t at = std::min<std::size_t>(left.file->text().find(written_.separator, left.end),
                                                   line_around(*left.file, left.end).end);
      edits.emplace_back(Span::of(*left.file, at, at), text);
    }
    return edits;
  }

  const Rule& rule_;
  const syntax::Table& written_;
  bool is_column_;
  const Axis& axis_;
  /// Of each new line.
  std::vector<Cells> keys_;
  bool is_ascending_ = false;
  /// The line that they go before. Null for the end.
  const Line* next_ = nullptr;
};

}  // namespace

std::optional<Fix> fix_for_gap(Session& session, const Problem& problem) {
  const Diagnostic& gap = *problem.finding;
  if (!gap.witness || gap.severity == Severity::accepted) return std::nullopt;
  const Game& game = *problem.layer->game;
  const Rule* rule = game.graph().find(gap.name);
  if (rule == nullptr || !rule->table || rule->roster != nullptr) return std::nullopt;
  const auto miss = replayed(game, *rule, *gap.witness);
  const auto hole = miss ? hole_around(miss->is_column ? rule->table->columns : rule->table->rows, miss->keys)
                         : std::nullopt;
  if (!hole) return std::nullopt;

  const LineAdder adder(*rule, miss->is_column, *hole);
  const bool is_own = rule->origin.layer == game.stack().roots.front();
  Fix fix{adder.title(),
          is_own ? adder.in_place() : adder.as_amendment(*source_at(game.stack(), problem.layer->path))};
  // Charts are laid out in many ways, so the fix is offered only once it is seen to work.
  if (fix.edits.empty() || !adder.has_place() || is_bundled(fix.edits.front().place.path))
    return std::nullopt;
  const LoadedLayer after = session.load_edited({problem.layer->path}, fix.edits).front();
  if (!after.errors.empty()) return std::nullopt;
  const auto still = replayed(*after.game, *after.game->graph().find(gap.name), *gap.witness);
  if (still && still->is_column == miss->is_column && still->keys == miss->keys) return std::nullopt;
  return fix;
}

}  // namespace adjutant::editing
