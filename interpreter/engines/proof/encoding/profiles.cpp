#include "engines/proof/encoding/profiles.hpp"

#include <algorithm>

#include "base/source/scoped.hpp"
#include "engines/proof/encoding/body.hpp"

namespace adjutant::proof {
namespace {

using Column = std::vector<const Value*>;

/// Where a member has no value, any will do.
template <class NumberOf>
Term looked_up(Terms& terms, Term key, const Column& column, const NumberOf& number_of) {
  const Value* last =
      *std::find_if(column.begin(), column.end(), [](const Value* value) { return value != nullptr; });
  std::vector<Number> numbers;
  numbers.reserve(column.size());
  for (const Value* value : column) numbers.push_back(number_of(*(last = value != nullptr ? value : last)));
  return terms.lookup(key, std::move(numbers));
}

/// Some member has a value.
Symbolic tabulated(Terms& terms, Term key, const Column& column, const Type& type) {
  if (type.is_scalar())
    return scalar(looked_up(terms, key, column, [](const Value& value) { return value.number(); }));
  const bool is_record = type.is(Shape::record);
  const Term size = is_record ? zero : looked_up(terms, key, column, [](const Value& list) {
    return Number(list.items().size());
  });
  std::vector<Part> parts;
  for (std::size_t i = 0;; ++i) {
    Column items = column;
    for (const Value*& item : items)
      item = item != nullptr && i < item->items().size() ? &item->items()[i] : nullptr;
    if (std::all_of(items.begin(), items.end(), [](const Value* item) { return item == nullptr; })) break;
    parts.push_back({tabulated(terms, key, items, is_record ? type.record->fields[i].type : *type.item),
                     is_record ? one : terms.among(size, from(i, false))});
  }
  return items_of(std::move(parts), size);
}

}  // namespace

bool is_by_member(const Rule& rule) {
  if (!rule.table) return false;
  const Table& table = *rule.table;
  const Axis& rows = table.rows;
  if (rows.keys.size() != 1 || rows.shift != nullptr || !table.columns.keys.empty() ||
      table.columns.shift != nullptr)
    return false;
  const Type& key = rows.keys.front().node->type;
  if (!key.kind || key.kind->members.size() != rows.lines.size()) return false;
  for (std::size_t i = 0; i < rows.lines.size(); ++i) {
    const std::vector<Interval>& runs = rows.lines[i].keys.front().admits.intervals();
    const bool is_filled = table.cells[i].value != nullptr || table.cells[i].not_applicable;
    if (!is_filled || runs.size() != 1 || runs.front() != Interval{Number(i), Number(i)}) return false;
  }
  return true;
}

Profiles::Profiles(BodyEncoder& body, const Rule& field) {
  std::unordered_map<std::uint64_t, std::size_t> places;
  std::vector<Number> group_of;
  for (const Cell& cell : field.table->cells) {
    const bool is_plain = cell.value != nullptr && cell.value->op == Op::constant;
    plain_.push_back(is_plain ? &cell.value->constant : nullptr);
    group_of.emplace_back(-1);
    if (is_plain) continue;
    std::uint64_t fingerprint = 0;
    if (cell.value != nullptr) fingerprint = body.encoder.fingerprints().of(field, *cell.value);
    // One blank need not be what another is.
    if (cell.value != nullptr && body.encoder.options().guesses_blanks && !cell.value->is_random)
      fingerprint = mix(fingerprint, plain_.size());
    const auto [place, is_new] = places.emplace(fingerprint, groups_.size());
    if (is_new) groups_.push_back({&cell, fingerprint});
    group_of.back() = place->second;
  }
  for (auto& [group, members] : places_by_number(group_of)) {
    if (group >= 0) groups_[static_cast<std::size_t>(*group.as_word())].members = std::move(members);
  }
}

const Profiles::ForKey& Profiles::for_key(Terms& terms, const Rule& field, Term key) {
  if (const auto known = by_key_.find(key); known != by_key_.end()) return known->second;
  ForKey made;
  if (terms.is_constant(key)) {
    const Number place = std::clamp(terms.number(key), Number(0), Number(plain_.size() - 1));
    if (const Value* value = plain_[static_cast<std::size_t>(*place.as_word())])
      made.plain = symbol_of(terms, *value, field.type);
  } else if (std::any_of(plain_.begin(), plain_.end(), [](const Value* value) { return value != nullptr; })) {
    made.plain = tabulated(terms, key, plain_, field.type);
  }
  for (const Group& group : groups_) made.is_in_group.push_back(terms.among(key, group.members));
  return by_key_[key] = std::move(made);
}

Symbolic Profiles::encode(BodyEncoder& body, SymbolicFrame& frame, TableTerms& told) {
  Terms& terms = body.terms;
  const Rule& field = *frame.rule;
  const Symbolic key = body.walk_to_hand_on(*field.table->rows.keys.front().node, frame);
  told.rows.keys = {key};
  const ForKey& known = for_key(terms, field, key.value);
  std::vector<Offer> offers;
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    if (known.is_in_group[i] == no) continue;
    const Cell& cell = *groups_[i].cell;
    body.note(scalar(known.is_in_group[i]));
    // Only one cell is read, so those that are written alike may share their dice, in every version.
    const Scoped dice(frame.lineage, frame.lineage.along(groups_[i].fingerprint));
    const Scoped alike(frame.minds_sites, false);
    const Status not_applicable{no, yes, terms.constant(cause_of(nullptr, Code::gap))};
    offers.push_back({known.is_in_group[i],
                      cell.value != nullptr ? body.walk(*cell.value, frame) : lacking(not_applicable)});
  }
  if (known.plain) {
    body.note(*known.plain);
    offers.push_back({yes, *known.plain});
  }
  return then(terms, key.status, first_of(terms, offers));
}

}  // namespace adjutant::proof
