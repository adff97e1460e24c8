# Writes bundled.cpp, which holds the text of each file that bundled.txt lists.
file(READ bundled.txt paths)
set(entries "")
foreach(path IN LISTS paths)
  file(RELATIVE_PATH name ${ROOT} ${path})
  string(REGEX REPLACE "^rules/" "" name ${name})
  file(READ ${path} text)
  string(APPEND entries "      {\"${name}\", R\"~bundled~(${text})~bundled~\"},\n")
endforeach()
file(WRITE bundled.cpp "#include \"analysis/layers/files.hpp\"

const std::map<std::string_view, std::string_view>& adjutant::bundled_files() {
  static const std::map<std::string_view, std::string_view> files{
${entries}  };
  return files;
}
")
