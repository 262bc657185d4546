# One library per folder, each naming the folders that it may use.
add_folder(base PkgConfig::glib PkgConfig::xxhash m)
target_include_directories(base PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(base PUBLIC _GNU_SOURCE)

# The solver library is linked last, by each executable, since the fuzz targets bring their own.
add_folder(problems base oracle)
target_include_directories(problems PUBLIC ${PROJECT_SOURCE_DIR}/solvers/include)

add_folder(search problems)
add_folder(report problems PkgConfig::jansson)

add_library(toolkit INTERFACE)
target_link_libraries(toolkit INTERFACE search)
target_link_libraries(toolkit INTERFACE report)
target_link_libraries(toolkit INTERFACE problems gridcheck_library)

file(GLOB_RECURSE commands CONFIGURE_DEPENDS cli/*.c)
add_executable(gridcheck ${commands})
target_link_libraries(gridcheck PRIVATE toolkit)
target_compile_definitions(gridcheck PRIVATE GRIDCHECK_VERSION="${PROJECT_VERSION}")
set_target_properties(gridcheck PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS gridcheck DESTINATION bin)
