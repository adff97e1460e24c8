#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/layers/guards.hpp"
#include "analysis/layers/working.hpp"
#include "base/source/text.hpp"
#include "grammar/printer.hpp"
#include "render/report/provenance.hpp"
#include "render/words/typeset.hpp"
#include "service/amending/conditions.hpp"
#include "service/amending/edits.hpp"
#include "service/amending/naming.hpp"
#include "service/typing/typed.hpp"
#include "service/typing/was.hpp"

namespace adjutant::amending {
namespace {

class ClauseEditor {
public:
  ClauseEditor(Draft& draft, const Entry& entry, const Act& act)
      : draft_(draft),
        entry_(entry),
        act_(act),
        declaration_(*entry.declaration),
        clause_(clause_at(declaration_, act.clause)),
        own_(draft.amendments_to(entry, act.clause)) {}

  void run() {
    if (act_.verb == "restore") return restore();
    if (act_.verb == "reason") return give_reason();
    if (clause_ == nullptr && !act_.clause.empty()) refuse_gone();
    if (act_.verb == "add-clause") return add();
    refuse_if_optional();
    if (act_.verb == "set") return set(amount());
    if (act_.verb == "condition" && clause_ == nullptr) return set(whole_condition(terms()));
    if (act_.verb == "strike") return strike();
    if (act_.verb == "condition" && !clause_->is_group()) return set_condition();
    refuse(Code::usage, {}, fmt::format("That cannot be done to `{}`.", id()));
  }

private:
  using Verb = syntax::Amendment::Verb;

  std::string id() const { return declaration_.name.text + (act_.clause.empty() ? "" : '.' + act_.clause); }
  std::string name() const { return report::spaced(id().substr(id().rfind('.') + 1)); }
  Span place() const { return clause_ != nullptr ? clause_->span : declaration_.span; }
  bool is_own() const { return draft_.owns(place()); }

  const syntax::Amendment* own(Verb verb) const {
    const auto found = std::find_if(own_.begin(), own_.end(),
                                    [&](const syntax::Amendment* one) { return one->verb == verb; });
    return found != own_.end() ? *found : nullptr;
  }

  /// What is shown then mixes the rule with and without the option, and is no one line of the text.
  void refuse_if_optional() const {
    for (const Revision& revision : entry_.history) {
      const syntax::Amendment* written = revision.amendment;
      if (written == nullptr || !written->guard || !draft_.owns(written->span)) continue;
      const bool holds_it = folded(id()).starts_with(folded(revision.id) + '.');
      if (holds_it || std::find(own_.begin(), own_.end(), written) != own_.end())
        refuse_by_hand(written->span, "One of your optional rules sets this.");
    }
  }

  const syntax::Clause* old_clause() {
    const syntax::Declaration* old = draft_.beneath(entry_);
    return old != nullptr ? clause_at(*old, act_.clause) : nullptr;
  }

  /// A member has several spellings.
  bool are_alike(const std::string& a, const std::string& b) const {
    const auto& kind = draft_.rule(entry_).type.kind;
    const auto member = kind ? typing::member_typed(a, *kind) : std::nullopt;
    return (member && member == typing::member_typed(b, *kind)) ||
           says_the_same(*typing::parsed(a).expr, *typing::parsed(b).expr);
  }

  /// `meaning` is `to` without any `previous`.
  void change(Verb verb, const std::string& to, const std::string& meaning, const syntax::ExprPtr& old) {
    const syntax::Amendment* written = own(verb);
    if (old && are_alike(meaning, to_text(*old))) {
      if (written != nullptr) draft_.erase(written->span);
    } else if (written != nullptr) {
      draft_.put({written->to->span, to});
    } else {
      draft_.append(fmt::format("change {}{} to {}{}", verb == Verb::change ? "" : "condition of ", id(), to,
                                draft_.was(typing::was_of(old))));
    }
  }

  std::string amount() const {
    const std::string text = typing::amount_from(act_.value, draft_.rule(entry_).type);
    if (declaration_.keyword == syntax::Keyword::action && declaration_.is_block() &&
        (text == "yes" || text == "no"))
      return text == "yes" ? "allow" : "forbid";
    const bool lacks_sign = declaration_.keyword == syntax::Keyword::modifiers && text.front() > '0' &&
                            text.front() <= '9' && typing::parsed(text).expr->form == syntax::Form::number;
    return lacks_sign ? '+' + text : text;
  }

  std::vector<std::string> terms() { return terms_written(draft_, draft_.rule(entry_), act_); }
  std::string whole_condition(const std::vector<std::string>& parts) const {
    return parts.empty() ? "yes" : joined_terms(parts, act_.is_any);
  }

  void set(const std::string& to) {
    draft_.label = fmt::format("{}: {}", name(), act_.value.empty() ? "when it holds" : report::typeset(to));
    const syntax::ExprPtr& now = clause_ != nullptr ? clause_->amount : declaration_.value;
    if (is_own() && now) {
      if (!says_the_same(*typing::parsed(to).expr, *now)) draft_.put({now->span, to});
    } else if (is_own()) {
      if (clause_ != nullptr || !declaration_.type || declaration_.is_block()) throw NeedsLayer();
      draft_.put({after(declaration_.type->span), " = " + to});
    } else if (clause_ != nullptr) {
      change(Verb::change, to, to, old_clause() != nullptr ? old_clause()->amount : nullptr);
    } else {
      change(Verb::change, to, to,
             draft_.beneath(entry_) != nullptr ? draft_.beneath(entry_)->value : nullptr);
    }
  }

  static Span after(Span span) { return {span.file, span.end, span.end}; }

  void set_condition() {
    if (clause_->is_otherwise) refuse(Code::usage, {}, "This applies whenever nothing else does.");
    const std::vector<std::string> terms = this->terms();
    const std::string whole = whole_condition(terms);
    draft_.label = fmt::format("{}: when it applies", name());
    if (is_own()) return rewrite_condition(whole);

    const syntax::ExprPtr old = old_clause() != nullptr ? condition_of(*old_clause()) : nullptr;
    const Terms kept = terms_of(old.get());
    const auto is_kept = [](const syntax::Expr* part, const std::string& term) {
      return to_text(*part) == term;
    };
    const bool builds_on_it = !kept.parts.empty() && kept.parts.size() <= terms.size() &&
                              (kept.parts.size() == 1 || kept.is_any == act_.is_any) &&
                              std::equal(kept.parts.begin(), kept.parts.end(), terms.begin(), is_kept);
    if (!builds_on_it) return change(Verb::change_condition, whole, whole, old);
    std::vector<std::string> more(terms.begin() + static_cast<std::ptrdiff_t>(kept.parts.size()),
                                  terms.end());
    more.insert(more.begin(), "previous");
    change(Verb::change_condition, joined_terms(more, act_.is_any), more.size() == 1 ? to_text(*old) : whole,
           old);
  }

  void rewrite_condition(const std::string& whole) {
    const syntax::ExprPtr& now = clause_->condition;
    if (!now) {
      if (whole != "yes") draft_.put({after(clause_->amount->span), " when " + whole});
      return;
    }
    if (says_the_same(*typing::parsed(whole).expr, *now)) return;
    constexpr std::string_view word = " when ";
    const Span with_word = Span::of(*now->span.file, now->span.begin - word.size(), now->span.end);
    const bool drops_it = whole == "yes" && !clause_->is_waiver() && with_word.text().starts_with(word);
    draft_.put(drops_it ? Splice{with_word, ""} : Splice{now->span, whole});
  }

  /// Those to it, and to whatever it holds.
  std::vector<const syntax::Amendment*> all_within() const {
    std::vector<const syntax::Amendment*> found;
    for (const Revision& revision : entry_.history) {
      const bool is_within = report::lies_in(revision.id, id());
      if (revision.amendment != nullptr && draft_.owns(revision.amendment->span) && is_within)
        found.push_back(revision.amendment);
    }
    return found;
  }

  /// One that overrides or waives this clause by name.
  const syntax::Clause* exception_among(const std::vector<syntax::Clause>& clauses) const {
    const auto names_it = [&](const syntax::Path& path) { return clause_->name.answers_to(path.back().key); };
    for (const syntax::Clause& other : clauses) {
      if (clause_ == nullptr || &other == clause_) continue;
      if (std::any_of(other.named().begin(), other.named().end(), names_it)) return &other;
      if (const syntax::Clause* inner = exception_among(other.members)) return inner;
    }
    return nullptr;
  }

  void strike() {
    draft_.label = fmt::format("{}: struck out", name());
    const syntax::Clause* exception = exception_among(declaration_.clauses);
    if (exception != nullptr && (is_own() || clause_->is_group())) {
      refuse(Code::usage, {}, fmt::format("`{}` is an exception to this.", exception->name.text),
             "Strike that out first.");
    }
    // What another clause names has to stay, so it is made never to apply.
    if (exception != nullptr)
      return change(Verb::change_condition, "no", "no",
                    old_clause() != nullptr ? condition_of(*old_clause()) : nullptr);
    if (is_own() && own(Verb::replace) == nullptr) return draft_.erase(place());
    if (clause_ == nullptr) refuse(Code::usage, {}, "Only a rule of your own can be taken out whole.");
    for (const syntax::Amendment* written : all_within()) draft_.erase(written->span);
    draft_.append("remove " + id());
  }

  void restore() {
    draft_.label = fmt::format("{}: put back", name());
    if (own_.empty()) refuse(Code::usage, {}, "Your rules have not changed this.");
    for (const syntax::Amendment* written : own_) draft_.erase(written->span);
  }

  void give_reason() {
    draft_.label = fmt::format("{}: reason", name());
    if (!own_.empty()) return draft_.describe(own_.front()->span, act_.words);
    if (!is_own()) refuse(Code::usage, {}, "Change it first, and then say why.");
    draft_.describe(place(), act_.words);
  }

  /// Those that could stand beside a new one, and say otherwise.
  std::vector<std::string> rivals(const std::string& amount) const {
    std::vector<std::string> ids;
    for (const syntax::Clause& other : declaration_.clauses) {
      if (other.amount && !other.is_otherwise && !says_the_same(*other.amount, *typing::parsed(amount).expr))
        ids.push_back(other.name.text);
    }
    return ids;
  }

  void add() {
    if (!declaration_.is_block()) refuse(Code::usage, {}, fmt::format("`{}` has no lines to add to.", id()));
    const std::vector<std::string> terms = this->terms();
    const std::string condition = joined_terms(terms, act_.is_any);
    const bool lifts = clause_ != nullptr && act_.value.empty();
    if (clause_ != nullptr && terms.empty()) refuse(Code::usage, {}, "Say when the exception applies.");
    std::string working = lifts ? "waives " + act_.clause : amount();
    const std::vector<std::string> overridden = lifts                ? std::vector<std::string>()
                                                : act_.prevails      ? rivals(working)
                                                : clause_ != nullptr ? std::vector{act_.clause}
                                                                     : std::vector<std::string>();
    if (!terms.empty()) working += " when " + condition;
    if (!overridden.empty()) working += fmt::format(" overrides {}", fmt::join(overridden, ", "));

    const syntax::Declaration* old = draft_.beneath(entry_);
    const auto is_taken = [&](const std::string& key) {
      return key == "all" || key == "otherwise" || clause_at(declaration_, key) != nullptr ||
             (old != nullptr && clause_at(*old, key) != nullptr);
    };
    const std::string name = unless_taken(
        name_from(typing::one_line(act_.words).empty() && !terms.empty() ? terms.front() : act_.words,
                  "rule"),
        is_taken);
    draft_.label = fmt::format("{}: {} added", report::spaced(declaration_.name.text), report::spaced(name));
    if (draft_.owns(declaration_.span))
      return draft_.insert_into(declaration_.span, fmt::format("{}: {}", name, working), act_.words);
    draft_.append(fmt::format("add {}.{}: {}", declaration_.name.text, name, working), act_.words);
  }

  Draft& draft_;
  const Entry& entry_;
  const Act& act_;
  const syntax::Declaration& declaration_;
  const syntax::Clause* clause_;
  std::vector<const syntax::Amendment*> own_;
};

}  // namespace

void edit_clause(Draft& draft, const Entry& entry, const Act& act) {
  ClauseEditor(draft, entry, act).run();
}

}  // namespace adjutant::amending
