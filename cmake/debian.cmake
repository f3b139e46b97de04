# The Debian packages: the shared libraries, what is needed to build against them, and the tool.
# Their components are left out of an ordinary installation.
set(runtime_package libweir${PROJECT_VERSION_MAJOR})
set(multiarch_folder lib)
if(CMAKE_LIBRARY_ARCHITECTURE)
    set(multiarch_folder lib/${CMAKE_LIBRARY_ARCHITECTURE})
endif()
weir_install_libraries(debian ${multiarch_folder} runtime development EXCLUDE_FROM_ALL)

function(weir_add_debian_package component name section description)
    string(TOUPPER ${component} upper)
    set(CPACK_COMPONENTS_ALL ${CPACK_COMPONENTS_ALL} ${component} PARENT_SCOPE)
    set(CPACK_DEBIAN_${upper}_PACKAGE_NAME ${name} PARENT_SCOPE)
    set(CPACK_DEBIAN_${upper}_PACKAGE_SECTION ${section} PARENT_SCOPE)
    set(CPACK_DEBIAN_${upper}_DESCRIPTION ${description} PARENT_SCOPE)
    install(FILES LICENSE DESTINATION share/doc/${name} RENAME copyright COMPONENT ${component} EXCLUDE_FROM_ALL)
endfunction()

# Before CMake 3.31, CPack has no setting for Multi-Arch, so it follows the section as a line of its own.
weir_add_debian_package(runtime ${runtime_package} "libs\nMulti-Arch: same" "This package holds the shared libraries.")
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# libweir-dev 0.1.0 held the shared libraries too. Programs that were built with it run on these, so it is not
# declared broken, which would also make `dpkg -i` depend on the order of its arguments.
set(CPACK_DEBIAN_RUNTIME_PACKAGE_REPLACES "libweir-dev (<< 0.2.0)")

weir_add_debian_package(development libweir-dev libdevel
                        "This package holds the headers, the static libraries, and the files for pkg-config and CMake.")
# pkg-config wants the descriptions of the private libraries, even for a shared link.
set(debian_uring liburing-dev)
set(debian_openssl libssl-dev)
set(debian_crypto libssl-dev)
set(debian_gcrypt libgcrypt20-dev)
set(debian_cares libc-ares-dev)
set(debian_libz zlib1g-dev)
set(debian_zstd libzstd-dev)
set(debian_brotlienc libbrotli-dev)
set(debian_brotlidec libbrotli-dev)
set(debian_idn2 libidn2-dev libunistring-dev) # a static link needs it, but libidn2-dev does not say so
set(debian_nghttp2 libnghttp2-dev)
set(debian_nghttp3 libnghttp3-dev)
set(debian_ngtcp2 libngtcp2-dev)
set(depends "${runtime_package} (= ${PROJECT_VERSION})" libc6-dev)
foreach(part IN LISTS WEIR_LIBRARIES)
    foreach(need IN LISTS WEIR_NEEDS_${part})
        if(NOT need IN_LIST WEIR_LIBRARIES AND NOT debian_${need})
            message(WARNING "cmake/debian.cmake names no package for ${need}, so libweir-dev will not depend on it")
        endif()
        list(APPEND depends ${debian_${need}})
    endforeach()
endforeach()
list(REMOVE_DUPLICATES depends)
list(JOIN depends ", " CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS)

if(TARGET weir_tool)
    weir_add_debian_package(tool weir net "This package holds the weir tool, which checks limits and loads servers.")
    set(CPACK_DEBIAN_TOOL_PACKAGE_SHLIBDEPS ON)
    install(TARGETS weir_tool DESTINATION bin COMPONENT tool EXCLUDE_FROM_ALL)
    install(CODE "execute_process(COMMAND gzip -9n INPUT_FILE [[${PROJECT_SOURCE_DIR}/tools/weir/weir.1]]
                                  OUTPUT_FILE [[${PROJECT_BINARY_DIR}/weir.1.gz]] COMMAND_ERROR_IS_FATAL ANY)"
            COMPONENT tool EXCLUDE_FROM_ALL)
    install(FILES ${PROJECT_BINARY_DIR}/weir.1.gz DESTINATION share/man/man1 COMPONENT tool EXCLUDE_FROM_ALL)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The weir project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
