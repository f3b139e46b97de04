# weir_add_library: libweir and the modules.
#
# Each source is compiled once. The objects are merged into one, optimised as a whole and with private
# symbols made local; the static and the shared library are both made from that.
#
#   weir_<part>          shared, also weir::weir or weir::<part>
#   weir_<part>_static   static, also weir::weir_static or weir::<part>_static
#   weir_<part>_objects  the unmerged objects, never installed
include(GNUInstallDirs)
set(WEIR_LIBRARIES "")

function(weir_merge_objects part merged)
    set(flags "")
    if(WEIR_LTO_FLAGS)
        # Told that it makes a shared library, gcc knows every caller of a private function, and inlines far more.
        set(flags ${WEIR_LTO_FLAGS} -flinker-output=dyn -fPIC -ffunction-sections -fdata-sections)
    endif()
    set(objects $<TARGET_OBJECTS:weir_${part}_objects>)
    add_custom_command(OUTPUT ${merged}
        COMMAND ${CMAKE_C_COMPILER} -r -nostdlib ${flags} -o ${merged} ${objects}
        COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${merged}
        DEPENDS weir_${part}_objects ${objects}
        COMMENT "Merging the objects of ${part}" COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_target(weir_${part}_merged DEPENDS ${merged})
endfunction()

function(weir_define_library part sources needs)
    set(file_name weir-${part})
    set(export_name ${part})
    if(part STREQUAL "core")
        set(file_name weir)
        set(export_name weir)
    endif()
    set(shared weir_${part})
    set(static weir_${part}_static)
    set(objects weir_${part}_objects)
    set(merged ${PROJECT_BINARY_DIR}/${file_name}.o)

    add_library(${objects} OBJECT ${sources})
    set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${objects} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    # Calls within a library are direct, and those into another skip the jump through the PLT.
    target_compile_options(${objects} PRIVATE ${WEIR_LTO_FLAGS} -Wmissing-prototypes
                           -fno-semantic-interposition -fno-plt -ffunction-sections -fdata-sections
                           "SHELL:-include support/tsan.h")
    weir_merge_objects(${part} ${merged})

    add_library(${shared} SHARED ${merged})
    add_library(${static} STATIC ${merged})
    foreach(target ${shared} ${static})
        add_dependencies(${target} weir_${part}_merged)
        set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name} LINKER_LANGUAGE C)
        target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                   $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
        target_link_libraries(${target} PUBLIC Threads::Threads PRIVATE m)
    endforeach()
    # A run path that changed on installing would be padded with empty entries, and each means the current folder.
    set_target_properties(${shared} PROPERTIES EXPORT_NAME ${export_name} VERSION ${PROJECT_VERSION}
                          SOVERSION ${PROJECT_VERSION_MAJOR} INSTALL_RPATH $ORIGIN BUILD_WITH_INSTALL_RPATH ON
                          INSTALL_RPATH_USE_LINK_PATH ON)
    set_target_properties(${static} PROPERTIES EXPORT_NAME ${export_name}_static)
    if(NOT WEIR_SANITIZE)
        target_link_options(${shared} PRIVATE LINKER:--no-undefined)
    endif()
    add_library(weir::${export_name} ALIAS ${shared})
    add_library(weir::${export_name}_static ALIAS ${static})

    foreach(need IN LISTS needs)
        string(TOUPPER ${need} upper)
        target_compile_definitions(${objects} PRIVATE WEIR_WITH_${upper})
        if(need IN_LIST WEIR_LIBRARIES)
            target_link_libraries(${shared} PUBLIC weir_${need})
            target_link_libraries(${static} PUBLIC weir_${need}_static)
        else()
            target_link_libraries(${objects} PRIVATE ${WEIR_TARGET_${need}})
            target_link_libraries(${shared} PRIVATE ${WEIR_TARGET_${need}})
            target_link_libraries(${static} INTERFACE ${WEIR_SYSTEM_${need}_LDFLAGS})
        endif()
    endforeach()
endfunction()

# Builds the FOLDERS of src/ (by default the one named `part`), unless something it NEEDS is missing.
# An OPTIONAL part is linked if it is available and the sources include it.
function(weir_add_library part)
    cmake_parse_arguments(arg "" "" "FOLDERS;NEEDS;OPTIONAL" ${ARGN})
    set(WEIR_PARTS ${WEIR_PARTS} ${part} PARENT_SCOPE)
    if(part STREQUAL "core")
        set(WEIR_HEADER_core "weir/" PARENT_SCOPE)
    else()
        set(WEIR_HEADER_${part} "weir/${part}[./]" PARENT_SCOPE)
        set(arg_FOLDERS ${part})
        string(TOUPPER ${part} upper)
        option(WEIR_${upper} "Build weir-${part}, if what it needs is installed" ON)
        if(NOT WEIR_${upper})
            weir_skip(weir-${part} "WEIR_${upper} is off")
            return()
        endif()
    endif()
    foreach(need IN LISTS arg_NEEDS)
        if(NOT WEIR_TARGET_${need})
            weir_skip(weir-${part} "it needs ${need}")
            return()
        endif()
    endforeach()

    list(TRANSFORM arg_FOLDERS REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.[ch]")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})
    if(NOT WEIR_TARGET_uring)
        list(FILTER sources EXCLUDE REGEX "/src/transport/uring/")
    endif()
    if(WEIR_GCRYPT)
        list(FILTER sources EXCLUDE REGEX "/aead_openssl\\.c")
    else()
        list(FILTER sources EXCLUDE REGEX "/aead_gcrypt\\.c")
    endif()
    if(NOT sources MATCHES "\\.c(;|$)")
        return()
    endif()
    weir_scan(included unused ${sources})
    set(needs ${arg_NEEDS})
    foreach(optional IN LISTS arg_OPTIONAL)
        if(optional IN_LIST included)
            list(APPEND needs ${optional})
        endif()
    endforeach()
    weir_define_library(${part} "${sources}" "${needs}")

    set(WEIR_TARGET_${part} weir_${part} PARENT_SCOPE)
    set(WEIR_NEEDS_${part} ${needs} PARENT_SCOPE)
    set(WEIR_LIBRARIES ${WEIR_LIBRARIES} ${part} PARENT_SCOPE)
endfunction()
