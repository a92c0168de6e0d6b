#!/bin/sh
# Fails unless the CCL in projects/ is sound, is what models/ converts to, and behaves like those models.
status=0
aleri2ccl check models projects "$@" || status=$?
aleri2ccl diff models projects "$@" || status=$?
aleri2ccl validate models projects "$@" || status=$?
exit "$status"
