#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder's image.
set -euo pipefail

apt-get update
apt-get install --yes --no-install-recommends g++ openjdk-17-jdk-headless
install /autograder/source/mazegrade /usr/local/bin/mazegrade

# Fails the build now, not each submission later, if the program does not run on this image or a case is wrong.
mazegrade grade --cases /autograder/source/cases
