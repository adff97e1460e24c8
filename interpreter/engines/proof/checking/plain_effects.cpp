#include "engines/proof/checking/plain_effects.hpp"

#include <algorithm>
#include <charconv>

namespace adjutant::proof {
namespace {

constexpr double share_for_a_look = 0.02;

/// A member's place, or a whole number, as a chart prints it: `+2`, `4+`, `12"`.
std::optional<std::int64_t> plain_value(std::string_view text, const Type& type) {
  if (type.kind) {
    const auto place = type.kind->find(text);
    return place ? std::optional(static_cast<std::int64_t>(*place)) : std::nullopt;
  }
  if (text.starts_with('+')) text.remove_prefix(1);
  std::int64_t number = 0;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::string_view rest = text.substr(static_cast<std::size_t>(read.ptr - text.data()));
  const bool is_plain = read.ec == std::errc() && (rest.empty() || rest == "+" || rest == "\"");
  return is_plain && type.is(Shape::number) ? std::optional(number) : std::nullopt;
}

bool is_altered_by(const Cell& cell, const Type& type, const syntax::Amendment& amendment) {
  if (cell.set_by != &amendment || !cell.before || amendment.guard) return false;
  const auto was = plain_value(cell.before->text, type);
  const auto now = plain_value(cell.text, type);
  return was && now && was != now;
}

Term reads_an_altered_cell(Terms& terms, const Rule& rule, const TableTerms& told,
                           const syntax::Amendment& amendment) {
  const Table& table = *rule.table;
  if (table.rows.shift != nullptr || table.columns.shift != nullptr) return no;
  TermList ways;
  for (std::size_t place = 0; place < table.cells.size(); ++place) {
    if (!is_altered_by(table.cells[place], rule.type, amendment)) continue;
    const std::size_t row = place / table.columns.lines.size();
    ways.push_back(told.rows.may_reach.empty()
                       ? terms.among(told.rows.keys.front().value, KeySet::only(row))
                       : terms.both(told.rows.may_reach[row],
                                    told.columns.may_reach[place % table.columns.lines.size()]));
  }
  return terms.any(std::move(ways));
}

Term counts_the_added_modifier(Terms& terms, const Rule& rule, const BlockTerms& told,
                               const Revision& revision) {
  const Block& block = *rule.block;
  if (block.combine != Block::Combine::sum || revision.amendment->verb != syntax::Amendment::Verb::add)
    return no;
  const auto added = std::find_if(block.clauses.begin(), block.clauses.end(), [&](const Clause& clause) {
    return revision.id.size() == rule.name.size() + 1 + clause.id.size() && revision.id.ends_with(clause.id);
  });
  if (added == block.clauses.end() || added->group || !added->written->overrides.empty() ||
      !added->written->instead.empty())
    return no;
  const auto place = static_cast<std::size_t>(added - block.clauses.begin());
  const Term counts =
      terms.unless(is_yes(terms, told.stands[place]), terms.equal(told.amounts[place].value, zero));
  return terms[told.amounts[place].value].is_loose ? no : counts;
}

}  // namespace

bool plainly_alters_a_cell(const Rule& table, const syntax::Amendment& amendment) {
  return std::any_of(table.table->cells.begin(), table.table->cells.end(), [&](const Cell& latest) {
    const Cell* cell = &latest;
    while (cell->before && cell->set_by != &amendment) cell = cell->before.get();
    return is_altered_by(*cell, table.type, amendment);
  });
}

bool has_plain_effect(Inspector& inspector, const Rule& rule, const Revision& revision) try {
  if ((!rule.table && !rule.block) || !inspector.has_situations() || is_estimated(rule)) return false;
  Terms& terms = inspector.theory.terms;
  const Encoding& encoding = inspector.version.encoder.encode(rule);
  if (encoding.is_too_large || !encoding.is_whole) return false;
  const Term shows = rule.table ? reads_an_altered_cell(terms, rule, encoding.table, *revision.amendment)
                                : counts_the_added_modifier(terms, rule, encoding.block, revision);
  const Term goal = terms.both(shows, is_known(terms, settled(terms, encoding.value)));
  return inspector.theory.prover.find(goal, share_for_a_look) == Answer::found;
} catch (const TooLarge&) {
  return false;
}

}  // namespace adjutant::proof
