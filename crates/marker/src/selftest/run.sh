#!/bin/sh
# Builds your program, runs it on each maze in cases/, and checks what it prints.
#
#   sh run.sh FOLDER_WITH_YOUR_CODE
#
# It works on a copy of your files, and exits with 0 only if every maze passes.
set -u
export LC_ALL=C
cpu_seconds=@CPU_SECONDS@
stack_mib=@STACK_MIB@
memory_flags="@MEMORY_FLAGS@"

here=$(cd "$(dirname "$0")" && pwd)
if [ $# -ne 1 ] || [ ! -d "$1" ]; then
  echo "usage: sh run.sh FOLDER_WITH_YOUR_CODE" >&2
  exit 2
fi
work=$(mktemp -d) || exit 2
trap 'rm -rf "$work"' EXIT
trap 'exit 2' HUP INT TERM

# Your folder may have this one in it.
mkdir "$work/code"
(cd "$1" && find . \( -name '.?*' -o -name selftest -o -name reproduce -o -name __MACOSX \) -prune \
  -o -type f -size -2048 -print) | while IFS= read -r file; do
  mkdir -p "$work/code/${file%/*}"
  cp "$1/$file" "$work/code/$file"
done
cd "$work/code" || exit 2
if [ -d "$here/provided" ]; then
  (cd "$here/provided" && find . -type f) | while IFS= read -r file; do
    find . -type f -name "${file##*/}" -exec rm -f {} +
  done
fi
chmod -R u+w .
driver=$(ls "$here/driver" 2>/dev/null)
if [ -n "$driver" ] && cmp -s "$here/driver/$driver" "$driver"; then rm "$driver"; fi

files() { find . -type f | grep -Ei "\.($1)\$" | sort; }
give_up() { echo "FAILED: $1"; exit 1; }
add_provided() { if [ -d "$here/provided" ]; then cp -R "$here/provided/." .; fi; }

build_c() {
  add_provided
  compiler=${CXX:-c++} standard=-std=gnu++17 ending=cpp
  case $driver in "" | *.c)
    [ -n "$(files 'cpp|cc|cxx|hpp')" ] || compiler=${CC:-cc} standard=-std=gnu11 ending=c ;;
  esac
  # All the files become one, in which each is read once.
  number=0
  { files 'c|cpp|cc|cxx'; files 'h|hpp|hh'; } | while IFS= read -r file; do
    printf '\n#pragma once\n' >>"$file"
    echo "-I\"${file%/*}\"" >>../folders
    grep -rqE "include *\"(.*/)?${file##*/}\"" . && continue
    number=$((number + 1))
    [ -z "$driver" ] || printf '#undef main\n#define main unused_main_%s\n' $number
    echo "#include \"code/$file\""
    [ -z "$driver" ] || echo '#undef main'
  done >../student.h
  [ -s ../student.h ] || give_up "there is no C or C++ file"
  if [ -n "$driver" ]; then cp "$here/driver/$driver" ../main.$ending; else cp ../student.h ../main.$ending; fi
  echo 'int main(void) { return 0; }' >../empty.$ending
  checks=
  for flag in $memory_flags; do
    if { $compiler "$flag" ../empty.$ending -o ../empty && ../empty; } 2>/dev/null; then
      checks="$checks $flag"
    else
      echo "Your compiler lacks $flag, so a memory bug may not show here."
    fi
  done
  # shellcheck disable=SC2086 # It is a list of flags.
  $compiler $standard -g -w -DONLINE_JUDGE $checks @../folders ../main.$ending -o ../program -lm ||
    give_up "it does not build"
  run() { ../program "$@"; }
}

build_java() {
  add_provided
  mkdir ../java
  files java | while IFS= read -r file; do
    grep -q 'org\.junit' "$file" || sed 's/^package [A-Za-z0-9_.]*;//' "$file" >"../java/${file##*/}"
  done
  if [ -n "$driver" ]; then
    cp "$here/driver/$driver" ../java
    main=$driver
  else
    main=$(grep -l 'void  *main' ../java/*.java | head -n 1)
  fi
  javac -encoding UTF-8 -d ../classes ../java/*.java 2>/dev/null ||
    javac -encoding ISO-8859-1 -d ../classes ../java/*.java || give_up "it does not build"
  main=$(basename "$main" .java)
  [ -f "../classes/$main.class" ] || main=Main
  # The JVM takes time of its own.
  cpu_seconds=$((cpu_seconds + 3))
  run() { java "-Xss${stack_mib}m" -cp ../classes "$main" "$@"; }
}

build_python() {
  main=$(files py | while IFS= read -r file; do
    grep -rqE "^ *(import|from) +$(basename "$file" .py)([ ,]|.?\$)" . || echo "$file"
  done | head -n 1)
  [ -n "$main" ] || give_up "there is no Python file"
  add_provided
  export PYTHONPATH=".:${main%/*}" PYTHONUTF8=1
  if [ -n "$driver" ]; then
    cp "$main" ../student.py
    cp "$here/driver/$driver" ../main.py
    main=../main.py
  fi
  run() { "${PYTHON:-python3}" "$main" "$@"; }
}

case ${driver:-$(files 'c|cpp|cc|cxx|java|py' | head -n 1)} in
  *.java) build_java ;;
  *.py) build_python ;;
  *) build_c ;;
esac

# Each line of a .check file is a pattern that the output must have (+) or must not have (-).
has_right_output() {
  colours="s/$(printf '\033')\\[[0-9;]*[A-Za-z]//g"
  { printf '\t'; tr -d '\000' <../output | sed "$colours" | tr '\t\r\n' '  \t'; printf '\t\n'; } >../line
  while IFS= read -r rule; do
    printf '%s\n' "${rule#?}" >../pattern
    grep -Eq -f ../pattern ../line
    case $?$rule in 0+* | 1-* | ?\?*) ;; *) return 1 ;; esac
  done <"$1"
}

export ASAN_OPTIONS=detect_leaks=0:max_malloc_fill_size=1000000:abort_on_error=1
export UBSAN_OPTIONS=halt_on_error=1:abort_on_error=1
result=0
for input in "$here"/cases/*.in; do
  case=${input%.in}
  set --
  if [ -f "$case.args" ]; then
    while IFS= read -r argument; do set -- "$@" "$argument"; done <"$case.args"
    cp "$input" maze.txt
  fi
  (
    # shellcheck disable=SC3045 # Every usual shell has these limits.
    { ulimit -t $cpu_seconds; ulimit -s $((stack_mib * 1024)); ulimit -f 40000; ulimit -c 0; } 2>/dev/null
    run "$@" <"$input" >../output
  ) 2>../errors
  status=$?
  if [ $status -gt 128 ] && [ $status -lt 160 ] || grep -Eq '^(Traceback|Exception in thread|[A-Za-z]*Error: )' ../errors; then
    problem="it crashed, or passed the limit on time or output"
  elif ! has_right_output "$case.check"; then
    problem="the output is wrong"
  elif grep -q '^?' "$case.check"; then
    problem="the output has the right form, but there are too many right paths to check it here"
  else
    echo "passed ${case##*/}"
    continue
  fi
  result=1
  echo "NOT PASSED ${case##*/}: $problem"
  echo "--- Input" && head -n 30 "$input"
  echo && echo "--- One right output" && head -n 30 "$case.right"
  echo && echo "--- The end of your output" && tail -n 30 ../output
  head -n 15 ../errors
done
exit $result
