// Reads JSON event by event, so that a number keeps the digits it was written with, and a repeated key
// is seen.

#include <fmt/format.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "base/source/limits.hpp"
#include "base/source/text.hpp"
#include "engines/umpire/settings.hpp"

namespace adjutant {
namespace {

using Json = nlohmann::json;

/// `1e-05` as `0.00001`, exactly. An exponent past the limit on digits stays, and is refused when it is read.
std::string without_exponent(const std::string& written) {
  const std::size_t mark = written.find_first_of("eE");
  const long exponent = mark == std::string::npos ? 0 : std::strtol(&written[mark + 1], nullptr, 10);
  const auto most = static_cast<long>(limits::written_digits);
  if (mark == std::string::npos || exponent > most || exponent < -most) return written;
  const std::size_t sign = written.starts_with('-') ? 1 : 0;
  const std::string zeros(static_cast<std::size_t>(std::labs(exponent)) + 1, '0');
  std::string figures = zeros + written.substr(sign, mark - sign);
  const auto point = static_cast<long>(std::min(figures.find('.'), figures.size())) + exponent;
  std::erase(figures, '.');
  figures.append(zeros).insert(static_cast<std::size_t>(point), ".");
  figures.erase(figures.find_last_not_of('0') + 1);
  figures.erase(0, std::min(figures.find_first_not_of('0'), figures.find('.') - 1));
  if (figures.ends_with('.')) figures.pop_back();
  return written.substr(0, sign) + figures;
}

/// Whether the text stays one item when it is put between commas.
bool is_one_item(std::string_view text) {
  int depth = 0;
  for (const char c : text) {
    if (c == '(' || c == '[') ++depth;
    if (c == ')' || c == ']') --depth;
    if (depth < 0 || (c == ',' && depth == 0)) return false;
  }
  return depth == 0 && !trimmed(text).empty();
}

/// Objects outside any list make dotted names. A list becomes the text of one value, in which an object is
/// `(field = value)`: the record's name may be left out where a cell's type says it.
class SettingGatherer final : public Json::json_sax_t {
public:
  explicit SettingGatherer(const SourceFile& file) : file_(file) {}

  bool null() override { return is_in_list() ? put("?") : put(std::nullopt); }
  bool boolean(bool truth) override { return put(truth ? "yes" : "no"); }
  bool number_integer(number_integer_t number) override { return put(std::to_string(number)); }
  bool number_unsigned(number_unsigned_t number) override { return put(std::to_string(number)); }
  bool number_float(number_float_t /*approximate*/, const string_t& written) override {
    return put(without_exponent(written));
  }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool string(string_t& text) override {
    return put(is_in_list() && !is_one_item(text) ? '"' + text + '"' : text);
  }

  bool key(string_t& name) override {
    open_.back().key = name;
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open({.is_text = is_in_list()}); }
  bool start_array(std::size_t /*size*/) override {
    if (open_.empty()) refuse_whole();
    return open({.is_text = true, .is_list = true});
  }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool parse_error(std::size_t read, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    const std::string& text = file_.text();
    std::size_t at = std::min(read, text.size());
    while (at > 0 && (text[--at] & 0xC0) == 0x80) {
    }
    refuse(
        Code::situation, Span::of(file_, at, at), "This is not JSON from here on.",
        R"(A situation looks like {"range": 12, "moved": "yes"}: with straight double quotes, and no comma after the last value.)");
  }

  std::vector<Setting> settings;

private:
  struct Open {
    bool is_text = false;
    bool is_list = false;
    std::string key;
    std::string text;
  };

  bool is_in_list() const { return !open_.empty() && open_.back().is_text; }

  [[noreturn]] void refuse_whole() const {
    refuse(Code::situation, Span::of(file_, 0, 0), "A situation file holds one JSON object.",
           R"(For example: {"range": 12, "moved": "yes"}.)");
  }

  bool open(Open next) {
    if (open_.size() >= limits::nesting)
      refuse(Code::limit, Span::of(file_, 0, 0),
             fmt::format("This is nested more than {} deep.", limits::nesting));
    open_.push_back(std::move(next));
    return true;
  }

  bool close() {
    const Open done = std::move(open_.back());
    open_.pop_back();
    return !done.is_text || put(fmt::format(fmt::runtime(done.is_list ? "[{}]" : "({})"), done.text));
  }

  bool put(const std::optional<std::string>& text) {
    if (open_.empty()) refuse_whole();
    if (!text) return true;
    if (Open& inner = open_.back(); inner.is_text) {
      inner.text += fmt::format("{}{}{}", inner.text.empty() ? "" : ", ",
                                inner.is_list ? "" : inner.key + " = ", *text);
      return true;
    }
    std::string name;
    for (const Open& outer : open_) name.append(name.empty() ? "" : ".").append(outer.key);
    bytes_ += name.size();
    if (settings.size() >= limits::inputs || bytes_ > limits::file_bytes) {
      refuse(Code::limit, Span::of(file_, 0, 0),
             fmt::format("A situation may give at most {} values.", limits::inputs));
    }
    settings.push_back({std::move(name), *text});
    return true;
  }

  const SourceFile& file_;
  std::vector<Open> open_;
  std::size_t bytes_ = 0;
};

}  // namespace

std::vector<Setting> parse_situation_file(const std::string& path, std::string_view bytes) {
  const SourcePtr file = SourceFile::make(path, bytes);
  SettingGatherer gatherer(*file);
  Json::sax_parse(file->text(), &gatherer);
  return std::move(gatherer.settings);
}

}  // namespace adjutant
