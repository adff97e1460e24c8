// Writes the declaration or the amendment that reads a sheet, as it was confirmed.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "analysis/compile/cells.hpp"
#include "analysis/layers/chart.hpp"
#include "base/source/text.hpp"
#include "render/words/typeset.hpp"
#include "service/amending/edits.hpp"
#include "service/amending/naming.hpp"
#include "service/amending/survey.hpp"

namespace adjutant::amending {
namespace {

constexpr std::size_t kind_line_width = 100;

class Importer {
public:
  Importer(Draft& draft, const Proposal& proposal, const Act& act)
      : draft_(draft), proposal_(proposal), act_(act) {
    const std::filesystem::path folder = std::filesystem::path(draft.layer().path()).parent_path();
    from_ = "from " + in_quotes(std::filesystem::path(act.file).lexically_relative(folder).generic_string());
  }

  void run() {
    if (proposal_.sort == "roster") return declare_roster();
    if (proposal_.sort == "table") return declare_table();
    // A layer amends each thing once, and cannot amend its own.
    for (const auto& edit : draft_.entry({.rule = proposal_.name, .is_type = true}).roster_edits) {
      if (draft_.owns(edit->span) && (edit->written == nullptr || proposal_.sort == "change"))
        throw NeedsLayer();
    }
    draft_.label = fmt::format("{}: {} {}", report::type_words(proposal_.name),
                               proposal_.sort == "add" ? "rows added from" : "updated from", act_.file);
    draft_.append(fmt::format("{} {} {}", proposal_.sort, proposal_.name, from_));
  }

private:
  /// As proposed, unless the act says otherwise.
  ColumnChoice choice_for(std::size_t place) const {
    const Proposal::Part& part = proposal_.parts[place];
    const std::vector<std::string>& offered = part.guess.readings;
    if (place >= act_.choices.size()) return {part.name, offered.front()};
    const ColumnChoice& choice = act_.choices[place];
    if (std::find(offered.begin(), offered.end(), choice.reading) == offered.end())
      refuse(Code::usage, {}, fmt::format("`{}` cannot be read in that way.", part.caption));
    return {is_name(choice.name) ? choice.name : name_from(choice.name, part.name), choice.reading};
  }

  std::string new_kind(const std::string& name, const std::vector<std::string>& members) {
    std::string kind = draft_.fresh_name(name, "Kind", true);
    std::string text = fmt::format("kind {} =", kind);
    std::size_t line_start = 0;
    for (const std::string& member : members) {
      if (text.size() - line_start + member.size() > kind_line_width) {
        line_start = text.size();
        text += "\n ";
      }
      text += fmt::format("{} {}", &member == members.data() ? "" : " |", member_from(member));
    }
    draft_.append(text);
    return kind;
  }

  std::string type_for(const ColumnChoice& choice, const Guess& guess) {
    const std::string& reading = choice.reading;
    if (reading.starts_with("kind:")) return reading.substr(5);
    if (reading.starts_with("list:")) return "list of " + reading.substr(5);
    if (reading == "names") return new_kind(choice.name, guess.names);
    if (reading == "list") return "list of " + new_kind(choice.name, guess.items);
    return reading == "odds" ? "number" : reading;
  }

  /// No number is made up for a word among numbers.
  static std::vector<std::string> meanings_for(const ColumnChoice& choice, const Guess& guess) {
    std::vector<std::string> meanings;
    if (choice.reading != "whole" && choice.reading != "number" && !measure_named(choice.reading))
      return meanings;
    for (const std::string& word : guess.words) meanings.push_back(in_quotes(word) + " means ?");
    return meanings;
  }

  void declare_roster() {
    const std::string name =
        draft_.fresh_name(act_.words.empty() ? proposal_.name : act_.words, "Unit", true);
    std::string text = "roster " + name;
    for (const std::string& caption : proposal_.by)
      text += fmt::format("{}{}", &caption == proposal_.by.data() ? " by " : ", ", in_quotes(caption));
    text += fmt::format(" {} {{\n", from_);
    for (std::size_t i = 0; i < proposal_.parts.size(); ++i) {
      const Proposal::Part& part = proposal_.parts[i];
      const ColumnChoice choice = choice_for(i);
      if (choice.reading == "none") continue;
      text += fmt::format("  {}: {}", choice.name, type_for(choice, part.guess));
      if (part.guess.has_blanks) text += choice.reading.starts_with("list") ? " = []" : " = ?";
      if (caption_key(choice.name) != caption_key(part.caption)) text += " column " + in_quotes(part.caption);
      const std::vector<std::string> meanings = meanings_for(choice, part.guess);
      text += fmt::format("{}{}\n", meanings.empty() ? "" : " ", fmt::join(meanings, ", "));
    }
    draft_.label = fmt::format("{}: roster from {}", report::type_words(name), act_.file);
    draft_.append(text + "}");
  }

  /// From the least key to the greatest, where the chart stops at both ends.
  std::string range_of(const Guess& guess) const {
    const Node whole{.type = Type::whole()};
    KeySet all;
    try {
      for (const std::string& key : guess.names) {
        const SourcePtr source = SourceFile::make("", key);
        all = all |
              read_key_cell(draft_.game().symbols(), {source->text(), Span::whole(*source)}, {&whole}).admits;
      }
    } catch (const Refusal&) {
      return "whole";
    }
    all = all.tidied_for(whole.type);
    if (all.empty() || !all.intervals().front().low || !all.intervals().back().high) return "whole";
    return fmt::format("{}..{}", all.intervals().front().low->to_text(),
                       all.intervals().back().high->to_text());
  }

  /// What the rules have by that name already, or else a new fact.
  std::string key_for(std::size_t place) {
    const ColumnChoice choice = choice_for(place);
    const Guess& guess = proposal_.parts[place].guess;
    const std::string reading = choice.reading == "odds" ? " as odds" : "";
    const Rule* known = draft_.game().graph().find(choice.name);
    if (known != nullptr && !known->in_library && known->parameters.empty() && known->type.is_scalar())
      return known->name + reading;
    const std::string name = draft_.fresh_name(choice.name, "key");
    const std::string type = choice.reading == "whole" ? range_of(guess) : type_for(choice, guess);
    draft_.append(fmt::format("fact {}: {}", name, type));
    return name + reading;
  }

  void declare_table() {
    const std::string name = draft_.fresh_name(act_.words.empty() ? proposal_.name : act_.words, "chart");
    const ColumnChoice result = choice_for(0);
    const Guess& cells = proposal_.parts[0].guess;
    std::string text = fmt::format("table {}: {}", name, type_for(result, cells));
    text += " by " + key_for(1);
    if (proposal_.parts.size() > 2) text += " across " + key_for(2);
    std::vector<std::string> meanings = meanings_for(result, cells);
    if (cells.has_blanks)
      meanings.insert(meanings.begin(),
                      result.reading.starts_with("list") ? "dash means []" : "dash means ?");
    draft_.label = fmt::format("{}: chart from {}", report::spaced(name), act_.file);
    draft_.append(
        fmt::format("{}{}{} {}", text, meanings.empty() ? "" : " ", fmt::join(meanings, ", "), from_));
  }

  Draft& draft_;
  const Proposal& proposal_;
  const Act& act_;
  std::string from_;
};

}  // namespace

void bring_in_sheet(Draft& draft, const Files& files, const Act& act) {
  for (const Proposal& proposal : Survey(draft.game(), files, act.file).proposals()) {
    const bool declares = proposal.sort == "roster" || proposal.sort == "table";
    if (proposal.sort == act.sort && (declares || proposal.name == act.rule))
      return Importer(draft, proposal, act).run();
  }
  refuse(Code::usage, {}, fmt::format("`{}` cannot be brought in as that.", act.file));
}

}  // namespace adjutant::amending
