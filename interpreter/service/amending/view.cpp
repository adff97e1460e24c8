#include "service/amending/view.hpp"

#include <algorithm>

#include "grammar/printer.hpp"
#include "render/sheet/chapters.hpp"
#include "render/sheet/history.hpp"
#include "render/sheet/marks.hpp"
#include "render/words/typeset.hpp"
#include "render/words/words.hpp"
#include "service/amending/conditions.hpp"
#include "service/amending/edits.hpp"
#include "service/amending/view_parts.hpp"
#include "service/typing/typed.hpp"

namespace adjutant::amending {

using report::Json;
using syntax::Keyword;

namespace {

class ViewWriter {
public:
  ViewWriter(const GamePtr& game, bool is_own) : parts_(game, is_own), game_(*game), is_own_(is_own) {}

  Json write() {
    const std::vector<report::Chapter> chapters = report::chapters_of(game_);
    cards_ = report::cards_of(parts_.vocabulary(), chapters);
    report::mark_history(cards_, game_);
    Json json = Json::object().set("status", "ok").set("chapters", chapters_json(chapters));
    json.set("layers", layers_json()).set("subjects", subjects_json(subjects_of(game_)));
    return json.set("types", parts_.types_json());
  }

private:
  /// As on the sheet, the options come first and the terms last.
  Json chapters_json(const std::vector<report::Chapter>& chapters) {
    using Heading = std::pair<std::string, std::vector<const report::Card*>>;
    std::vector<Heading> headings{{"Agree before the game", {}}};
    Heading terms{"Terms", {}};
    for (const report::Chapter& chapter : chapters) {
      headings.push_back({chapters.size() == 1 ? "The rules" : chapter.title, {}});
      for (const Entry* entry : chapter.entries) {
        const auto found = cards_.find(report::anchor_of(*entry));
        if (found == cards_.end() || found->second.entry != entry) continue;
        const report::Card& card = found->second;
        const Keyword keyword = card.keyword();
        if (keyword == Keyword::example || keyword == Keyword::claim) continue;
        const bool is_term = keyword == Keyword::fact || keyword == Keyword::assume ||
                             (card.declaration().is_type() && !card.is_sequence && !card.chart);
        (keyword == Keyword::option ? headings.front()
         : is_term                  ? terms
                                    : headings.back())
            .second.push_back(&card);
      }
    }
    headings.push_back(std::move(terms));
    std::erase_if(headings, [](const Heading& heading) { return heading.second.empty(); });
    return Json::array(headings, [&](const Heading& heading) {
      const auto rule = [&](const report::Card* card) { return rule_json(*card); };
      return Json::object().set("title", heading.first).set("rules", Json::array(heading.second, rule));
    });
  }

  Json layers_json() const {
    return Json::array(report::letters_of(game_), [&](const auto& layer) {
      return Json::object()
          .set("letter", layer.second)
          .set("title", report::title_words(game_.stack().layers[layer.first]))
          .set("is_own", is_own_ && layer.first == game_.stack().roots.front());
    });
  }

  Json subjects_json(const std::vector<Subject>& subjects) {
    return Json::array(subjects, [&](const Subject& subject) {
      return Json::object()
          .set("id", subject.id)
          .set("words", report::path_words(subject.id))
          .set("group", subject.group)
          .set("type", parts_.type_key(subject.type))
          .set_if_any("description", subject.description);
    });
  }

  Json rule_json(const report::Card& card) {
    const syntax::Declaration& declared = card.declaration();
    const bool is_there = parts_.vocabulary().stands(*card.entry);
    const Rule* rule = is_there ? parts_.vocabulary().rule_of(&declared) : nullptr;
    const Span place = declared.name.span;
    Json json = Json::object()
                    .set("id", report::anchor_of(*card.entry))
                    .set("name", declared.name.text)
                    .set("is_type", declared.is_type())
                    .set("sort", card.is_sequence ? "sequence" : to_text(declared.keyword))
                    .set("file", place.file->path())
                    .set("line", place.position().line)
                    .set("parameters", report::joined(card.parameters, ", ", " and ").to_string())
                    .set("is_open", is_there && declared.is_block())
                    .set("head", row_json(card, card.head, rule));
    json.set("rows", Json::array(card.rows, [&](const report::CardRow& row) {
               return row_json(card, as_shown(card, row), rule);
             }));
    if (rule != nullptr) json.set("type", parts_.type_key(rule->type));
    if (rule != nullptr && !rule->parameters.empty())
      json.set("subjects", subjects_json(subjects_of(game_, *rule)));
    if (card.chart) json.set("chart", chart_json(parts_, card, is_there));
    return json;
  }

  /// A clause that the user has made never to apply is struck out, with the condition that it had.
  report::CardRow as_shown(const report::Card& card, report::CardRow row) const {
    const syntax::Clause* clause = clause_at(card.declaration(), row.id);
    if (clause == nullptr || !clause->condition || clause->condition->form != syntax::Form::no ||
        row.marks.empty())
      return row;
    for (const syntax::Amendment* own :
         is_own_ ? parts_.draft().amendments_to(*card.entry, row.id) : Amendments()) {
      if (own->verb != syntax::Amendment::Verb::change_condition) continue;
      const report::Scope scope(parts_.vocabulary(), &card.declaration());
      row.condition = own->was ? report::condition_words(*own->was, scope) : report::Text();
      row.marks.back() = report::Marking{row.marks.back().letter}.removed();
      row.is_older = false;
    }
    return row;
  }

  Json row_json(const report::Card& card, const report::CardRow& row, const Rule* rule) {
    Json json = Json::object()
                    .set("id", row.id)
                    .set("name", row.name.to_string())
                    .set("amount", words_json(row.amount))
                    .set("condition", words_json(row.condition))
                    .set("description", words_json(report::described(row.description)))
                    .set_if_any("cite", row.cite)
                    .set("depth", row.depth);
    if (row.is_older) json.set("is_older", true);
    if (row.is_fallback) json.set("is_fallback", true);
    parts_.set_marks(json, row.marks);
    const auto exception_json = [](const auto& exception) {
      return Json::object().set("verb", exception.first).set("ids", exception.second);
    };
    if (!row.exceptions.empty()) json.set("exceptions", Json::array(row.exceptions, exception_json));
    const auto note_json = [](const report::Paragraph& note) { return words_json(note.head + note.body); };
    if (!row.notes.empty()) json.set("notes", Json::array(row.notes, note_json));
    if (rule != nullptr) set_handles(json, *card.entry, row.id, *rule);
    return json;
  }

  /// What an edit starts from.
  void set_handles(Json& json, const Entry& entry, const std::string& id, const Rule& rule) {
    const syntax::Declaration& declared = *entry.declaration;
    const syntax::Clause* clause = declared.is_block() ? clause_at(declared, id) : nullptr;
    const bool is_input = rule.role == Role::fact || rule.role == Role::option;
    const syntax::ExprPtr amount = clause != nullptr                             ? clause->amount
                                   : id.empty() && rule.role != Role::assumption ? declared.value
                                                                                 : nullptr;
    if (amount) json.set("typed", typed_over(*amount, rule.type));
    if (!amount && id.empty() && is_input && !rule.type.record) json.set("typed", "");
    if (clause != nullptr) json.set("is_clause", true);
    if (clause != nullptr && !clause->is_group() && !clause->is_otherwise)
      set_terms(json, declared, clause->condition.get());
    if (clause == nullptr && amount && !is_input && rule.type.is(Shape::yes_no) && is_test(*amount))
      set_terms(json, declared, amount.get());
    const auto own = is_own_ && !declared.table ? parts_.draft().amendments_to(entry, id) : Amendments();
    if ((clause != nullptr || id.empty()) && parts_.owns(clause != nullptr ? clause->span : declared.span)) {
      json.set("own", "written")
          .set("reason", (clause != nullptr ? clause->words : declared.words).description);
    } else if (!own.empty()) {
      json.set("own", "amended").set("reason", own.front()->words.description);
    }
  }

  static bool is_test(const syntax::Expr& value) {
    const syntax::Form form = report::meant(value).form;
    return form != syntax::Form::yes && form != syntax::Form::no && form != syntax::Form::not_given;
  }

  void set_terms(Json& json, const syntax::Declaration& declared, const syntax::Expr* condition) const {
    const Terms terms = terms_of(condition);
    const report::Scope scope(parts_.vocabulary(), &declared);
    json.set("is_any", terms.is_any).set("terms", Json::array(terms.parts, [&](const syntax::Expr* part) {
                                           const Term term = term_of(*part);
                                           return Json::object()
                                               .set("text", term.text)
                                               .set("words",
                                                    report::condition_words(*part, scope).to_string())
                                               .set_if_any("subject", term.subject)
                                               .set_if_any("test", term.test)
                                               .set_if_any("value", term.value);
                                         }));
  }

  /// A member, yes or no is as its type's choices have it.
  static std::string typed_over(const syntax::Expr& amount, const Type& type) {
    const syntax::Expr& expr = report::meant(amount);
    if (expr.form == syntax::Form::yes || expr.form == syntax::Form::no)
      return expr.form == syntax::Form::yes ? "yes" : "no";
    const auto member = type.kind ? typing::member_typed(to_text(expr), *type.kind) : std::nullopt;
    return member ? type.kind->members[*member] : to_text(expr);
  }

  ViewParts parts_;
  const Game& game_;
  bool is_own_;
  report::Cards cards_;
};

}  // namespace

Json view_of(const GamePtr& game, bool is_own) {
  return ViewWriter(game, is_own).write();
}

}  // namespace adjutant::amending
