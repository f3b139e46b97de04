# Compiler and linker flags, for this directory alone: a project that embeds weir keeps its own.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wvla -Wundef -Wstrict-prototypes -Wpointer-arith
                    -Wno-missing-field-initializers -Wno-unused-parameter
                    -Werror=implicit-function-declaration)
add_link_options(LINKER:--as-needed)
# See src/support/invariant.h. The debug build of a project that embeds weir does not abort unless it asks to.
string(COMPARE EQUAL "${PROJECT_IS_TOP_LEVEL} ${CMAKE_BUILD_TYPE}" "ON Debug" is_test_build)
option(WEIR_INVARIANTS "Abort when one of weir's invariants is broken, as its test builds do" ${is_test_build})
if(WEIR_INVARIANTS)
    add_compile_definitions(WEIR_INVARIANTS)
endif()
if(WEIR_WERROR)
    add_compile_options(-Werror)
endif()
if(WEIR_SANITIZE)
    add_compile_options(-fsanitize=${WEIR_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${WEIR_SANITIZE})
endif()
if(WEIR_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# gcc clears a struct of a hundred bytes or two with `rep stos`, which takes longer to start than stores take to finish.
# It also copies a message's two words through the stack and a vector register, where the load waits for both stores.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND CMAKE_BUILD_TYPE MATCHES "^Rel")
    add_compile_options(-mmemset-strategy=vector_loop:256:noalign,libcall:-1:noalign -fno-tree-slp-vectorize)
endif()

# Only gcc can turn link-time objects back into an ordinary one with any linker, as libraries.cmake needs.
if(WEIR_LTO AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE MATCHES "^Rel")
    set(WEIR_LTO_FLAGS -flto=auto -fno-plt) # The code is made at link time, so that step needs both.
endif()
