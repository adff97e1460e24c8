// What is said about the rules: claims, examples, notes and accepted defects. Nothing reads these, so layers
// may remove them.

#include <fmt/format.h>

#include "support/generator/draft.hpp"

namespace adjutant::test::generator {
namespace {

void maybe_remove(Draft& draft, std::string_view keyword, const std::string& name) {
  draft.amend([&] {
    if (draft.text.home == Home::top) draft.write(fmt::format("remove `;{} `{}~", keyword, name));
  });
}

/// The patterns of those that the layer at hand sees.
std::vector<std::string> in_sight(const Draft& draft, const std::vector<Term>& terms) {
  std::vector<std::string> patterns;
  for (const Term& term : terms) {
    if (sees(draft.text.home, term.home)) patterns.push_back(term.pattern);
  }
  return patterns;
}

void write_claim(Draft& draft) {
  const std::string name = draft.new_name("sane");
  draft.write(fmt::format("claim {}`: $B or $B;(k: 0..2): k < $W or $B`~", name));
  maybe_remove(draft, "claim", name);
}

void write_example(Draft& draft) {
  const std::string name = draft.new_name("case");
  std::string lines = fmt::format("`;;standing `example {}~ {{\n", name);
  bool has_given = false;
  for (const std::string& given : in_sight(draft, draft.givens)) {
    lines += (has_given ? "`, ;\n  given `" : "  given ") + given;
    has_given = true;
  }
  draft.write(lines +
              "\n  expect `$B;chance($B) >= 1/2;mean($W) > 0;unknown($W);chance(d% <= 50%) = 1/2`\n}");
  maybe_remove(draft, "example", name);
}

void write_remark(Draft& draft) {
  const std::vector<std::string> subjects = in_sight(draft, draft.subjects);
  if (subjects.empty()) return;
  const std::string subject = draft.text.among(subjects);
  if (draft.text.one_in(2))
    return draft.write_described(
        fmt::format("accept `gap;gap;conflict;range;dead;no-effect` in {}~", subject));
  const std::string name = draft.new_name("remark");
  draft.write_described(fmt::format("note {0}`; about {1}; about {1}, Mood.bold`~", name, subject));
  maybe_remove(draft, "note", name);
}

void write_questions(Draft& draft) {
  const std::vector<std::string> subjects = in_sight(draft, draft.subjects);
  if (!subjects.empty())
    draft.write("questions " + subjects.back() + (subjects.size() > 1 ? ", " + subjects[0] : ""));
}

void write_leaf(Draft& draft) {
  const std::string name = draft.new_name("leaf");
  draft.write(fmt::format("value {} = $W", name));
  maybe_remove(draft, "value", name);
}

}  // namespace

void write_assertions(Draft& draft) {
  for (const auto writer : {write_claim, write_example, write_remark, write_questions, write_leaf}) {
    if (!draft.text.one_in(3)) continue;
    draft.declare([&] {
      writer(draft);
      return Term{};
    });
  }
}

}  // namespace adjutant::test::generator
