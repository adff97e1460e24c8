#include "engines/proof/encoding/encoder.hpp"

#include "base/source/hash.hpp"
#include "base/source/text.hpp"
#include "engines/proof/encoding/body.hpp"
#include "engines/proof/encoding/items.hpp"
#include "engines/proof/encoding/middling.hpp"
#include "engines/proof/encoding/unknowns.hpp"

namespace adjutant::proof {
namespace {

std::uint64_t parameter_key(const Rule& rule, const Field& parameter) {
  return mix(key_of(rule.name), key_of(parameter.name));
}

std::optional<std::size_t> find_parameter(const Rule& rule, const Field& wanted) {
  for (std::size_t i = 0; i < rule.parameters.size(); ++i) {
    if (folded(rule.parameters[i].name) == folded(wanted.name)) return i;
  }
  return std::nullopt;
}

/// Parameters go by place, as calls do, unless one was added or taken away.
std::optional<std::size_t> counterpart_of(std::size_t place, const Rule& rule, const Rule& other) {
  if (rule.parameters.size() == other.parameters.size()) return place;
  if (const auto named = find_parameter(other, rule.parameters[place])) return named;
  const bool is_renamed = place < other.parameters.size() && !find_parameter(rule, other.parameters[place]);
  return is_renamed ? std::optional(place) : std::nullopt;
}

}  // namespace

std::uint64_t key_of(std::string_view name) {
  return hash_text(folded(name));
}

Encoder::Encoder(Theory& theory, const Graph& graph, EncoderOptions options)
    : theory_(theory),
      terms_(theory.terms),
      graph_(graph),
      options_(options),
      version_(++theory.versions),
      fingerprints_(graph) {}

// Names are encoded from the bottom up, so the walk never recurses along a chain of them.
void Encoder::prepare(const Rule& rule) {
  const auto is_done = [&](const Rule& other) { return prepared_.contains(&other); };
  along_reads(rule, is_done, [&](const Rule& other) {
    if (!other.is_function) encodings_.emplace(&other, work_out(other, {}));
    prepared_.insert(&other);
  });
}

const Encoding& Encoder::encode(const Rule& rule) {
  prepare(rule);
  if (const auto known = encodings_.find(&rule); known != encodings_.end()) return known->second;
  return encodings_.emplace(&rule, work_out(rule, any_parameters(rule))).first->second;
}

const Encoding& Encoder::encode_beside(const Rule& rule, const Rule& counterpart) {
  if (!rule.is_function) return encode(rule);
  if (const auto known = beside_.find(&rule); known != beside_.end()) return known->second;
  const std::vector<Symbolic>& theirs = options_.lead->encode(counterpart).parameters;
  prepare(rule);
  Conversion conversion(terms_, true);
  std::vector<Symbolic> parameters;
  for (std::size_t i = 0; i < rule.parameters.size(); ++i) {
    const Field& parameter = rule.parameters[i];
    const std::uint64_t key = mix(parameter_key(rule, parameter), version_);
    const auto place = counterpart_of(i, rule, counterpart);
    parameters.push_back(
        place ? conversion.convert(theirs[*place], counterpart.parameters[*place].type, parameter.type, key)
              : any_value(terms_, parameter.type, key));
  }
  Encoding encoding = work_out(rule, std::move(parameters));
  encoding.takes_parameters = conversion.is_possible();
  return beside_.emplace(&rule, std::move(encoding)).first->second;
}

std::vector<Symbolic> Encoder::any_parameters(const Rule& rule) {
  std::vector<Symbolic> parameters;
  parameters.reserve(rule.parameters.size());
  for (const Field& parameter : rule.parameters) {
    // Those of a made rule may share a name.
    const std::uint64_t key = mix(parameter_key(rule, parameter), rule.is_made() ? parameters.size() + 1 : 0);
    const Value usual = options_.typical != nullptr ? middling(parameter.type) : Value::not_given({});
    parameters.push_back(any_value(terms_, parameter.type, key, &usual));
  }
  return parameters;
}

void Encoder::forget(const Rule& rule) {
  encodings_.erase(&rule);
  beside_.erase(&rule);
  prepared_.erase(&rule);
  calls_.erase(&rule);
  fingerprints_.forget(rule);
}

bool Encoder::is_vast(const Rule& function) const {
  const auto whole = encodings_.find(&function);
  return whole != encodings_.end() && whole->second.is_abridged;
}

Encoding Encoder::work_out(const Rule& rule, std::vector<Symbolic> parameters) {
  Encoding encoding =
      with_room_for(*rule.body, [&] { return BodyEncoder(*this).encode(rule, std::move(parameters)); });
  if (rule.is_made()) return encoding;
  apply_given(rule, encoding.value);
  if (options_.looks_back && rule.role == Role::roll) take_roll_of_lead(rule, encoding.value);
  return encoding;
}

void Encoder::take_roll_of_lead(const Rule& roll, Symbolic& value) {
  const Rule* theirs = options_.lead->graph().find(roll.name);
  if (theirs == nullptr || theirs->is_function || value.status.fault != no ||
      !are_comparable(theirs->type, roll.type))
    return;
  const Symbolic& thrown = options_.lead->encode(*theirs).value;
  const auto total = [&](const Symbolic& symbol) {
    return roll.type.is_pool_of_numbers() ? sum_of(terms_, symbol) : symbol.value;
  };
  Conversion conversion(terms_, false);
  Symbolic taken = conversion.convert(thrown, theirs->type, roll.type, version_);
  const Term is_possible =
      terms_.both(conversion.is_possible(), terms_.among(total(taken), terms_.bounds(total(value)).keys()));
  taken.status = {terms_.negation(terms_.both(is_possible, is_known(terms_, thrown.status)))};
  value = std::move(taken);
}

void Encoder::apply_given(const Rule& rule, Symbolic& value) {
  if (options_.given == nullptr || !options_.given->rules.contains(rule.id)) return;
  const Value& given = options_.given->rules.at(rule.id);
  const Symbolic fixed = symbol_of(terms_, given, rule.type);
  if (rule.role == Role::roll) {
    const Term matches = given.is_total() ? terms_.among(sum_of(terms_, value), KeySet::only(given.number()))
                                          : are_equal(terms_, value, fixed, rule.type);
    throwable_.push_back(terms_.choice(is_known(terms_, value.status), matches, yes));
  }
  if (!given.is_total()) value = fixed;
}

TermList Encoder::conditions() {
  TermList truths;
  for (const Rule* assumption : graph_.assumptions)
    truths.push_back(terms_.negation(is_no(terms_, encode(*assumption).value)));
  for (const auto& rule : graph_.rules) {
    if (options_.given != nullptr && options_.given->rules.contains(rule->id)) encode(*rule);
  }
  truths.insert(truths.end(), throwable_.begin(), throwable_.end());
  for (const Term truth : inputs_.conditions()) truths.push_back(truth);
  return truths;
}

}  // namespace adjutant::proof
