# The sources of a folder compile as one translation unit, which parses the standard headers once.
option(MEDSUM_UNITY "Compile each folder as one translation unit" ON)
if(MEDSUM_UNITY)
  # GCC takes an included source for a header, and warns of its anonymous namespace.
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
endif()

# Replaces the sources in the list `variable` by one generated file for each of their folders.
# The files name no absolute path, so that compiler caches work across checkouts.
function(medsum_join_folders variable)
  if(NOT MEDSUM_UNITY)
    return()
  endif()
  set(folders "")
  foreach(source IN LISTS ${variable})
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
    get_filename_component(folder ${path} DIRECTORY)
    string(REGEX REPLACE "^[^/]*/(.*)" "\\1" included ${path})
    string(APPEND text_${folder} "#include \"${included}\"  // NOLINT(bugprone-suspicious-include)\n")
    list(APPEND folders ${folder})
  endforeach()
  list(REMOVE_DUPLICATES folders)
  set(joined "")
  foreach(folder IN LISTS folders)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/joined/${folder}/all.cpp CONTENT "${text_${folder}}")
    list(APPEND joined ${PROJECT_BINARY_DIR}/joined/${folder}/all.cpp)
  endforeach()
  set(${variable} ${joined} PARENT_SCOPE)
endfunction()
