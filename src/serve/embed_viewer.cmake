# Writes OUTPUT, a C++ source that holds every file in FOLDER.
file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*)
foreach(name ${names})
  file(READ ${FOLDER}/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "    {\"/${name}\", \"${bytes}\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"serve/pages.hpp\"

std::span<const crossway::serve::ViewerFile> crossway::serve::viewer_files() {
  using namespace std::string_view_literals;
  static const ViewerFile files[] = {
${entries}  };
  return files;
}
")
