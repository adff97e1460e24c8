#include "engines/proof/encoding/inputs.hpp"

#include "base/source/text.hpp"
#include "engines/proof/encoding/encoder.hpp"
#include "engines/proof/encoding/middling.hpp"
#include "engines/proof/encoding/unknowns.hpp"

namespace adjutant::proof {
namespace {

/// Unknown where any will do.
Value usual_value(const Input& input, std::size_t place, const Situation* typical) {
  if (const Node* usual = input.usual(); usual != nullptr && usual->op == Op::constant)
    return usual->constant;
  if (typical == nullptr) return Value::not_given({});
  const auto known = typical->inputs.find(place);
  return known != typical->inputs.end() ? known->second : middling(input.type);
}

}  // namespace

bool Inputs::is_given(std::size_t place) const {
  const Situation* given = encoder_.options().given;
  return given != nullptr && given->inputs.contains(place);
}

bool Inputs::ranges_freely(std::size_t place) const {
  const Input& input = encoder_.graph().inputs[place];
  const bool is_kept = encoder_.options().keeps_options && input.is_option() && input.usual() != nullptr;
  return !is_given(place) && !is_kept;
}

std::optional<std::size_t> Inputs::in_lead(std::size_t place) const {
  Encoder* lead = encoder_.options().lead;
  if (lead == nullptr) return std::nullopt;
  const auto shared = lead->graph().find_input(encoder_.graph().inputs[place].name);
  return shared && lead->inputs().ranges_freely(*shared) ? shared : std::nullopt;
}

const Symbolic& Inputs::value(std::size_t place) {
  if (const auto known = values_.find(place); known != values_.end()) return known->second;
  Terms& terms = encoder_.theory().terms;
  const EncoderOptions& options = encoder_.options();
  const Input& input = encoder_.graph().inputs[place];
  const std::uint64_t key = mix(key_of(input.name), encoder_.version());
  Symbolic made;
  if (is_given(place)) {
    made = symbol_of(terms, options.given->inputs.at(place), input.type);
  } else if (const auto shared = in_lead(place)) {
    Conversion conversion(terms, true);
    made = conversion.convert(options.lead->inputs().value(*shared),
                              options.lead->graph().inputs[*shared].type, input.type, key);
    conditions_.push_back(conversion.is_possible());
    if (options.looks_back) made.status.unknown = terms.negation(conditions_.back());
  } else {
    const Value usual = usual_value(input, place, options.typical);
    made = any_value(terms, input.type, key, &usual);
  }
  return values_.emplace(place, std::move(made)).first->second;
}

Term Inputs::is_left_out(std::size_t place) {
  if (!ranges_freely(place)) return is_given(place) ? no : yes;
  if (const auto known = left_out_.find(place); known != left_out_.end()) return known->second;
  const EncoderOptions& options = encoder_.options();
  if (const auto shared = in_lead(place))
    return left_out_[place] = options.lead->inputs().is_left_out(*shared);
  Terms& terms = encoder_.theory().terms;
  const Input& input = encoder_.graph().inputs[place];
  const Rule* computed = computed_default(input);
  const bool matters =
      (options.left_to_default != nullptr && options.left_to_default->contains(folded(input.name))) ||
      (computed != nullptr && (!encoder_.copies().of(*computed).copies.empty() ||
                               settled(terms, encoder_.encode(*computed).value).fault != no));
  return left_out_[place] =
             matters ? terms.variable(key_of(input.name + " left out"), Bounds::truth(), 1) : no;
}

TermList Inputs::conditions() {
  const std::vector<Input>& inputs = encoder_.graph().inputs;
  for (std::size_t place = 0; place < inputs.size(); ++place) {
    const auto shared = ranges_freely(place) ? in_lead(place) : std::nullopt;
    if (shared && fingerprint_of(encoder_.options().lead->graph().inputs[*shared].type) !=
                      fingerprint_of(inputs[place].type))
      value(place);
  }
  return conditions_;
}

}  // namespace adjutant::proof
