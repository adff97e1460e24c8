# Writes OUTPUT, in which adjutant::embedded::NAME() returns the text of INPUT.
file(READ ${INPUT} text)
file(WRITE ${OUTPUT} "#include <string_view>

namespace adjutant::embedded {
std::string_view ${NAME}() {
  static constexpr char text[] = R\"~embedded~(${text})~embedded~\";
  return {text, sizeof text - 1};
}
}
")
