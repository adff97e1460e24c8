#include "render/report/provenance.hpp"

#include "base/source/text.hpp"
#include "grammar/printer.hpp"

namespace adjutant::report {
namespace {

using Verb = syntax::Amendment::Verb;

void add_words(Credit& credit, const syntax::Amendment& amendment) {
  // The words over an added or replaced rule describe that rule, and are shown with it.
  const bool describes = amendment.declaration || amendment.clause || amendment.field ||
                         amendment.verb == Verb::change_description;
  if (amendment.guard) credit.only_if = syntax::to_text(*amendment.guard);
  if (!describes) credit.reason = amendment.words.description;
  credit.cite = amendment.words.cite.value_or("");
}

}  // namespace

bool lies_in(std::string_view inner, std::string_view outer) {
  return lies_within(folded(inner), folded(outer));
}

Text credit_text(const Credit& credit, bool with_reason) {
  if (credit.layer.empty()) return {};
  std::string words = credit.layer;
  if (!credit.cite.empty()) words += " [" + credit.cite + "]";
  if (!credit.only_if.empty()) words += ", if " + clipped(credit.only_if, 60);
  if (!credit.was.empty()) words += ", was " + clipped(credit.was, 60);
  if (with_reason && !credit.reason.empty()) words += ": " + credit.reason;
  return Text::unbroken("(" + words + ")", Tone::layer);
}

void set_credit(Json& json, const Credit& credit) {
  json.set_if_any("layer", credit.layer)
      .set_if_any("was", credit.was)
      .set_if_any("only_if", credit.only_if)
      .set_if_any("reason", credit.reason)
      .set_if_any("layer_cite", credit.cite);
}

std::string Provenance::amending_layer(std::size_t layer) const {
  const Layer& found = game_.stack().layers[layer];
  return found.amends.empty() ? std::string() : found.title();
}

Credit Provenance::of(const Revision& revision) const {
  Credit credit{amending_layer(revision.layer)};
  if (revision.amendment == nullptr) return credit;
  add_words(credit, *revision.amendment);
  if (revision.amendment->verb == Verb::change && revision.amendment->was && !revision.amendment->keys) {
    credit.was = syntax::to_text(*revision.amendment->was);
  }
  return credit;
}

Credit Provenance::of(const Rule& rule, std::string_view clause) {
  const Entry* entry = entry_of(rule);
  if (entry == nullptr) return {};
  return of(*entry, clause.empty() ? rule.name : rule.name + "." + std::string(clause));
}

Credit Provenance::of(const Rule& rule, const Cell& cell) {
  const Entry* entry = entry_of(rule);
  if (entry == nullptr || cell.origin.span.file == nullptr) return {};
  Credit credit{amending_layer(cell.origin.layer), cell.before ? cell.before->text : std::string()};
  if (rule.roster != nullptr && cell.set_by != nullptr) add_words(credit, *cell.set_by);
  for (const syntax::Amendment* edit : entry->table_edits) {
    if (edit->span.holds(cell.origin.span)) add_words(credit, *edit);
  }
  return credit;
}

const Entry* Provenance::entry_of(const Rule& rule) {
  if (entries_.empty()) {
    for (const Entry& entry : game_.rulebook().entries) entries_.emplace(entry.declaration.get(), &entry);
  }
  const auto found = entries_.find(rule.roster != nullptr ? rule.roster : rule.written);
  return found != entries_.end() ? found->second : nullptr;
}

}  // namespace adjutant::report
