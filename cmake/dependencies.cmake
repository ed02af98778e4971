# Finds every library, and names all that are missing in one message.
set(missing_packages "")

macro(truce_package name package)
  find_package(${name} QUIET)
  if(NOT ${name}_FOUND)
    list(APPEND missing_packages ${package})
  endif()
endmacro()

# Makes an imported target for a library that has no CMake package of its own on every system.
function(truce_find target package header)
  string(REPLACE "::" "_" name ${target})
  add_library(${target} INTERFACE IMPORTED)
  find_path(${name}_INCLUDE_DIR ${header})
  set(paths ${${name}_INCLUDE_DIR})
  target_include_directories(${target} INTERFACE ${paths})
  foreach(library IN LISTS ARGN)
    find_library(${library}_LIBRARY ${library})
    list(APPEND paths ${${library}_LIBRARY})
    target_link_libraries(${target} INTERFACE ${${library}_LIBRARY})
  endforeach()
  if(paths MATCHES "-NOTFOUND")
    set(missing_packages ${missing_packages} ${package} PARENT_SCOPE)
  endif()
endfunction()

macro(truce_require_packages)
  if(missing_packages)
    list(JOIN missing_packages " " missing_packages)
    message(FATAL_ERROR "truce needs libraries that are missing. On Debian or Ubuntu:\n"
                        "  sudo apt-get install ${missing_packages}\n"
                        "Elsewhere, install your system's equivalents.")
  endif()
endmacro()

# What a program that links the library needs.
find_package(Threads REQUIRED)
truce_package(TBB libtbb-dev)
truce_package(fmt libfmt-dev)
truce_find(GMP::gmpxx libgmp-dev gmpxx.h gmpxx gmp)
truce_find(FLINT::flint libflint-dev flint/fmpz_poly.h flint gmp)
truce_find(Unicode::icu libicu-dev unicode/ucnv.h icuuc)
truce_find(CaDiCaL::cadical libcadical-dev cadical.hpp cadical)
truce_find(Coin::clp coinor-libclp-dev coin/ClpSimplex.hpp Clp CoinUtils)
truce_find(zlib::zlib zlib1g-dev zlib.h z)

# Debian keeps nauty.h apart from nauty's other headers, which include it by that name alone.
truce_find(nauty::nauty "'libnauty*-dev'" nauty/nauty.h nauty)
find_path(nauty_tools_INCLUDE_DIR nauty/gtools.h)
target_include_directories(nauty::nauty INTERFACE ${nauty_nauty_INCLUDE_DIR}/nauty ${nauty_tools_INCLUDE_DIR}/nauty)
