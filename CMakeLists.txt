# Builds weir. Sources are found by where they lie (see CONTRIBUTING.md), so adding a file needs no edit here.
cmake_minimum_required(VERSION 3.22)
project(weir VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Event loops, handler pipelines and pooled buffers for network programs in C")

option(WEIR_URING "Build the io_uring transport, if liburing is installed" ON)
option(WEIR_LTO "Optimise at link time (gcc only)" ON)
option(WEIR_PROGRAMS "Build the examples and the weir tool, and offer tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(WEIR_INSTALL "Offer the install and package targets" ${PROJECT_IS_TOP_LEVEL})
option(WEIR_WERROR "Treat warnings as errors" OFF)
option(WEIR_FUZZ "Build the libFuzzer targets (clang only)" OFF)
set(WEIR_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")

include(cmake/flags.cmake)
include(cmake/dependencies.cmake)
include(cmake/libraries.cmake)

weir_add_library(core FOLDERS base buffer transport loop channel bootstrap codec handler sim OPTIONAL uring)
weir_add_library(tls NEEDS core openssl)
weir_add_library(dns NEEDS core cares)
weir_add_library(zlib NEEDS core libz)
weir_add_library(http NEEDS core libz OPTIONAL tls dns zlib)
weir_add_library(websocket NEEDS core http libz crypto OPTIONAL tls zlib)
weir_add_library(http2 NEEDS core http nghttp2 OPTIONAL tls)

if(WEIR_PROGRAMS)
    include(cmake/programs.cmake)
    include(cmake/tests.cmake)
endif()
