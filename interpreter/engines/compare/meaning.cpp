#include "engines/compare/meaning.hpp"

#include <cctype>
#include <unordered_set>

#include "base/source/text.hpp"

namespace adjutant {
namespace {

bool has_word(std::string_view text, std::string_view word) {
  const auto is_letter = [&](std::size_t place) {
    if (place >= text.size()) return false;
    const auto byte = static_cast<unsigned char>(text[place]);
    return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
  };
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    if (!is_letter(at - 1) && !is_letter(at + word.size())) return true;
  }
  return false;
}

std::vector<const Node*> roots_of(const Rule& rule, const syntax::Clause* written) {
  if (!rule.block) return {rule.body};
  if (written == nullptr) return {};
  for (const Clause& clause : rule.block->clauses) {
    if (clause.written == written) return {clause.amount, clause.condition};
  }
  const auto& fallback = rule.block->fallback;
  return {fallback && fallback->written == written ? fallback->amount : nullptr};
}

}  // namespace

std::set<std::string> own_names_in(std::string_view text, const Graph& graph, const Rule& rule,
                                   const syntax::Clause* clause) {
  std::set<std::string> names;
  const auto note = [&](const Rule* named) {
    if (named != nullptr && !named->in_library) names.insert(folded(named->name));
  };
  std::unordered_set<const Node*> seen{nullptr};
  for (std::vector<const Node*> waiting = roots_of(rule, clause); !waiting.empty();) {
    const Node* node = waiting.back();
    waiting.pop_back();
    if (!seen.insert(node).second) continue;
    const Rule* named = node->op == Op::input ? graph.inputs[node->index].rule : node->rule;
    if (named != nullptr && named->is_default() && rule.role <= Role::option) waiting.push_back(named->body);
    if (named != nullptr && named->asking != Asking::none) {
      // The words of a `with` or `fresh` are in the rule that it calls, and what it sets are its parameters.
      waiting.push_back(named->body);
      for (const Field& set : named->parameters) note(graph.find(set.name.substr(0, set.name.find('.'))));
    } else {
      note(named);
    }
    if (node->op != Op::input || named == &rule)
      for_each_child(rule, *node, [&](const Node& child) { waiting.push_back(&child); });
  }
  // A callee's defaults are written out at the call, though its words are not there.
  const std::string words = folded(text);
  std::erase_if(names, [&](const std::string& name) { return !has_word(words, name); });
  return names;
}

}  // namespace adjutant
