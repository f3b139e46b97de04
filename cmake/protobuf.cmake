# Protocol Buffers for the examples that show them. The library is of no use to those without its compiler.
find_program(WEIR_PROTOC_C protoc-c)
weir_find(protobuf libprotobuf-c "protobuf-c/")
if(NOT WEIR_PROTOC_C)
    unset(WEIR_TARGET_protobuf)
endif()

# The code is made while configuring, so that linters find its header before anything is built.
function(weir_add_proto target file)
    if(NOT TARGET ${target})
        return()
    endif()
    cmake_path(GET file PARENT_PATH source_folder)
    cmake_path(GET file STEM name)
    set(folder ${PROJECT_BINARY_DIR}/proto)
    file(MAKE_DIRECTORY ${folder})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    if(${file} IS_NEWER_THAN ${folder}/${name}.pb-c.c)
        execute_process(COMMAND ${WEIR_PROTOC_C} --proto_path=${source_folder} --c_out=${folder} ${file}
                        OUTPUT_QUIET ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
    endif()
    target_sources(${target} PRIVATE ${folder}/${name}.pb-c.c)
    target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
