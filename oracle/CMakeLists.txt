# The oracles link nothing but libc, so that they cannot share a fault with what they judge.
add_library(oracle STATIC castle.c garden.c reader.c)
target_include_directories(oracle INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/..")
