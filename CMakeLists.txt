cmake_minimum_required(VERSION 3.20)
project(medsum VERSION 0.1.0 DESCRIPTION "Summaries of biomedical articles, in SQLite"
        LANGUAGES CXX ASM)

option(MEDSUM_DEVELOPER "Also define the tests and the training tools" OFF)
set(MEDSUM_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Without fused multiply-add contraction, every processor gives the same scores.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
if(MEDSUM_SANITIZE)
  add_compile_options(-fsanitize=${MEDSUM_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
  add_link_options(-fsanitize=${MEDSUM_SANITIZE})
endif()

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Folders.cmake)

# The algorithms, which never see SQLite, and the three layers that do.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS extension/*.cpp)
medsum_join_folders(core_sources)
set(sql_sources ${core_sources})
set(sql_layers "/extension/(sqlite|store|functions)/")
list(FILTER core_sources EXCLUDE REGEX ${sql_layers})
list(FILTER sql_sources INCLUDE REGEX ${sql_layers})
file(GLOB data_files CONFIGURE_DEPENDS extension/*/data/* sql/schema/*.sql)

add_library(medsum_core STATIC ${core_sources})
medsum_embed(medsum_core ${data_files})
target_include_directories(medsum_core PUBLIC extension)
target_include_directories(medsum_core SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(medsum_core PUBLIC medsum_dependencies)

add_library(medsum_sql OBJECT ${sql_sources})
target_compile_definitions(medsum_sql PRIVATE MEDSUM_VERSION="${PROJECT_VERSION}")
target_link_libraries(medsum_sql PUBLIC medsum_core)

add_library(medsum MODULE)
target_link_libraries(medsum PRIVATE medsum_sql)
set_target_properties(medsum PROPERTIES PREFIX "" SUFFIX ${CMAKE_SHARED_LIBRARY_SUFFIX})
if(NOT APPLE AND NOT WIN32)
  # nodelete keeps the shared vocabulary alive between connections.
  target_link_options(medsum PRIVATE
    LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map LINKER:-z,nodelete)
endif()
if(MEDSUM_STATIC_DEPENDENCIES AND NOT APPLE AND NOT MEDSUM_SANITIZE)
  target_link_options(medsum PRIVATE -static-libstdc++ -static-libgcc)
endif()

include(cmake/Packaging.cmake)

if(MEDSUM_DEVELOPER)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tools)
endif()
