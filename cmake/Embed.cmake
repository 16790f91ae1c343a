# Compiles data files into a target. A file schema/articles.sql becomes the header
# "embedded/articles_sql.h" and the function medsum::embedded::articles_sql(), which returns its
# bytes, aligned to 64 and paged in only when they are read. "embedded/models.h" lists the
# *.weights files.
function(medsum_embed target)
  foreach(path IN LISTS ARGN)
    get_filename_component(file_name ${path} NAME)
    string(MAKE_C_IDENTIFIER ${file_name} name)
    set(stem ${PROJECT_BINARY_DIR}/generated/embedded/${name})
    configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.h.in ${stem}.h @ONLY)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.S.in ${stem}.S @ONLY)
    set_source_files_properties(${stem}.S PROPERTIES OBJECT_DEPENDS ${path})
    target_sources(${target} PRIVATE ${stem}.S)
    if(file_name MATCHES "^(.*)\\.weights$")
      string(APPEND includes "#include \"embedded/${name}.h\"\n")
      string(APPEND entries "    {\"${CMAKE_MATCH_1}\", ${name}},\n")
    endif()
  endforeach()
  configure_file(${PROJECT_SOURCE_DIR}/cmake/models.h.in
                 ${PROJECT_BINARY_DIR}/generated/embedded/models.h @ONLY)
endfunction()
