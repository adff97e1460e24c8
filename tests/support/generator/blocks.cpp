// Values, actions, modifiers and multipliers that are made of clauses.

#include <fmt/format.h>

#include <utility>

#include "support/generator/draft.hpp"
#include "support/generator/patterns.hpp"
#include "support/generator/spelling.hpp"

namespace adjutant::test::generator {
namespace {

class BlockWriter {
public:
  explicit BlockWriter(Draft& draft)
      : draft_(draft),
        text_(draft.text),
        head_(new_head(draft)),
        keyword_(text_.one_of("value;value;action;modifiers;modifiers;multipliers")),
        adds_up_(keyword_[0] == 'm'),
        type_(keyword_ == "action"        ? 'B'
              : keyword_ == "multipliers" ? 'N'
                                          : text_.type_among(adds_up_ ? "WWWI" : "WWIMFUL")) {}

  Term write() {
    draft_.write(declaration());
    draft_.amend([&] { amend(); }, Draft::Siblings::both);
    return {type_, head_.call};
  }

private:
  struct Written {
    /// Inside the block.
    std::string id;
    std::string amount;
    std::string condition;
    bool is_named = false;
    /// By a layer that is not the top one.
    bool is_amended = false;
  };

  std::string amount() {
    if (text_.may_be_unknown && type_ == 'W' && text_.one_in(10)) return "0 + ?";
    return keyword_ == "action" ? text_.one_of("allow;forbid;forbid") : text_.amount(type_);
  }

  std::string overriding() {
    std::string names;
    for (Written& other : clauses_) {
      if (other.is_amended || !text_.one_in(5)) continue;
      other.is_named = true;
      names += (names.empty() ? " overrides " : ", ") + other.id;
    }
    return names;
  }

  std::string clause(const std::string& group, const std::string& name) {
    Written made{group + name, amount()};
    made.condition = adds_up_ && text_.one_in(6) ? "" : text_.expression('B');
    std::string line = fmt::format("  {}: {}{}{}", name, made.amount, made.condition.empty() ? "" : " when ",
                                   made.condition);
    line += group.empty() && has_group_ && text_.one_in(4) ? " overrides cover" : overriding();
    clauses_.push_back(made);
    return line + "~\n";
  }

  std::string group() {
    std::string lines = "  cover: `lowest;highest` of~ {\n";
    lines += clause("cover.", "hedge");
    if (text_.one_in(4)) {
      lines += "  works: `lowest;highest` of {\n" + clause("cover.works.", "ditch");
      lines += clause("cover.works.", "wall") + "  }\n";
    } else {
      lines += clause("cover.", "wall");
    }
    return lines + "  }\n";
  }

  std::string last_word() {
    std::string names;
    for (Written& other : clauses_) {
      other.is_named = true;
      names += (names.empty() ? "" : ", ") + other.id;
    }
    return "  last: " + amount() + " when $B overrides " + twins("all", names) + "\n";
  }

  std::string waivers() {
    if (draft_.has_option && text_.one_in(2)) {
      std::string line = "  ban: " + amount();
      line += " when " + spellings("", "no and ", "") + "($B)";
      return line + overriding() + "\n" + twins("  lifted: waives ban when optional_rule\n", "");
    }
    Written& first = clauses_[text_.below(clauses_.size())];
    first.is_named = clauses_.back().is_named = true;
    const std::string names =
        first.id + (&first != &clauses_.back() && text_.one_in(3) ? ", " + clauses_.back().id : "");
    std::string lines = fmt::format("  lifted: waives {} when 'B~\n", names);
    if (text_.one_in(4)) return lines + "  kept: waives lifted when 'B\n";
    return text_.one_in(4) ? lines + "  firm: " + amount() + " when 'B overrides lifted\n" : lines;
  }

  std::string declaration() {
    clauses_.clear();
    // A `with` may set it to a fraction, though its own amounts are whole.
    const bool is_settable_product = keyword_ == "multipliers" && head_.call == head_.name;
    const bool says_type = keyword_ == "value" || is_settable_product || (type_ == 'I' && text_.one_in(2));
    std::string lines = fmt::format("{} {}{}{}~ {{\n", keyword_, head_.declared, says_type ? ": " : "",
                                    says_type ? sort_of(type_).type : "");
    has_group_ = adds_up_ && text_.one_in(3);
    if (has_group_) lines += group();
    const std::size_t count = 1 + text_.below(4);
    for (std::size_t i = 0; i < count; ++i) lines += clause("", fmt::format("c{}", i));
    has_last_word_ = text_.one_in(8);
    if (has_last_word_) {
      lines += last_word();
    } else if (text_.one_in(4)) {
      lines += waivers();
    }
    if (!adds_up_ && text_.one_in(2)) lines += fmt::format("  usual: {} otherwise\n", amount());
    return lines + "}";
  }

  void amend() {
    if (text_.home == Home::top && text_.one_in(10)) return draft_.write("replace " + declaration());
    const std::size_t place = text_.below(clauses_.size());
    if (text_.one_in(4) || (clauses_[place].is_amended && text_.home != Home::top)) return add();
    Written& target = clauses_[place];
    const std::string id = head_.name + "." + target.id;
    target.is_amended = true;
    const std::size_t way = text_.below(8);
    if (way == 0 && !target.is_named && clauses_.size() > 1 && target.id.find('.') == std::string::npos) {
      draft_.write_amendment(fmt::format("remove {}~", id));
      clauses_.erase(clauses_.begin() + static_cast<std::ptrdiff_t>(place));
    } else if (way == 1) {
      target.amount = text_.one_in(2) ? amount() : draft_.amended(type_, target.amount);
      target.condition = draft_.amended('B', target.condition + " ");
      draft_.write_amendment(fmt::format("replace {}: {} when {}~", id, target.amount, target.condition));
    } else {
      if (way <= 5) change("change " + id, type_, target.amount);
      if (way >= 5) change("change condition of " + id, 'B', target.condition);
      if (way == 3 && text_.one_in(4))
        draft_.write(twins(fmt::format("rename {} to {}", id, draft_.new_name("clause")), ""));
      if (way == 2) draft_.write(fmt::format("change cite of {} to \"4.4\"", id));
    }
  }

  void change(const std::string& opening, char type, std::string& stands) {
    const std::string old = std::exchange(stands, draft_.amended(type, stands + " "));
    draft_.write_amendment(
        fmt::format("{} to {}{}~", opening, stands, text_.one_in(3) ? draft_.was(old) : ""));
  }

  void add() {
    const bool is_in_group = has_group_ && !has_last_word_ && text_.one_in(2);
    std::string line =
        fmt::format("add {}.{}{}: ", head_.name, is_in_group ? "cover." : "", draft_.new_name("extra"));
    line += amount() + " when $B";
    // In the group, it could close a ring with a clause that overrides the group.
    // Longhand cannot name a later layer's clause, so this one is kept out of `overrides all`.
    draft_.write_amendment(line +
                           (has_last_word_ ? " overrides last"
                            : is_in_group  ? ""
                                           : overriding()) +
                           "~");
  }

  Draft& draft_;
  RandomText& text_;
  Head head_;
  std::string keyword_;
  bool adds_up_;
  char type_;
  bool has_group_ = false;
  /// Its last clause says `overrides all`.
  bool has_last_word_ = false;
  std::vector<Written> clauses_;
};

}  // namespace

Term write_block(Draft& draft) {
  return BlockWriter(draft).write();
}

}  // namespace adjutant::test::generator
