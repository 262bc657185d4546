# Writes to OUTPUT which version of the library under SOLVERS is being built.
file(GLOB_RECURSE sources "${SOLVERS}/*.c" "${SOLVERS}/*.h")
set(hashes "")
foreach(source IN LISTS sources)
  file(SHA256 "${source}" hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")
execute_process(COMMAND git rev-parse --verify -q HEAD WORKING_DIRECTORY "${SOLVERS}"
                OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
file(WRITE "${OUTPUT}"
     "const char library_source_hash[] = \"${hash}\", library_git_commit[] = \"${commit}\";\n")
