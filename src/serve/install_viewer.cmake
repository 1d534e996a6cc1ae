# Installs the viewer's packages, unless STAMP says that those of this lock file are there.
# Build folders share them, so a new build folder alone is no reason to install.
file(SHA256 ${VIEWER}/package-lock.json wanted)
if(EXISTS ${STAMP})
  file(READ ${STAMP} installed)
endif()
if(NOT installed STREQUAL wanted)
  execute_process(COMMAND npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error
                  WORKING_DIRECTORY ${VIEWER} COMMAND_ERROR_IS_FATAL ANY)
  file(WRITE ${STAMP} ${wanted})
endif()
