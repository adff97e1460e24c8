#pragma once

#include <string>
#include <unordered_map>

#include "grammar/syntax.hpp"

namespace adjutant {

/// Refuses a name that stands twice among the members, fields, parameters or clauses of one declaration.
class Distinct {
public:
  explicit Distinct(std::string owner) : owner_(std::move(owner)) {}

  const syntax::Name& add(const syntax::Name& name) {
    ++count_;
    for (const syntax::Name& one : name.all()) {
      const auto first = places_.try_emplace(one.key, count_, name.span).first->second;
      if (first.first == count_) continue;
      refuse(Diagnostic(Code::name, "`" + owner_ + "` has `" + one.text + "` twice.")
                 .at(name.span, "again here")
                 .also(first.second, "first here"));
    }
    return name;
  }

private:
  std::string owner_;
  std::size_t count_ = 0;
  /// Whose each name is, and where that stands.
  std::unordered_map<std::string, std::pair<std::size_t, Span>> places_;
};

}  // namespace adjutant
