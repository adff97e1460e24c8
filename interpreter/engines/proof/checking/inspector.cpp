#include "engines/proof/checking/inspector.hpp"

#include <fmt/format.h>

#include "base/source/text.hpp"
#include "engines/proof/solving/limits.hpp"

namespace adjutant::proof {

constexpr double share_for_assumptions = 0.2;

Survey::Survey(const Game& checked) : game(checked), readers(checked.graph().rules.size()) {
  for (const auto& rule : game.graph().rules) {
    for (const Rule* read : rule->reads) readers[read->id].push_back(rule.get());
  }
  std::map<std::size_t, GamePtr> by_layer;
  for (const syntax::Declaration* line : game.rulebook().accepts) {
    const std::size_t layer = game.stack().layer_of(line->span);
    if (game.stack().layers[layer].is_library) continue;
    if (!by_layer.contains(layer)) by_layer[layer] = game.as_of({layer});
    acceptances.push_back({line, *code_named(line->code.key), by_layer[layer]});
  }
}

void Report::leave_open(const std::string& name, Span place, const std::string& question) {
  findings.push_back(
      Diagnostic(Code::undecided, fmt::format("I could not settle whether {}.", question))
          .at(place)
          .about(name)
          .with_hint("Give its facts and parameters closer ranges, or try harder with `--budget 10`."));
}

void accept(Diagnostic& finding, const syntax::Declaration& line) {
  finding.severity = Severity::accepted;
  finding.hint.clear();
  finding.other_places.emplace_back(line.name.span, line.words.description);
}

Inspector::Inspector(const Survey& all, Worker& worker)
    : survey(all), theory(worker), version(theory, all.game) {
  const Meter::Ration ration(worker.meter, worker.meter.left_of_run() * share_for_assumptions);
  try {
    conditions_ = version.encoder.conditions();
    consistency_ = theory.prover.assume(conditions_, &culprits_);
  } catch (const TooLarge&) {
    consistency_ = Answer::undecided;
  }
}

void Inspector::inspect_assumptions(Report& report) {
  if (consistency_ == Answer::found) return;
  const std::vector<const Rule*>& assumptions = version.graph().assumptions;
  if (consistency_ == Answer::undecided) {
    const Rule& first = *assumptions[culprits_.empty() ? 0 : culprits_.front()];
    return report.leave_open(first.name, first.origin.span, "the assumptions leave any situation");
  }
  for (std::size_t i = culprits_.size(); i-- > 0;) {
    TermList others;
    for (const std::size_t place : culprits_)
      others.push_back(place == culprits_[i] ? yes : conditions_[place]);
    if (theory.side_prover.find(theory.terms.all(std::move(others))) == Answer::none)
      culprits_.erase(culprits_.begin() + static_cast<std::ptrdiff_t>(i));
  }
  std::vector<std::string> names;
  names.reserve(culprits_.size());
  for (const std::size_t place : culprits_) names.push_back(fmt::format("`{}`", assumptions[place]->name));
  const Rule& last = *assumptions[culprits_.back()];
  Diagnostic finding =
      Diagnostic(Code::claim, fmt::format("The assumptions leave no situation: {} can never be true{}.",
                                          listed(names), names.size() > 1 ? " together" : ""))
          .at(last.origin.span)
          .about(last.name)
          .with_hint("Loosen or remove one. Until then, no other rule can be checked.");
  for (std::size_t i = 0; i + 1 < culprits_.size(); ++i)
    finding.other_places.emplace_back(assumptions[culprits_[i]]->origin.span, "this is assumed too");
  report.findings.push_back(std::move(finding));
}

EncodedGame& Inspector::version_of(const Game& then) {
  std::unique_ptr<EncodedGame>& earlier = earlier_[&then];
  if (!earlier)
    earlier = std::make_unique<EncodedGame>(theory, then,
                                            EncoderOptions{.lead = &version.encoder, .looks_back = true});
  return *earlier;
}

}  // namespace adjutant::proof
