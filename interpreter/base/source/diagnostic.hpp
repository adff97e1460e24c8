#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source/source.hpp"

namespace adjutant {

enum class Code : std::uint8_t {
  // It cannot run.
  syntax,
  name,
  type,
  cycle,
  file,
  stale,
  layer_conflict,
  situation,
  limit,
  usage,
  // Faults of the rules.
  gap,
  overlap,
  conflict,
  range,
  division,
  claim,
  example,
  // Warnings and notes.
  duplicate,
  dead,
  no_effect,
  unused,
  hidden,
  undecided,
  not_given,
  older_words,
};

enum class Severity : std::uint8_t { error, warning, note, accepted };

std::string_view to_text(Code code);
std::string_view to_text(Severity severity);
std::optional<Code> code_named(std::string_view text);
inline bool stops_the_run(Code code) {
  return code <= Code::usage;
}

/// A place with a few words on it. It keeps its file alive, so a diagnostic may outlive the rules.
struct Label {
  Label() = default;
  Label(Span place, std::string words);

  Span span;
  std::string text;
  SourcePtr file;
};

/// `name=text`, as a command takes it.
struct Setting {
  std::string name;
  std::string text;
  bool operator==(const Setting&) const = default;
};

/// A question and a situation that show a problem.
struct Witness {
  std::string query;
  std::vector<Setting> given;
  /// It shows only for some throws of dice that cannot be given, so `odds` shows it where `eval` does not.
  bool needs_odds = false;
};

/// Advice on a problem.
struct Hint {
  Hint(std::string advice = {}, std::string text = {})
      : words(std::move(advice)), correction(std::move(text)) {}
  Hint(const char* advice) : words(advice) {}
  bool empty() const { return words.empty(); }

  std::string words;
  std::string correction;
};

/// What every stage reports a problem as. Messages are whole sentences, with names in `backticks`.
struct Diagnostic {
  Diagnostic(Code kind, std::string words);

  Diagnostic&& at(Span span, std::string text = {}) &&;
  Diagnostic&& also(Span span, std::string text) &&;
  Diagnostic&& with_hint(Hint advice) &&;
  Diagnostic&& about(std::string declaration) &&;

  Code code;
  Severity severity;
  std::string message;
  /// The declaration concerned.
  std::string name;
  /// Where the author should look. It may have no file.
  Label place;
  std::vector<Label> other_places;
  std::string hint;
  /// What the hint says should stand at `place`, for an editor to put there. A name has no quotes.
  std::string correction;
  std::optional<Witness> witness;
};

using Diagnostics = std::vector<Diagnostic>;
/// The error that makes something unusable. Null while nothing does.
using Cause = std::shared_ptr<const Diagnostic>;

/// By file, then by place, with repeats dropped.
void sort_by_place(Diagnostics& diagnostics);
/// "Did you mean `x`?"
Hint suggestion_of(const std::string& meant);
/// Likewise of the candidate that `name` is a slip for, or nothing.
Hint suggestion(std::string_view name, const std::vector<std::string>& candidates);

/// Thrown when work cannot go on: bad text, a refused situation, a limit. Faults of the rules are values.
class Refusal : public std::exception {
public:
  explicit Refusal(Diagnostic diagnostic) { diagnostics.push_back(std::move(diagnostic)); }
  explicit Refusal(Diagnostics all) : diagnostics(std::move(all)) {}
  const char* what() const noexcept override { return diagnostics.front().message.c_str(); }

  Diagnostics diagnostics;
};

[[noreturn]] void refuse(Diagnostic diagnostic);
[[noreturn]] void refuse(Code code, Span place, std::string message, Hint hint = {});
/// Adds what was refused to `found`, naming the declaration concerned. Past the limit on errors, it
/// throws them all.
void collect(Diagnostics& found, const Refusal& refusal, std::string_view declaration = {});
/// Throws `found` in order of place, unless it is empty.
void refuse_if_any(Diagnostics found);

}  // namespace adjutant
