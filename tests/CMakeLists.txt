# Each folder here is one test program: tests/graph becomes test_graph.
find_package(Catch2 REQUIRED)
find_package(SQLite3 REQUIRED)

# Tests spend their time in the library, and optimising them would only slow the build.
add_compile_options(-O0)
if(MEDSUM_SANITIZE)
  add_compile_definitions(MEDSUM_SANITIZED)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PRIVATE
  MEDSUM_LIBRARY="$<TARGET_FILE:medsum>" MEDSUM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC medsum_core SQLite::SQLite3 Catch2::Catch2)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_link_libraries(test_support PUBLIC Catch2::Catch2WithMain)
endif()

file(GLOB test_sources CONFIGURE_DEPENDS */*_test.cpp)
medsum_join_folders(test_sources)
foreach(source IN LISTS test_sources)
  string(REGEX REPLACE "^.*/([^/]*)/[^/]*$" "\\1" area ${source})
  if(NOT TARGET test_${area})
    add_executable(test_${area})
    target_link_libraries(test_${area} PRIVATE test_support)
    add_dependencies(test_${area} medsum)
    add_test(NAME ${area} COMMAND test_${area})
  endif()
  target_sources(test_${area} PRIVATE ${source})
endforeach()

# tests/fuzz/x_fuzzer.cpp becomes fuzz_x, which links with Clang only: see `./dev fuzz`.
file(GLOB fuzzers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} fuzz/*_fuzzer.cpp)
foreach(source IN LISTS fuzzers)
  string(REGEX REPLACE "^fuzz/(.*)_fuzzer\\.cpp$" "fuzz_\\1" name ${source})
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_include_directories(${name} PRIVATE .)
  target_link_libraries(${name} PRIVATE medsum_core)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
