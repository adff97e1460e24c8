#pragma once

// A form goes by the names that things have with every layer on. A link may be older than they are, and so
// may the rules that are left when a layer is switched off.

#include <map>
#include <string>
#include <vector>

#include "render/report/json.hpp"
#include "service/form/entries.hpp"
#include "service/form/shelf.hpp"

namespace adjutant::web {

/// Between the names of the whole stack and those of some of its layers.
class Spelling {
public:
  /// It borrows both.
  Spelling(const Game& whole, const Game& part);

  /// Of a key or a question of the part.
  std::string now(const std::string& then) const;
  std::string then(const std::string& now) const;
  Entries then(const Entries& now) const;

private:
  /// A member under the name that the part has for it.
  std::string member_then(const std::string& key, const std::string& text) const;

  const Game& whole_;
  const Game& part_;
  std::map<std::string, std::string> now_;
  std::map<std::string, std::string> then_;
};

/// Leaves out each key that no layer has.
report::Json names_json(const Shelf& shelf, const std::string& question,
                        const std::vector<std::string>& keys);

}  // namespace adjutant::web
