# Writes a source file that holds the files of web/, and defines embedded_file from write/embedded.hpp.
function(truce_embed output)
  file(GLOB paths CONFIGURE_DEPENDS web/*.html web/*.css web/*.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${paths})
  set(cases "")
  foreach(path IN LISTS paths)
    get_filename_component(name ${path} NAME)
    file(READ ${path} content)
    string(APPEND cases "  if (name == \"${name}\") return R\"embedded(${content})embedded\";\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "write/embedded.hpp"

std::optional<std::string_view> truce::embedded_file(std::string_view name) {
@cases@  return std::nullopt;
}
]])
endfunction()
