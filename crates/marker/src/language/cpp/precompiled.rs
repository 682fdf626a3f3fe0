//! Decides which lists of system headers are worth precompiling.

use std::collections::HashMap;
use std::path::PathBuf;

use super::cache::Cache;
use super::everything;

/// Each takes from 25 to 100 MB of scratch space.
const MAX_HEADERS: usize = 24;
/// A unit that has the first is given the others too, so that most of a class shares one list. They
/// add no function that a call of the student's could find.
pub(super) const USUAL_HEADERS: [&str; 3] = ["iostream", "stack", "vector"];
/// Making one takes as long as two or three plain builds, so a list must recur more often
/// the less it would save.
const SIGHTINGS_FOR_LARGE_GAIN: usize = 2;
const SIGHTINGS_FOR_SMALL_GAIN: usize = 30;

#[derive(Default)]
struct Demand {
    sightings: usize,
    is_begun: bool,
    header: Option<PathBuf>,
}

#[derive(Default)]
pub(super) struct Precompiled {
    by_list: HashMap<Vec<String>, Demand>,
    begun: usize,
}

/// What to do for one build.
pub(super) enum Advice {
    /// Use this one, which has some or all of the headers and no other.
    Use(Option<PathBuf>),
    /// Make one of some or all of the headers, and report it with [`Precompiled::add`].
    Make { number: usize, list: Vec<String> },
}

/// Roughly how long a list takes to read.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Light,
    /// The streams take most of the time.
    Usual,
    Heavy,
}

fn weight(list: &[String]) -> Weight {
    let has = |name: &str| list.iter().any(|header| header == name);
    if has(everything::HEADER) || everything::common_headers().all(has) {
        Weight::Heavy
    } else if USUAL_HEADERS.into_iter().all(has) {
        Weight::Usual
    } else {
        Weight::Light
    }
}

impl Precompiled {
    pub(super) fn advise(
        &mut self,
        headers: &[String],
        has_room: bool,
        cache: Option<&Cache>,
    ) -> Advice {
        let fitting = self.by_list.iter().filter(|(list, demand)| {
            demand.is_begun && list.iter().all(|header| headers.contains(header))
        });
        // One that is still being made will serve the later builds.
        let gain_is_small = fitting
            .clone()
            .any(|(list, _)| weight(list) == weight(headers));
        let ready = fitting.filter(|(_, demand)| demand.header.is_some());
        let best = ready.max_by_key(|(list, _)| (weight(list), list.len()));
        let best = best.and_then(|(_, demand)| demand.header.clone());

        let list = if weight(headers) == Weight::Usual && !gain_is_small {
            USUAL_HEADERS.map(str::to_owned).into()
        } else {
            headers.to_vec()
        };
        let demand = self.by_list.entry(list.clone()).or_default();
        if let Some(cache) = cache.filter(|_| demand.sightings == 0) {
            demand.sightings = if cache.has(&list) {
                SIGHTINGS_FOR_SMALL_GAIN
            } else {
                usize::from(cache.was_wanted(&list))
            };
        }
        demand.sightings += 1;
        let needed = if gain_is_small {
            SIGHTINGS_FOR_SMALL_GAIN
        } else {
            SIGHTINGS_FOR_LARGE_GAIN
        };
        let is_wanted = demand.sightings >= needed && !demand.is_begun && !headers.is_empty();
        if !is_wanted || !has_room || self.begun >= MAX_HEADERS {
            return Advice::Use(best);
        }
        demand.is_begun = true;
        self.begun += 1;
        Advice::Make {
            number: self.begun,
            list,
        }
    }

    pub(super) fn add(&mut self, list: Vec<String>, header: PathBuf) {
        self.by_list.entry(list).or_default().header = Some(header);
    }
}

#[test]
fn one_header_serves_lists_that_differ_a_little() {
    let mut precompiled = Precompiled::default();
    let made: Vec<Vec<String>> = ["iomanip", "map", "map", "iomanip", "set"]
        .into_iter()
        .filter_map(|extra| {
            let headers = [&USUAL_HEADERS[..], &[extra]].concat();
            let headers: Vec<String> = headers.into_iter().map(str::to_owned).collect();
            match precompiled.advise(&headers, true, None) {
                Advice::Make { list, .. } => Some(list),
                Advice::Use(_) => None,
            }
        })
        .collect();
    assert_eq!(made, [USUAL_HEADERS]);
}
