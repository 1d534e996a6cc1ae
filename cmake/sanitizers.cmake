# The builds that look for faults, with Clang, which alone has libFuzzer.
set(CROSSWAY_SANITIZE "" CACHE STRING "address, which includes undefined behaviour, or thread")

if(CROSSWAY_SANITIZE STREQUAL address)
  # Jolt and TBB are built without the type information that the check of virtual calls needs.
  set(checks -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
elseif(CROSSWAY_SANITIZE STREQUAL thread)
  set(checks -fsanitize=thread)
else()
  set(checks)
endif()
add_compile_options(${checks})
add_link_options(${checks})

# Lets libFuzzer see which way the branches of these modules go. The others are left out, as it would slow every test.
function(crossway_fuzzed)
  foreach(module ${ARGN})
    if(CROSSWAY_SANITIZE STREQUAL address)
      target_compile_options(crossway_${module} PRIVATE -fsanitize=fuzzer-no-link)
    endif()
  endforeach()
endfunction()
