#pragma once

// A rename leaves every mention as it was written, so that it resolves as before. Only what is shown changes.

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "grammar/syntax.hpp"

namespace adjutant {

/// By file, and then by where it starts.
struct InPlaceOrder {
  bool operator()(Span a, Span b) const {
    return a.file != b.file ? std::less<>()(a.file, b.file) : a.begin < b.begin;
  }
};

/// For the place of each name that is used in the rules, the name of what it means, where that is declared.
using Meanings = std::map<Span, syntax::Name, InPlaceOrder>;

/// Shows the mentions of renamed things under their new names.
struct Respelling {
  std::string of(Span place) const { return of(place.text(), place); }
  /// `text` is left as it is unless it stands within `place`.
  std::string of(std::string_view text, Span place) const;
  syntax::ExprPtr of(const syntax::ExprPtr& expr) const;
  /// The same pointer if it mentions nothing that is renamed.
  std::shared_ptr<const syntax::Declaration> of(std::shared_ptr<const syntax::Declaration> declaration) const;

  Meanings mentions;
};

/// The words that renames have joined, for comparing expressions before their names are resolved.
class Synonyms {
public:
  bool empty() const { return first_words_.empty(); }
  void join(const std::string& old_key, const std::string& new_key);
  /// With one word for all that are joined.
  syntax::ExprPtr unified(const syntax::ExprPtr& expr) const;

private:
  std::string first_word(std::string key) const;

  std::unordered_map<std::string, std::string> first_words_;
};

}  // namespace adjutant
