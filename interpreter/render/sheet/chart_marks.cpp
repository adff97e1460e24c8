// A line that has the same keys in two versions is the same line. One that does not may have come of those
// with which it shares keys, as when an amendment splits a row; otherwise it is new, or gone.

#include <algorithm>
#include <unordered_map>

#include "base/source/text.hpp"
#include "render/sheet/marks.hpp"

namespace adjutant::report {
namespace {

using Lines = std::vector<ChartLine>;
/// For each line of a later version: the lines of the earlier that it came of.
using Descent = std::vector<std::vector<const ChartLine*>>;

bool share_keys(const ChartLine& a, const ChartLine& b) {
  const auto meet = [](const auto& one, const auto& other) {
    return !(one.first & other.first).empty() ||
           std::find_first_of(one.second.begin(), one.second.end(), other.second.begin(),
                              other.second.end()) != one.second.end();
  };
  return !a.admits.empty() &&
         std::equal(a.admits.begin(), a.admits.end(), b.admits.begin(), b.admits.end(), meet);
}

Descent descent_of(const Lines& earlier, const Lines& later) {
  std::unordered_map<std::string_view, const ChartLine*> unpaired;
  for (const ChartLine& line : earlier) unpaired.emplace(line.id, &line);
  Descent descent(later.size());
  for (std::size_t i = 0; i < later.size(); ++i) {
    if (auto same = unpaired.extract(later[i].id)) descent[i] = {same.mapped()};
  }
  for (std::size_t i = 0; i < later.size(); ++i) {
    if (!descent[i].empty() || later[i].admits.empty()) continue;
    for (const ChartLine& line : earlier) {
      if (unpaired.contains(line.id) && share_keys(line, later[i])) descent[i].push_back(&line);
    }
  }
  return descent;
}

/// The rows, or the columns, of the three versions.
struct LineHistory {
  /// For each line that is shown: its line in `after`, or null, and the lines of `before` that that came of.
  std::vector<const ChartLine*> now;
  Descent then;
  /// For each line of `before`.
  std::vector<bool> gone;

  LineHistory(const Lines& shown, const Lines& before, const Lines& after) : gone(before.size(), true) {
    const Descent own = descent_of(before, after);
    for (const auto& parents : own) {
      for (const ChartLine* parent : parents) gone[static_cast<std::size_t>(parent - before.data())] = false;
    }
    for (const auto& parents : descent_of(after, shown)) {
      now.push_back(parents.empty() ? nullptr : parents.front());
      then.push_back(parents.empty() ? parents
                                     : own[static_cast<std::size_t>(parents.front() - after.data())]);
    }
  }

  bool mark(Lines& shown, const Lines& before, const Marking& marking) const {
    bool has_marked = std::count(gone.begin(), gone.end(), true) > 0;
    for (std::size_t i = 0; i < shown.size(); ++i) {
      if (now[i] == nullptr || (!then[i].empty() && (now[i]->is_split || then[i].front()->id == now[i]->id)))
        continue;
      Text was;
      for (const ChartLine* parent : then[i]) was.then(joined(parent->keys, " / "), "; ");
      shown[i].marks.push_back(was.empty() ? marking.added() : marking.changed(was));
      has_marked = true;
    }
    put_back(shown, before, gone, marking.removed());
    return has_marked;
  }
};

/// `3+`, `+3` and `x3` are all 3, as far as the rules go.
bool say_the_same(const Text& a, const Text& b) {
  const auto bare = [](const Text& cell) {
    std::string text = replace_all(cell.to_string(), "×", "x");
    if (text.ends_with('+')) text.pop_back();
    const bool has_sign =
        text.size() > 1 && (text[0] == '+' || text[0] == 'x') && text[1] >= '0' && text[1] <= '9';
    return text.substr(has_sign ? 1 : 0);
  };
  return a == b || bare(a) == bare(b);
}

/// The different things that stood there.
std::vector<Text> old_results(const Chart& before, const std::vector<const ChartLine*>& rows,
                              const std::vector<const ChartLine*>& columns) {
  std::vector<Text> results;
  for (const ChartLine* row : rows) {
    for (const ChartLine* column : columns) {
      const Text& text = before.cells.at({row->id, column->id}).text;
      if (std::find(results.begin(), results.end(), text) == results.end()) results.push_back(text);
    }
  }
  return results;
}

}  // namespace

bool mark_chart(Chart& shown, const Chart& before, const Chart& after, const Marking& marking) {
  if (shown.captions.size() != before.captions.size() || after.captions.size() != before.captions.size())
    return false;
  const LineHistory rows(shown.rows, before.rows, after.rows);
  const LineHistory columns(shown.columns, before.columns, after.columns);
  bool has_marked = false;
  for (std::size_t r = 0; r < shown.rows.size(); ++r) {
    for (std::size_t c = 0; c < shown.columns.size(); ++c) {
      const std::vector<Text> was = old_results(before, rows.then[r], columns.then[c]);
      if (was.empty() || (was.size() == 1 &&
                          say_the_same(was[0], after.cells.at({rows.now[r]->id, columns.now[c]->id}).text)))
        continue;
      shown.cells[{shown.rows[r].id, shown.columns[c].id}].marks.push_back(
          marking.changed(joined(was, " or ")));
      has_marked = true;
    }
  }
  // What is put back brings its cells, under the headings that are now shown.
  for (std::size_t r = 0; r < before.rows.size(); ++r) {
    for (std::size_t c = 0; rows.gone[r] && c < shown.columns.size(); ++c)
      shown.cells.try_emplace(
          {before.rows[r].id, shown.columns[c].id},
          GridCell{joined(old_results(before, {&before.rows[r]}, columns.then[c]), " or ")});
  }
  for (std::size_t c = 0; c < before.columns.size(); ++c) {
    for (std::size_t r = 0; columns.gone[c] && r < shown.rows.size(); ++r)
      shown.cells.try_emplace(
          {shown.rows[r].id, before.columns[c].id},
          GridCell{joined(old_results(before, rows.then[r], {&before.columns[c]}), " or ")});
  }
  has_marked = rows.mark(shown.rows, before.rows, marking) || has_marked;
  return columns.mark(shown.columns, before.columns, marking) || has_marked;
}

}  // namespace adjutant::report
