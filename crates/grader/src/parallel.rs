//! Work on several threads, with results in the order of the input.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How to run a batch.
#[derive(Clone, Copy)]
pub struct Jobs<'a> {
    /// The most threads at once.
    pub threads: usize,
    /// Told the number done and the total after each item.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl Jobs<'_> {
    /// Applies `work` to every item.
    pub fn map<T: Sync, R: Send>(self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let worker = || {
            let mut results = Vec::new();
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(item) = items.get(index) else {
                    return results;
                };
                results.push((index, work(item)));
                (self.progress)(done.fetch_add(1, Relaxed) + 1, items.len());
            }
        };
        let mut results = std::thread::scope(|scope| {
            let others: Vec<_> = (1..self.threads.min(items.len()))
                .map(|_| scope.spawn(worker))
                .collect();
            let mut results = worker();
            for other in others {
                results.extend(
                    other
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
            results
        });
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
