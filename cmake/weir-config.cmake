# find_package(weir [COMPONENTS tls http ...]) gives weir::weir and weir::<module>, each also with _static.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/weir-targets.cmake)

foreach(weir_component IN LISTS weir_FIND_COMPONENTS)
    if(TARGET weir::${weir_component})
        set(weir_${weir_component}_FOUND TRUE)
    elseif(weir_FIND_REQUIRED_${weir_component})
        set(weir_FOUND FALSE)
        set(weir_NOT_FOUND_MESSAGE "this installation of weir has no module called ${weir_component}")
    endif()
endforeach()
