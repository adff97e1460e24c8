#include "base/source/diagnostic.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "base/source/limits.hpp"
#include "base/source/text.hpp"

namespace adjutant {
namespace {

constexpr std::array<std::string_view, 25> code_names{
    "syntax",    "name",      "type",      "cycle",      "file",    "stale",     "layer-conflict",
    "situation", "limit",     "usage",     "gap",        "overlap", "conflict",  "range",
    "division",  "claim",     "example",   "duplicate",  "dead",    "no-effect", "unused",
    "hidden",    "undecided", "not-given", "older-words"};

Severity usual_severity(Code code) {
  if (code >= Code::not_given) return Severity::note;
  return code >= Code::duplicate ? Severity::warning : Severity::error;
}

auto sort_key(const Diagnostic& diagnostic) {
  const Span& span = diagnostic.place.span;
  const std::string_view path = span.file != nullptr ? span.file->path() : std::string_view();
  return std::tuple(path, span.begin, diagnostic.code, std::string_view(diagnostic.message));
}

}  // namespace

std::string_view to_text(Code code) {
  return code_names[static_cast<std::size_t>(code)];
}

std::string_view to_text(Severity severity) {
  constexpr std::array<std::string_view, 4> names{"error", "warning", "note", "accepted"};
  return names[static_cast<std::size_t>(severity)];
}

std::optional<Code> code_named(std::string_view text) {
  const auto* found = std::find(code_names.begin(), code_names.end(), text);
  if (found == code_names.end()) return std::nullopt;
  return static_cast<Code>(found - code_names.begin());
}

Label::Label(Span place, std::string words)
    : span(place),
      text(std::move(words)),
      file(place.file != nullptr ? place.file->shared_from_this() : nullptr) {}

Diagnostic::Diagnostic(Code kind, std::string words)
    : code(kind), severity(usual_severity(kind)), message(std::move(words)) {}

Diagnostic&& Diagnostic::at(Span span, std::string text) && {
  place = Label(span, std::move(text));
  return std::move(*this);
}

Diagnostic&& Diagnostic::also(Span span, std::string text) && {
  if (span.file != nullptr) other_places.emplace_back(span, std::move(text));
  return std::move(*this);
}

Diagnostic&& Diagnostic::with_hint(Hint advice) && {
  hint = std::move(advice.words);
  correction = std::move(advice.correction);
  return std::move(*this);
}

Diagnostic&& Diagnostic::about(std::string declaration) && {
  name = std::move(declaration);
  return std::move(*this);
}

void sort_by_place(Diagnostics& diagnostics) {
  std::stable_sort(diagnostics.begin(), diagnostics.end(),
                   [](const auto& a, const auto& b) { return sort_key(a) < sort_key(b); });
  const auto same = [](const auto& a, const auto& b) { return sort_key(a) == sort_key(b); };
  diagnostics.erase(std::unique(diagnostics.begin(), diagnostics.end(), same), diagnostics.end());
}

Hint suggestion_of(const std::string& meant) {
  return {fmt::format("Did you mean `{}`?", meant), meant};
}

Hint suggestion(std::string_view name, const std::vector<std::string>& candidates) {
  const std::string best = nearest(name, candidates);
  return best.empty() ? Hint() : suggestion_of(best);
}

void refuse(Diagnostic diagnostic) {
  throw Refusal(std::move(diagnostic));
}

void refuse(Code code, Span place, std::string message, Hint hint) {
  refuse(Diagnostic(code, std::move(message)).at(place).with_hint(std::move(hint)));
}

void collect(Diagnostics& found, const Refusal& refusal, std::string_view declaration) {
  for (const Diagnostic& diagnostic : refusal.diagnostics) {
    found.push_back(diagnostic);
    if (diagnostic.name.empty()) found.back().name = declaration;
  }
  if (found.size() < limits::errors) return;
  sort_by_place(found);
  found.emplace_back(Code::limit, fmt::format("I stopped looking after {} errors.", limits::errors));
  throw Refusal(std::move(found));
}

void refuse_if_any(Diagnostics found) {
  if (found.empty()) return;
  sort_by_place(found);
  throw Refusal(std::move(found));
}

}  // namespace adjutant
