# What is installed, and the .deb and release archive (cpack). There are three components:
#   extension    the loadable library, and the manual
#   development  a static library, for programs that embed SQLite
#   python       the loadable library inside the Python package; only pip installs it
include(GNUInstallDirs)

install(TARGETS medsum LIBRARY DESTINATION medsum COMPONENT python EXCLUDE_FROM_ALL)

install(TARGETS medsum LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT extension)
install(FILES README.md LICENSE THIRD-PARTY-NOTICES.md
        DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT extension)
install(DIRECTORY docs sql DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT extension)

# Only extension/sqlite calls SQLite, so only it is compiled again, to call the host's directly.
set(api_folder "/extension/sqlite/")
set(api_sources ${sql_sources})
list(FILTER api_sources INCLUDE REGEX ${api_folder})
add_library(medsum_static STATIC ${api_sources}
  $<FILTER:$<TARGET_OBJECTS:medsum_sql>,EXCLUDE,${api_folder}> $<TARGET_OBJECTS:medsum_core>)
target_compile_definitions(medsum_static PRIVATE SQLITE_CORE)
target_include_directories(medsum_static INTERFACE packages/c)
target_link_libraries(medsum_static PRIVATE medsum_core)
set_target_properties(medsum_static PROPERTIES OUTPUT_NAME medsum)

# Relative to the .pc file, so that an unpacked archive works wherever it is.
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(cxx_runtime stdc++)
if("c++" IN_LIST CMAKE_CXX_IMPLICIT_LINK_LIBRARIES)
  set(cxx_runtime c++)
endif()
configure_file(packages/c/medsum.pc.in medsum.pc @ONLY)

# OPTIONAL, so that a build of the extension alone can be installed.
install(TARGETS medsum_static
        ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT development OPTIONAL)
install(FILES packages/c/medsum.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT development)
install(FILES ${PROJECT_BINARY_DIR}/medsum.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT development)

set(CPACK_GENERATOR TGZ)
if(WIN32)
  set(CPACK_GENERATOR ZIP)
elseif(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
string(TOLOWER "medsum-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_CONTACT "the medsum authors")
set(CPACK_PACKAGE_VENDOR "the medsum authors")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS sqlite3)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "A loadable SQLite extension that summarizes articles and finds their concepts.")
include(CPack)
