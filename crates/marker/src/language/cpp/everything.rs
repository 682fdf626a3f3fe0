//! `<bits/stdc++.h>` includes the whole library. Its common half builds in half the time, so that
//! half stands in for it unless a program may be touched by the rest.

pub(super) const HEADER: &str = "bits/stdc++.h";

const COMMON_HEADERS: &str = "algorithm array bitset cassert cctype cfloat climits cmath cstdint \
    cstdio cstdlib cstring ctime deque fstream functional iomanip iostream iterator limits list \
    map memory numeric optional queue set sstream stack stdexcept string tuple unordered_map \
    unordered_set utility vector";

/// The plain words that only the rest declares. A program that needs the rest fails to build
/// without it, and is built again. One whose own name clashes with it must fail as it would have.
const OTHER_WORDS: &str = "access alarm any arg async atomic chrono close complex conj crypt dup \
    filesystem fork future imag kill launch link lock mt19937 mutex nice norm pause pipe polar \
    proj promise raise random_device ratio read real regex revoke signal sleep slice sync \
    this_thread thread truncate unlink usleep valarray variant visit write";

pub(super) fn common_headers() -> impl Iterator<Item = &'static str> {
    COMMON_HEADERS.split(' ')
}

pub(super) fn needs_the_rest(is_mentioned: impl Fn(&str) -> bool) -> bool {
    OTHER_WORDS.split(' ').any(is_mentioned)
}
