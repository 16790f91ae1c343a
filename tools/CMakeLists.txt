# tools/train/x.cpp becomes the program train_x, built on demand; likewise tools/bench.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} train/*.cpp bench/*.cpp)
foreach(source IN LISTS programs)
  string(REGEX REPLACE "^(.*)/(.*)\\.cpp$" "\\1_\\2" name ${source})
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE medsum_core)
endforeach()
