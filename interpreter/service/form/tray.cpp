#include "service/form/tray.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/source/scoped.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::web {
namespace {

constexpr std::size_t most_keys = 20;

/// Without the signs that part an entry.
std::string face_text(const Throw& die, std::size_t face) {
  if (die.faces == nullptr) return std::to_string(face + 1);
  const Type& type = die.node->op == Op::draw ? *die.node->type.item : die.node->type;
  const Value& value = (*die.faces)[face];
  const bool is_number = type.is(Shape::number) && value.is_scalar();
  return replace_all(replace_all(is_number ? value.number().to_text() : to_text(value, type), ",", ""), "@",
                     "");
}

std::optional<std::size_t> face_showing(const Throw& die, const std::string& text) {
  if (die.faces == nullptr) {
    if (text.empty() || text.size() > 9 || text.find_first_not_of("0123456789") != std::string::npos)
      return std::nullopt;
    const bool is_marked_zero = (text == "0" && die.sides == 10) || (text == "00" && die.sides == 100);
    const std::size_t number = is_marked_zero ? die.sides : std::stoul(text);
    return number >= 1 && number <= die.sides ? std::optional(number - 1) : std::nullopt;
  }
  for (std::size_t face = 0; face < die.sides; ++face) {
    if (folded(face_text(die, face)) == folded(text)) return face;
  }
  return std::nullopt;
}

std::vector<std::string> keys_for(const Throw& die) {
  std::vector<std::string> faces;
  for (std::size_t face = 0; face < die.sides && faces.size() <= most_keys; ++face) {
    std::string text = face_text(die, face);
    if (std::find(faces.begin(), faces.end(), text) == faces.end()) faces.push_back(std::move(text));
  }
  return faces.size() <= most_keys ? faces : std::vector<std::string>();
}

/// `d6`, or `second d6` where the rule has several.
std::string label_of(const Throw& die) {
  std::string text = report::one_line(die.node->span.text());
  std::size_t before = 0;
  std::size_t alike = 0;
  for_each_node(*die.rule, [&](const Node& node) {
    if (&node == die.node) before = alike;
    if (node.op == die.node->op && node.span.text() == die.node->span.text()) ++alike;
  });
  if (alike == 1) return text;
  return before < 3 ? fmt::format("{} {}",
                                  before == 0   ? "first"
                                  : before == 1 ? "second"
                                                : "third",
                                  text)
                    : fmt::format("{} number {}", text, before + 1);
}

}  // namespace

Tray::Handful& Tray::handful_for(const Throw& die) {
  const auto site = by_site_.find({die.owner, die.node});
  if (site != by_site_.end()) return handfuls_[site->second];

  const std::string label = label_of(die);
  const std::string key = fmt::format("{}{}/{}/{}", thrown_sign, die.owner->name, die.rule->name, label);
  // Copies of one rule throw into one handful.
  const auto same = std::find_if(handfuls_.begin(), handfuls_.end(),
                                 [&](const Handful& handful) { return handful.key == key; });
  by_site_.emplace(std::pair(die.owner, die.node), static_cast<std::size_t>(same - handfuls_.begin()));
  if (same != handfuls_.end()) return *same;

  Handful& handful = handfuls_.emplace_back(Handful{key, die.owner, die.rule, label, keys_for(die)});
  const auto entry = entries_.find(key);
  if (entry == entries_.end()) return handful;
  for (const std::string_view item : split(entry->second, ',')) {
    const std::size_t sign = std::min(item.find('@'), item.size());
    if (trimmed(item).empty()) continue;
    if (sign < item.size()) handful.by_place.emplace(item.substr(sign + 1), handful.lying.size());
    handful.lying.push_back({std::string(trimmed(item.substr(0, sign))),
                             std::string(item.substr(std::min(sign + 1, item.size())))});
  }
  return handful;
}

Tray::Die* Tray::take(Handful& handful, const std::string& place) {
  const auto own = handful.by_place.find(place);
  if (own != handful.by_place.end() && !handful.lying[own->second].is_taken)
    return &handful.lying[own->second];
  for (; handful.next_spare < handful.lying.size(); ++handful.next_spare) {
    Die& die = handful.lying[handful.next_spare];
    if (die.is_spare && !die.is_taken) return &die;
  }
  return nullptr;
}

std::optional<std::size_t> Tray::settle(Handful& handful, const Throw& die, const std::string& place) {
  std::optional<std::size_t> face;
  if (Die* lying = take(handful, place)) {
    lying->is_taken = true;
    face = face_showing(die, lying->face);
    if (!face) handful.error = fmt::format("{} cannot come up here.", lying->face);
  } else if (seed_) {
    face = SeededThrower(*seed_).pick(die);
  }
  if (face) handful.used.push_back({face_text(die, *face), place});
  return face;
}

std::optional<std::size_t> Tray::pick(const Throw& die) {
  Handful& handful = handful_for(die);
  const std::string place = fmt::format("{:010x}", die.identity >> 24U);
  if (const auto met = handful.met.find(place); met != handful.met.end()) return met->second;
  return handful.met[place] = settle(handful, die, place);
}

// The rehearsal makes up the dice that are missing, so that it reaches the places which lie beyond them.
void Tray::rehearse(FunctionRef<void()> rule) {
  const auto first = entries_.lower_bound(std::string(1, thrown_sign));
  if (first == entries_.end() || !first->first.starts_with(thrown_sign)) return;
  try {
    const Scoped<std::optional<std::uint64_t>> made_up(seed_, seed_.value_or(0));
    rule();
  } catch (const Refusal&) {
    // The real dice may keep within the limit. If not, the ruling itself says so.
  }
  for (Handful& handful : handfuls_) {
    for (Die& die : handful.lying) {
      die.is_spare = !handful.met.contains(die.place);
      die.is_taken = false;
    }
    handful.next_spare = 0;
    handful.used.clear();
    handful.met.clear();
    handful.error.clear();
  }
}

std::set<const Rule*> Tray::owners() const {
  std::set<const Rule*> owners;
  for (const Handful& handful : handfuls_) {
    if (!handful.used.empty()) owners.insert(handful.owner);
  }
  return owners;
}

report::Json Tray::json(FunctionRef<std::string(const std::string&)> key_now) const {
  report::Json all = report::Json::array();
  for (const Handful& handful : handfuls_) {
    if (handful.met.empty()) continue;
    std::vector<std::string> items;
    items.reserve(handful.used.size());
    for (const Die& die : handful.used) items.push_back(die.face + "@" + die.place);
    for (const Die& die : handful.lying) {
      if (!die.is_taken) items.push_back(die.place.empty() ? die.face : die.face + "@" + die.place);
    }
    all.add(report::Json::object()
                .set("key", key_now(handful.key))
                .set("owner", handful.owner->name)
                .set("is_roll", handful.owner->role == Role::roll && can_be_given(*handful.owner))
                .set("label", handful.label)
                .set("rule", handful.rule->name)
                .set("faces", handful.faces)
                .set("entry", fmt::format("{}", fmt::join(items, ",")))
                .set("used", handful.used.size())
                .set("spare", items.size() - handful.used.size())
                .set("wanted", handful.met.size() - handful.used.size())
                .set_if_any("error", handful.error));
  }
  return all;
}

}  // namespace adjutant::web
