// What no layer has touched is copied as it was typed, and the rest is written afresh. The result is then
// compiled and held against the stack, since a name can change its meaning when two layers become one.

#include "render/flat/flat.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/layers/event.hpp"
#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "engines/umpire/examples.hpp"
#include "grammar/formatter.hpp"
#include "grammar/printer.hpp"
#include "render/flat/flat_table.hpp"
#include "render/flat/likeness.hpp"
#include "render/report/phrases.hpp"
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

  std::string write() {
    write_opening();
    for (const Entry& entry : game_.rulebook().entries) {
      if (!entry.in_library) write_entry(entry);
    }
    write_accepts();
    write_questions();
    write_renames();
    return std::move(text_);
  }

private:
  std::string shown(Span place) const { return game_.rulebook().respelling.of(place); }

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
      if (!clause.instead.empty() || (clause.is_otherwise && clause.condition)) {
        refuse(Code::type, clause.span,
               fmt::format(
                   "I cannot write `{}` as one clause, since an `if` group alters {}.", id,
                   clause.is_otherwise ? "whether there is an `otherwise`" : "which clauses it sets aside"),
               "Inside the group, `remove` the one clause and `add` the other, each with a `when`.");
      }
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
    const bool has_braces = declaration.is_block() || declaration.table || declaration.has_fields() ||
                            declaration.keyword == Keyword::procedure ||
                            declaration.keyword == Keyword::example;
    if (!has_braces) return opening + credited(entry, name);
    std::string body = clauses_text(entry, name, declaration.clauses);
    for (syntax::Slot field : declaration.fields) {
      // A roster's captions are written as its fields' names.
      field.column.reset();
      body += described(field.words.description) + to_text(field) + cite_of(field.words) +
              credited(entry, name + "." + field.name.text);
    }
    // An example keeps its own text, since a `given` is read as a cell.
    for (const syntax::Statement& statement : declaration.statements) {
      const std::string line = to_text(statement);
      body += declaration.keyword == Keyword::procedure
                  ? line + credited(entry, fmt::format("{}.{}", name, fmt::join(path_of(statement), ".")))
                  : fmt::format("{} {}\n", line.substr(0, line.find(' ')), shown(statement.span));
    }
    if (declaration.sheet) body += flat_rows(game_.graph(), declaration, provenance_);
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
    if (declaration.keyword != Keyword::example || declaration.is_standing) return false;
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
    const bool is_as_typed = entry.history.size() == 1 && !(declaration.table && declaration.table->from) &&
                             !(declaration.sheet && declaration.sheet->from);
    const std::string text =
        described(declaration.words.description) +
        (is_as_typed ? shown(declaration.span) + credited(entry, declaration.name.text) : rewritten(entry));
    // One-line declarations of one sort stand together.
    const bool is_short = std::count(text.begin(), text.end(), '\n') == 1;
    if (!is_short || last_keyword_ != declaration.keyword) text_ += '\n';
    last_keyword_ = is_short ? std::optional(declaration.keyword) : std::nullopt;
    text_ += declaration.guard ? fmt::format("if {} {{\n{}}}\n", to_text(*declaration.guard), text) : text;
  }

  void write_questions() {
    std::vector<std::string_view> names;
    for (const Rule* question : game_.graph().questions) names.emplace_back(question->name);
    if (!names.empty()) text_ += fmt::format("\nquestions {}\n", fmt::join(names, ", "));
  }

  /// So that whatever was written for the layers still applies.
  void write_renames() {
    text_ += game_.rulebook().has_renames ? "\n" : "";
    for (const Entry& entry : game_.rulebook().entries) {
      const Declaration& declaration = *entry.declaration;
      if (entry.in_library) continue;
      // A path that fits both a value and a type means the value.
      const bool is_hidden = declaration.is_type() && game_.graph().find(declaration.name.key) != nullptr;
      const std::string prefix = declaration.name.text + '.';
      write_old_names(is_hidden ? fmt::format("{} ", to_text(declaration.keyword)) : "", declaration.name);
      write_old_names(prefix, declaration.clauses);
      for (const syntax::Slot& field : declaration.fields) write_old_names(prefix, field.name);
      for (const syntax::Name& member : declaration.members) write_old_names(prefix, member);
    }
  }

  void write_old_names(const std::string& prefix, const std::vector<syntax::Clause>& clauses) {
    for (const syntax::Clause& clause : clauses) {
      write_old_names(prefix, clause.name);
      write_old_names(prefix + clause.name.text + '.', clause.members);
    }
  }

  void write_old_names(const std::string& prefix, const syntax::Name& name) {
    if (!name.names) return;
    std::set<std::string_view> written{name.key};
    for (const syntax::Name& old : name.all()) {
      if (written.insert(old.key).second)
        text_ += fmt::format("rename {}{} to {}\n", prefix, quoted_if_needed(old.text),
                             quoted_if_needed(name.text));
    }
  }

  void write_accepts() {
    std::set<std::string> gone;
    for (const Entry& entry : game_.rulebook().removed) {
      for (const syntax::Name& name : entry.declaration->name.all()) gone.insert(name.key);
    }
    std::map<std::string, const Declaration*> latest;
    for (const Declaration* accept : game_.rulebook().accepts) {
      const bool is_own = !game_.stack().layers[game_.stack().layer_of(accept->span)].is_library;
      if (is_own && !gone.contains(accept->name.key))
        latest[heading(*accept, syntax::Spelling::canonical)] = accept;
    }
    for (const auto& accept : latest)
      text_ +=
          fmt::format("\n{}{}\n", described(accept.second->words.description), shown(accept.second->span));
  }

  const Game& game_;
  report::Provenance provenance_;
  std::string text_;
  std::optional<Keyword> last_keyword_;
};

[[noreturn]] void refuse_to_flatten(const Game& game, const Unlikeness& place, std::string_view why) {
  Diagnostic error =
      Diagnostic(Code::name,
                 fmt::format("I cannot write `{}` into one file with the other layers. {}", place.name, why))
          .at(place.span)
          .with_hint(
              "One layer uses a name that another declares as something else. Give one of them "
              "another name.");
  if (place.captor != nullptr) {
    for (const Entry& entry : game.rulebook().entries) {
      if (entry.declaration.get() == place.captor->written)
        error.other_places.emplace_back(entry.declared_at(), "it would mean this");
    }
  }
  refuse(std::move(error));
}

/// A row can say `n/a`, but not that it has no cell.
void require_whole_tables(const Game& game) {
  for (const auto& rule : game.graph().rules) {
    if (!rule->table) continue;
    const Table& table = *rule->table;
    for (std::size_t i = 0; i < table.cells.size(); ++i) {
      if (table.cells[i].value != nullptr || table.cells[i].not_applicable) continue;
      const std::size_t width = table.columns.lines.size();
      refuse(Code::type, rule->origin.span,
             fmt::format("I cannot write `{}` into one file. The layers leave no cell at `{}`, and a row "
                         "cannot have a hole.",
                         rule->name, report::cell_id(*rule, i / width, i % width)),
             "Give that cell a value in a layer, or `?` if the rules do not say what it is.");
    }
  }
}

GamePtr compiled(const Game& game, const std::string& text) {
  try {
    MemoryFiles files;
    files.texts[std::string(flat_path)] = text;
    return Game::load({std::string(flat_path)}, files);
  } catch (const Refusal& refusal) {
    const Diagnostic& error = refusal.diagnostics.front();
    if (error.code == Code::limit) throw;
    const Rule* rule = game.graph().find(error.name);
    refuse_to_flatten(game, {error.name, rule != nullptr ? rule->origin.span : Span()},
                      "There this would be wrong: " + error.message);
  }
}

}  // namespace

std::string flattened(const Game& game) {
  require_whole_tables(game);
  std::string text =
      syntax::formatted(SourceFile::make(std::string(flat_path), printable(Flattener(game).write())));
  const GamePtr flat = compiled(game, text);
  if (const auto place = first_unlikeness(game, *flat))
    refuse_to_flatten(game, *place, "There these words would mean something else.");
  return text;
}

}  // namespace adjutant::flat
