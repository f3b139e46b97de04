# Installing the headers, the libraries, their descriptions for pkg-config and CMake, and the tool.
# `make install` and the Debian packages lay these out differently, so the rules are functions of the layout.
include(CMakePackageConfigHelpers)
write_basic_package_version_file(weir-config-version.cmake COMPATIBILITY SameMajorVersion)

# The prefix is known only when installing, so this writes the .pc file then. Further arguments go to install().
function(weir_install_pc_file part layout library_folder)
    get_target_property(name weir_${part} OUTPUT_NAME)
    set(requires "")
    set(requires_private "")
    foreach(need IN LISTS WEIR_NEEDS_${part})
        if(need STREQUAL "core")
            list(APPEND requires weir)
        elseif(need IN_LIST WEIR_LIBRARIES)
            list(APPEND requires weir-${need})
        else()
            string(REPLACE ">=" " >= " requirement ${WEIR_PC_${need}})
            list(APPEND requires_private ${requirement})
        endif()
    endforeach()
    list(JOIN requires ", " requires)
    list(JOIN requires_private ", " requires_private)
    set(libdir "\${prefix}")
    set(includedir "\${prefix}")
    cmake_path(APPEND libdir ${library_folder})
    cmake_path(APPEND includedir ${CMAKE_INSTALL_INCLUDEDIR})
    set(prefix "@prefix@")
    set(run_path "@run_path@")
    set(file ${PROJECT_BINARY_DIR}/pkgconfig/${layout}/${name}.pc)
    configure_file(cmake/weir.pc.in ${file}.in @ONLY)
    install(CODE "
        get_filename_component(prefix \"\${CMAKE_INSTALL_PREFIX}\" ABSOLUTE)
        set(run_path [[ -Wl,-rpath,\${libdir}]])
        if(prefix STREQUAL /usr)
            set(run_path \"\")
        endif()
        string(REPLACE \" \" [[\\ ]] prefix \"\${prefix}\")
        configure_file([[${file}.in]] [[${file}]] @ONLY)" ${ARGN})
    install(FILES ${file} DESTINATION ${library_folder}/pkgconfig ${ARGN})
endfunction()

# What programs need to run goes into the component `runtime`, and what they need to be built into `development`.
# Further arguments go to install().
function(weir_install_libraries layout library_folder runtime development)
    set(for_building COMPONENT ${development} ${ARGN})
    set(absent_headers "^$")
    foreach(part IN LISTS WEIR_PARTS)
        if(part IN_LIST WEIR_LIBRARIES)
            install(TARGETS weir_${part} weir_${part}_static EXPORT ${layout}
                    LIBRARY DESTINATION ${library_folder} COMPONENT ${runtime} NAMELINK_COMPONENT ${development} ${ARGN}
                    ARCHIVE DESTINATION ${library_folder} ${for_building})
            weir_install_pc_file(${part} ${layout} ${library_folder} ${for_building})
        elseif(NOT WEIR_PC_${part})
            string(APPEND absent_headers "|/include/weir/${part}(\\.h)?$")
        endif()
    endforeach()
    install(DIRECTORY include/weir TYPE INCLUDE ${for_building} REGEX "${absent_headers}" EXCLUDE)
    install(EXPORT ${layout} NAMESPACE weir:: FILE weir-targets.cmake DESTINATION ${library_folder}/cmake/weir
            ${for_building})
    install(FILES cmake/weir-config.cmake ${PROJECT_BINARY_DIR}/weir-config-version.cmake
            DESTINATION ${library_folder}/cmake/weir ${for_building})
endfunction()

set(everything ${CMAKE_INSTALL_DEFAULT_COMPONENT_NAME})
weir_install_libraries(weir ${CMAKE_INSTALL_LIBDIR} ${everything} ${everything})
install(FILES LICENSE TYPE DOC)
if(TARGET weir_tool)
    # Someone who has built only the target `libraries` can still install those.
    install(TARGETS weir_tool OPTIONAL)
    install(FILES tools/weir/weir.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/debian.cmake)
endif()
