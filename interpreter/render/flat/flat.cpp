// What no layer has touched is copied as it was typed, and the rest is written afresh. The result is then
// compiled and held against the stack, since a name can change its meaning when two layers become one.

#include "render/flat/flat.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "engines/umpire/examples.hpp"
#include "grammar/formatter.hpp"
#include "grammar/printer.hpp"
#include "render/flat/flat_table.hpp"
#include "render/flat/hiding.hpp"
#include "render/report/provenance.hpp"

namespace adjutant::flat {
namespace {

using syntax::Declaration;
using syntax::Keyword;

constexpr std::size_t description_width = 96;
constexpr std::string_view flat_path = "flat.rules";

/// Broken only at single spaces, so that the lines join up to the same words.
std::string described(std::string_view words) {
  std::string lines;
  for (std::size_t at = words.find(' '); at != std::string_view::npos;) {
    const std::size_t next = words.find(' ', at + 1);
    const bool is_single = trimmed(words.substr(0, at)).size() == at &&
                           trimmed(words.substr(at + 1)).size() == words.size() - at - 1;
    if (std::min(next, words.size()) > description_width && is_single) {
      lines += fmt::format("## {}\n", words.substr(0, at));
      words.remove_prefix(at + 1);
      at = words.find(' ');
    } else {
      at = next;
    }
  }
  return words.empty() ? lines : fmt::format("{}## {}\n", lines, words);
}

std::string cite_of(const syntax::Words& words) {
  return words.cite ? fmt::format(" cite \"{}\"", *words.cite) : "";
}

class Flattener {
public:
  explicit Flattener(const Game& game) : game_(game), provenance_(game) {}

  std::string write(const std::vector<std::string>& remarks) {
    write_opening();
    for (const std::string& remark : remarks) text_ += fmt::format("\n# {}\n", remark);
    for (const Entry& entry : game_.rulebook().entries) {
      if (!entry.in_library) write_entry(entry);
    }
    write_accepts();
    return std::move(text_);
  }

private:
  void write_opening() {
    std::vector<std::string> titles;
    std::set<std::string> modules;
    const syntax::Words* words = nullptr;
    for (const std::size_t index : game_.rulebook().layers) {
      const Layer& layer = game_.stack().layers[index];
      if (layer.is_library) continue;
      titles.push_back(replace_all(plain(layer.title()), "\"", "'"));
      if (titles.size() == 1 && layer.header()) words = &layer.header()->words;
      for (const syntax::File* file : layer.files) {
        for (const syntax::Name& used : file->uses) {
          if (used.key.starts_with("stdlib/")) modules.insert(replace_all(used.key, ".rules", ""));
        }
      }
    }
    const std::string amendments =
        titles.size() > 1 ? ", with " + listed({titles.begin() + 1, titles.end()}) : "";
    text_ = fmt::format("{}ruleset \"{}{}\"{}\n\n", words != nullptr ? described(words->description) : "",
                        titles.front(), amendments, words != nullptr ? cite_of(*words) : "");
    for (const std::string& module : modules) text_ += fmt::format("use \"{}\"\n", module);
  }

  /// A comment that names the layer which set it, if one did, and the line's end.
  std::string credited(const Entry& entry, const std::string& id) const {
    const report::Credit credit = provenance_.of(entry, id);
    const bool is_the_blocks =
        id != entry.declaration->name.text && credit == provenance_.of(entry, entry.declaration->name.text);
    if (credit.layer.empty() || is_the_blocks) return "\n";
    return fmt::format(" # {}\n", report::credit_text(credit, true).to_string(false));
  }

  std::string clauses_text(const Entry& entry, const std::string& parent,
                           const std::vector<syntax::Clause>& clauses) const {
    std::string text;
    for (const syntax::Clause& clause : clauses) {
      const std::string id = parent + "." + clause.name.text;
      text += described(clause.words.description) + heading(clause) + cite_of(clause.words);
      text += clause.is_group()
                  ? fmt::format(" {{{}{}}}\n", credited(entry, id), clauses_text(entry, id, clause.members))
                  : credited(entry, id);
    }
    return text;
  }

  std::string rewritten(const Entry& entry) {
    const Declaration& declaration = *entry.declaration;
    const std::string& name = declaration.name.text;
    const std::string opening = heading(declaration) + cite_of(declaration.words);
    const bool has_braces =
        declaration.is_block() || declaration.table || declaration.keyword == Keyword::record ||
        declaration.keyword == Keyword::procedure || declaration.keyword == Keyword::example;
    if (!has_braces) return opening + credited(entry, name);
    std::string body = clauses_text(entry, name, declaration.clauses);
    for (const syntax::Slot& field : declaration.fields) {
      body += described(field.words.description) + to_text(field) + cite_of(field.words) +
              credited(entry, name + "." + field.name.text);
    }
    // Their own text, since a `given` is read as a cell.
    for (const syntax::Statement& statement : declaration.statements) {
      const std::string line = to_text(statement);
      body += fmt::format("{} {}\n", line.substr(0, line.find(' ')), statement.span.text());
    }
    if (declaration.table) body += flat_rows(*game_.graph().find(name), provenance_);
    return fmt::format("{} {{{}{}}}\n", opening, credited(entry, name), body);
  }

  /// In one file, every example would run against the rules as amended.
  bool still_holds(const Declaration& example) const {
    try {
      return !run_example(game_, example);
    } catch (const Refusal& refusal) {
      // A limit says nothing against it.
      return refusal.diagnostics.front().code == Code::limit;
    }
  }

  bool is_outdated(const Declaration& declaration) const {
    if (declaration.keyword != Keyword::example) return false;
    const std::vector<std::size_t> own{game_.stack().layer_of(declaration.span)};
    return own != game_.rulebook().tops && !still_holds(declaration);
  }

  void write_entry(const Entry& entry) {
    const Declaration& declaration = *entry.declaration;
    if (is_outdated(declaration)) {
      text_ += fmt::format("\n# The example {} is left out: it does not hold under the amendments.\n",
                           declaration.name.text);
      last_keyword_.reset();
      return;
    }
    const bool is_as_typed = entry.history.size() == 1 && !(declaration.table && declaration.table->from);
    const std::string text =
        described(declaration.words.description) +
        (is_as_typed ? std::string(declaration.span.text()) + credited(entry, declaration.name.text)
                     : rewritten(entry));
    // One-line declarations of one sort stand together.
    const bool is_short = std::count(text.begin(), text.end(), '\n') == 1;
    if (!is_short || last_keyword_ != declaration.keyword) text_ += '\n';
    last_keyword_ = is_short ? std::optional(declaration.keyword) : std::nullopt;
    text_ += text;
  }

  void write_accepts() {
    std::set<std::string> gone;
    for (const Entry& entry : game_.rulebook().removed) gone.insert(entry.declaration->name.key);
    std::map<std::string, const Declaration*> latest;
    for (const Declaration* accept : game_.rulebook().accepts) {
      const bool is_own = !game_.stack().layers[game_.stack().layer_of(accept->span)].is_library;
      if (is_own && !gone.contains(accept->name.key))
        latest[heading(*accept, syntax::Spelling::canonical)] = accept;
    }
    for (const auto& accept : latest)
      text_ +=
          fmt::format("\n{}{}\n", described(accept.second->words.description), accept.second->span.text());
  }

  const Game& game_;
  report::Provenance provenance_;
  std::string text_;
  std::optional<Keyword> last_keyword_;
};

/// What a rule's names were found to mean.
std::set<std::string> meanings_in(const Rule& rule) {
  std::set<std::string> meanings;
  for_each_node(rule, [&](const Node& node) {
    if (node.op == Op::call)
      meanings.insert(fmt::format("call {} {}", node.rule->name, node.rule->in_library));
    if (node.op == Op::apply) meanings.insert(fmt::format("apply {}", static_cast<int>(node.function)));
    if (node.op == Op::constant) meanings.insert(to_text(node.constant, node.type));
  });
  return meanings;
}

[[noreturn]] void refuse_to_flatten(Span place, std::string_view name, std::string_view why) {
  refuse(Code::name, place,
         fmt::format("I cannot write `{}` into one file with the later layers. {}", name, why),
         "A later layer may declare a name that this rule already uses for something else. Rename it there.");
}

void require_same_meaning(const Game& game, const std::string& text) {
  MemoryFiles files;
  files.texts[std::string(flat_path)] = text;
  GamePtr flat;
  try {
    flat = Game::load({std::string(flat_path)}, files);
  } catch (const Refusal& refusal) {
    const Diagnostic& error = refusal.diagnostics.front();
    if (error.code == Code::limit) throw;
    const Rule* rule = game.graph().find(error.name);
    refuse_to_flatten(rule != nullptr ? rule->origin.span : Span(), error.name, error.message);
  }
  for (const auto& rule : game.graph().rules) {
    if (rule->in_library) continue;
    const Rule& copy = *flat->graph().find(rule->name);
    if (meanings_in(*rule) != meanings_in(copy) || (rule->table && !are_alike(*rule->table, *copy.table)))
      refuse_to_flatten(rule->origin.span, rule->name, "It would mean something else there.");
  }
}

}  // namespace

std::string flattened(const Game& game) {
  const Renamed renamed = without_hiding(game);
  std::string text = syntax::formatted(
      SourceFile::make(std::string(flat_path), printable(Flattener(*renamed.game).write(renamed.remarks))));
  require_same_meaning(*renamed.game, text);
  return text;
}

}  // namespace adjutant::flat
