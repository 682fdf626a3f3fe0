//! Decides which lists of system headers are worth precompiling.

use std::collections::HashMap;
use std::path::PathBuf;

use super::cache::Cache;
use super::everything;

/// Each takes from 25 to 100 MB of scratch space.
const MAX_HEADERS: usize = 24;
/// These take most of the time that a build spends on headers.
const STREAM_HEADERS: [&str; 2] = ["iostream", everything::HEADER];
/// Making one takes as long as two plain builds, so a list must recur more often the less it would
/// save.
const SIGHTINGS_FOR_LARGE_GAIN: usize = 2;
const SIGHTINGS_FOR_SMALL_GAIN: usize = 12;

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
    /// Make one, with this number, and report it with [`Precompiled::add`].
    Make(usize),
}

fn has_streams(list: &[String]) -> bool {
    list.iter()
        .any(|header| STREAM_HEADERS.contains(&header.as_str()))
}

impl Precompiled {
    pub(super) fn advise(
        &mut self,
        headers: &[String],
        has_room: bool,
        cache: Option<&Cache>,
    ) -> Advice {
        let usable = self.by_list.iter().filter(|(list, demand)| {
            demand.header.is_some() && list.iter().all(|header| headers.contains(header))
        });
        let best = usable.max_by_key(|(list, _)| (has_streams(list), list.len()));
        let gain_is_small = best.is_some_and(|(list, _)| has_streams(list) == has_streams(headers));
        let best = best.and_then(|(_, demand)| demand.header.clone());

        let demand = self.by_list.entry(headers.to_vec()).or_default();
        if let Some(cache) = cache.filter(|_| demand.sightings == 0) {
            demand.sightings = if cache.has(headers) {
                SIGHTINGS_FOR_SMALL_GAIN
            } else {
                usize::from(cache.was_wanted(headers))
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
        Advice::Make(self.begun)
    }

    pub(super) fn add(&mut self, headers: &[String], header: PathBuf) {
        self.by_list.entry(headers.to_vec()).or_default().header = Some(header);
    }
}
