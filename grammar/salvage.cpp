#include "grammar/salvage.hpp"

#include "base/source/keywords.hpp"
#include "base/source/text.hpp"
#include "grammar/printer.hpp"
#include "grammar/tokens.hpp"

namespace adjutant::syntax {
namespace {

struct LooseWord {
  Name name;
  bool is_quoted = false;
  /// In a table's row.
  bool is_in_row = false;
};

std::vector<LooseWord> loose_words(Span text) {
  namespace pegtl = tao::pegtl;
  const std::string_view letters = text.text();
  pegtl::memory_input<pegtl::tracking_mode::lazy, pegtl::eol::lf, const char*> in(letters.data(),
                                                                                  letters.size(), "");
  std::string_view taken;
  const auto takes = [&]<class Rule>(Rule) {
    const char* begin = in.current();
    const bool fits = pegtl::parse<Rule>(in);
    taken = {begin, static_cast<std::size_t>(in.current() - begin)};
    return fits;
  };
  std::vector<LooseWord> words;
  bool is_in_row = false;
  const auto keep = [&](bool is_quoted) {
    const std::size_t begin = text.begin + static_cast<std::size_t>(taken.data() - letters.data());
    words.push_back({{std::string(taken), folded(plain(trimmed(taken))),
                      Span::of(*text.file, begin, begin + taken.size())},
                     is_quoted,
                     is_in_row});
  };
  while (!in.empty()) {
    if (takes(grammar::comment{}) || takes(grammar::number_text{})) continue;
    if (takes(grammar::any_word{})) {
      keep(false);
    } else if (takes(pegtl::seq<grammar::quote_mark,
                                pegtl::at<grammar::quoted_letters, grammar::quote_mark>>{})) {
      takes(grammar::quoted_letters{});
      keep(true);
      takes(grammar::quote_mark{});
    } else if (takes(pegtl::seq<pegtl::one<'\n'>, grammar::gaps, pegtl::one<'|'>>{})) {
      is_in_row = true;
    } else {
      takes(pegtl::any{});
      is_in_row = is_in_row && taken != "\n" && taken != "}";
    }
  }
  return words;
}

class Salvager {
public:
  explicit Salvager(Span text) : text_(text), words_(loose_words(text)) {}

  Wreck run() {
    for (std::size_t at = 0; at < words_.size(); ++at) {
      if (words_[at].is_quoted || words_[at].is_in_row) continue;
      const LanguageWord* keyword = find_keyword(words_[at].name.key);
      if (at == 0 && keyword == nullptr) keyword = find_keyword(nearest(words_[0].name.key, item_words()));
      if (keyword != nullptr && keyword->starts_item()) {
        read_item(*keyword, at + 1);
      } else if (at == 0 && is_name_at(1)) {
        wreck_.amended.push_back(words_[1].name);
        wreck_.parts.push_back(words_[1].name.key);
      }
    }
    if (!may_hold_parts_) return std::move(wreck_);
    for (const LooseWord& word : words_) wreck_.parts.push_back(word.name.key);
    return std::move(wreck_);
  }

private:
  bool is_name_at(std::size_t at) const {
    return at < words_.size() && !words_[at].is_quoted && is_name(words_[at].name.text);
  }

  /// `rest` is the place of the word after the keyword.
  void read_item(const LanguageWord& keyword, std::size_t rest) {
    const bool is_first = rest == 1;
    if (keyword.sort == LanguageWord::Sort::opens) {
      const bool has_path = rest < words_.size() && words_[rest].is_quoted;
      wreck_.may_hide_rules = wreck_.may_hide_rules || (keyword.text != "ruleset" && (is_first || has_path));
    } else if (keyword.sort == LanguageWord::Sort::amends) {
      may_hold_parts_ = true;
      if (rest + 2 < words_.size() && words_[rest + 1].name.key == "of") rest += 2;
      if (is_name_at(rest)) wreck_.amended.push_back(words_[rest].name);
    } else if (const auto declared = keyword_named(keyword.text); declared != Keyword::accept) {
      wreck_.may_assume = wreck_.may_assume || declared == Keyword::assume;
      if (!declared || !is_name_at(rest)) return;
      const Declaration& stub = wreck_.declared.emplace_back(
          Declaration{.keyword = *declared, .name = words_[rest].name, .span = text_, .is_broken = true});
      may_hold_parts_ = may_hold_parts_ || stub.is_type();
    }
  }

  Span text_;
  std::vector<LooseWord> words_;
  Wreck wreck_;
  bool may_hold_parts_ = false;
};

}  // namespace

std::vector<std::string> item_words() {
  std::vector<std::string> words;
  for (const LanguageWord& keyword : keywords) {
    if (keyword.starts_item()) words.emplace_back(keyword.text);
  }
  return words;
}

Wreck salvage(Span text, const Diagnostic& error) {
  Wreck wreck = Salvager(text).run();
  wreck.error = std::make_shared<const Diagnostic>(error);
  return wreck;
}

}  // namespace adjutant::syntax
