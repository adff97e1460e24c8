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
    const auto added = places_.emplace(name.key, name.span);
    if (added.second) return name;
    refuse(Diagnostic(Code::name, "`" + owner_ + "` has `" + name.text + "` twice.")
               .at(name.span, "again here")
               .also(added.first->second, "first here"));
  }

private:
  std::string owner_;
  std::unordered_map<std::string, Span> places_;
};

}  // namespace adjutant
