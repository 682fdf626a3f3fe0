#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder's image.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}"

missing=()
need() { command -v "$1" >/dev/null || missing+=("$2"); }
@NEEDS@
if ((${#missing[@]})); then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}"
fi

# Without Landlock, students' code runs as another user, whom this keeps out.
chmod go-rwx . source
chmod u+x source/mazegrade

# This fails the build now, and not each submission later, if marking does not work here.
source/mazegrade gradescope --prove --assignment @ASSIGNMENT@ --cases source/cases
