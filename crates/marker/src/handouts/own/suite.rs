//! Writes the cases of an instructor's own assignment.

use anyhow::{Result, ensure};
use mazegrade_core::generate::{Layout, Random, Sketch};
use mazegrade_core::routes;
use mazegrade_grader::assignment::Key;

use super::bugs::{pool, skills};
use super::fairness::{LARGE, large_effort};
use super::model::Program;
use crate::exam::{Exam, Trial};
use crate::explain::{NewCase, Probe, shrink};

const EXAMPLES: &str = "the examples";
const DEFAULT_SEED: u64 = 0;
const MIXED_CASES: usize = 20;
const EXAMPLE_CELLS: usize = 30;
/// How often a maze of a given size and layout is drawn before it is given up.
const TRIES: usize = 30;
const SEARCHED_LARGE: usize = 400;
const LARGEST_SEARCHED_SIDE: usize = 40;

struct Writer<'a> {
    exam: &'a Exam,
    random: Random,
    cases: Vec<NewCase>,
}

pub(super) fn write(exam: &Exam, seed: Option<u64>) -> Result<Vec<NewCase>> {
    let mut mazes = pool(exam, seed);
    ensure!(
        mazes.iter().any(|(trial, _)| trial.reachable),
        "no maze with a path was found that keeps the rules of {}, and whose answer can be told from `no_path`. Check its start, goal, moves, size and promises",
        exam.spec
    );
    let mut writer = Writer {
        exam,
        random: Random::new(seed.unwrap_or(DEFAULT_SEED)),
        cases: Vec::new(),
    };
    writer.add_examples(&mazes);
    writer.add_shapes();
    let own_mazes = mazes.len();
    // The audit draws its own mazes, and every bug that those show must be caught.
    if seed.is_some() {
        mazes.extend(pool(exam, None));
    }
    writer.add_catchers(&mazes)?;
    writer.add_mixed(&mazes[..own_mazes]);
    if exam.contract().question.is_exhaustive() {
        writer.add_hardest();
    } else {
        writer.add_largest();
    }
    Ok(writer.cases)
}

/// Whether its ends are open and apart. Other mazes test a skill of their own.
fn has_plain_ends(trial: &Trial) -> bool {
    let maze = &trial.maze;
    let is_plain = |goal| goal != maze.start() && maze.grid().is_open(goal);
    maze.grid().is_open(maze.start()) && maze.goal().cell().is_none_or(is_plain)
}

/// One slip should cost one skill, so a maze with odd ends or no path goes into the group for those.
fn group_for<'a>(wanted: &'a str, trial: &Trial) -> &'a str {
    match wanted {
        LARGE | EXAMPLES => wanted,
        _ if !has_plain_ends(trial) => "the ends",
        _ if !trial.reachable => "no path",
        _ => wanted,
    }
}

impl Writer<'_> {
    /// A maze that is there already is left out.
    fn add(&mut self, name: &str, title: String, group: &str, trial: &Trial) {
        let group = group_for(group, trial);
        let trial = Trial {
            group: Some(group.into()),
            is_example: group == EXAMPLES,
            ..trial.clone()
        };
        if self.cases.iter().any(|case| case.trial.maze == trial.maze) || !self.exam.is_fair(&trial)
        {
            return;
        }
        let is_taken = |name: &String| self.cases.iter().any(|case| case.name == *name);
        let mut names = [name.to_owned()]
            .into_iter()
            .chain((2..).map(|number| format!("{name}-{number}")));
        let name = names.find(|name| !is_taken(name)).unwrap_or_default();
        self.cases.push(NewCase { name, title, trial });
    }

    fn draw(&mut self, sketch: Sketch, group: Option<&str>) -> Option<Trial> {
        let exam = self.exam;
        let mazes = (0..TRIES).filter_map(|_| sketch.draw(&exam.rules, &mut self.random));
        let mut trials = mazes.map(|maze| Trial {
            group: group.map(str::to_owned),
            ..exam.pose(maze, None)
        });
        trials.find(|trial| trial.reachable != sketch.is_cut && exam.is_fair(trial))
    }

    /// Small enough to work by hand, and with some way to go wrong.
    fn add_examples(&mut self, pool: &[(Trial, Key)]) {
        let rules = self.exam.rules;
        for (reachable, name, title) in [
            (true, "example", "A maze with a path"),
            (false, "example-no-path", "A maze with no path"),
        ] {
            let plain = pool
                .iter()
                .filter(|(trial, _)| trial.reachable == reachable && has_plain_ends(trial));
            let merit = |(trial, key): &&(Trial, Key)| {
                let (grid, length) = (trial.maze.grid(), key.fewest_cells.unwrap_or(0));
                let has_choice = !reachable || !routes::is_unique(&trial.maze, rules.moves);
                // A square would not show which of its two sizes comes first.
                let squareness = 2 * usize::from(grid.rows() == grid.cols());
                let oddness = grid.area().abs_diff(EXAMPLE_CELLS) / 7
                    + grid.rows().abs_diff(grid.cols()) / 3
                    + squareness;
                let mix = grid.count_open().min(2 * (grid.area() - grid.count_open()));
                (
                    key.count <= 5,
                    std::cmp::Reverse(oddness),
                    length.min(8),
                    has_choice,
                    mix,
                )
            };
            if let Some((trial, _)) = plain.max_by_key(merit) {
                self.add(name, title.into(), EXAMPLES, trial);
            }
        }
    }

    fn add_shapes(&mut self) {
        let [least, most] = self.exam.rules.size;
        let long = (least + 5).min(most);
        // The least sides that the rules allow may be a little more than `size` says.
        for (name, is_wide, is_tall) in [
            ("smallest", false, false),
            ("wide", true, false),
            ("tall", false, true),
        ] {
            for is_cut in [false, true] {
                let drawn = (least..=long).find_map(|short| {
                    let side = |is_long| if is_long { long } else { short };
                    let layout = if short > 3 {
                        Layout::Corridors(0)
                    } else {
                        Layout::Scatter(100)
                    };
                    self.draw(
                        Sketch {
                            rows: side(is_tall),
                            cols: side(is_wide),
                            layout,
                            is_cut,
                            has_far_ends: true,
                        },
                        None,
                    )
                });
                if let Some(trial) = drawn {
                    let (grid, path) =
                        (trial.maze.grid(), if is_cut { "no path" } else { "a path" });
                    let title = format!("A {} x {} maze with {path}", grid.rows(), grid.cols());
                    self.add(
                        &format!("{name}{}", if is_cut { "-no-path" } else { "" }),
                        title,
                        "edge shapes",
                        &trial,
                    );
                }
            }
        }
    }

    fn add_catchers(&mut self, pool: &[(Trial, Key)]) -> Result<()> {
        let exam = self.exam;
        for skill in skills(exam) {
            for bug in skill.bugs {
                let title = format!("Catches a solver that {}", bug.name.behaviour);
                let mut is_first = true;
                for knobs in bug.variants {
                    let program = Program::new(exam, knobs);
                    for order in program.orders() {
                        let catches =
                            |trial: &Trial| program.slip(order, trial, &exam.key(trial)).is_some();
                        let is_for_skill = |trial: &Trial| {
                            trial.group.as_deref() == Some(group_for(skill.name, trial))
                        };
                        if !is_first
                            && self
                                .cases
                                .iter()
                                .any(|case| is_for_skill(&case.trial) && catches(&case.trial))
                        {
                            continue;
                        }
                        let Some(catcher) = plainest(pool, |(trial, key)| {
                            program.slip(order, trial, key).is_some()
                        }) else {
                            continue;
                        };
                        let is_alike = |trial: &Trial| {
                            trial.reachable == catcher.reachable
                                && has_plain_ends(trial) == has_plain_ends(catcher)
                        };
                        let least = shrink(exam, catcher, |trial| {
                            Ok(Probe {
                                fails: is_alike(trial) && catches(trial),
                                ran_away: false,
                            })
                        })?;
                        self.add(
                            bug.name.id,
                            title.clone(),
                            skill.name,
                            if catches(&least) { &least } else { catcher },
                        );
                        // Real programs differ from the model, and a roomier maze catches more of them.
                        let roomy = pool.iter().rev().find(|(trial, key)| {
                            is_alike(trial) && program.slip(order, trial, key).is_some()
                        });
                        if let Some((trial, _)) =
                            roomy.filter(|_| is_first && skill.name != "short paths")
                        {
                            self.add(bug.name.id, title.clone(), skill.name, trial);
                        }
                        is_first = false;
                    }
                }
            }
        }
        Ok(())
    }

    fn add_mixed(&mut self, pool: &[(Trial, Key)]) {
        let plain: Vec<&Trial> = pool[pool.len() / 2..]
            .iter()
            .map(|(trial, _)| trial)
            .filter(|trial| has_plain_ends(trial))
            .collect();
        for _ in 0..MIXED_CASES {
            if let Some(trial) = plain.get(self.random.below(plain.len())) {
                self.add("mixed", "A random maze".into(), "mixed mazes", trial);
            }
        }
    }

    fn add_largest(&mut self) {
        let [least, most] = self.exam.rules.size;
        let room = 7.clamp(least, most);
        for (name, title, side, layout, is_cut) in [
            (
                "large-room",
                "A small open room, with a great many paths",
                room,
                Layout::Scatter(100),
                false,
            ),
            (
                "large-corridors",
                "Winding corridors",
                most,
                Layout::Corridors(0),
                false,
            ),
            (
                "large-loops",
                "Corridors with loops",
                most,
                Layout::Corridors(most * most / 40),
                false,
            ),
            (
                "large-scatter",
                "Scattered walls",
                most,
                Layout::Scatter(78),
                false,
            ),
            (
                "large-hall",
                "No inner walls",
                most,
                Layout::Scatter(100),
                false,
            ),
            (
                "large-snake",
                "One long corridor",
                most,
                Layout::Snake,
                false,
            ),
            (
                "large-no-path",
                "Loops, and a goal that is cut off",
                most,
                Layout::Corridors(most * most / 40),
                true,
            ),
        ] {
            if let Some(trial) = self.draw(
                Sketch {
                    rows: side,
                    cols: side,
                    layout,
                    is_cut,
                    has_far_ends: true,
                },
                Some(LARGE),
            ) {
                self.add(name, title.into(), LARGE, &trial);
            }
        }
    }

    /// The mazes that give most work to a search that tries every path, and that it still finishes.
    fn add_hardest(&mut self) {
        let (exam, [least, most]) = (self.exam, self.exam.rules.size);
        let most = most.min(LARGEST_SEARCHED_SIDE.max(least));
        let mut found = Vec::new();
        for index in 0..SEARCHED_LARGE {
            let side = if index % 2 == 0 {
                least + self.random.below((most - least).min(10) + 1)
            } else {
                most
            };
            let layout = match index % 4 {
                0 => Layout::Scatter(65 + self.random.below(36)),
                1 if side > LARGEST_SEARCHED_SIDE => Layout::Trail,
                _ => Layout::Corridors(self.random.below(side + 1)),
            };
            let sketch = Sketch {
                rows: side,
                cols: side,
                layout,
                is_cut: false,
                has_far_ends: true,
            };
            let Some(maze) = sketch.draw(&exam.rules, &mut self.random) else {
                continue;
            };
            if let Some(effort) = large_effort(&exam.spec, exam.rubric.budget, &maze) {
                found.extend(
                    Some(exam.pose(maze, None))
                        .filter(|trial| trial.reachable)
                        .map(|trial| (effort, trial)),
                );
            }
        }
        found.sort_by_key(|(effort, _)| std::cmp::Reverse(*effort));
        let widest = found.iter().rev().max_by_key(|(_, trial)| trial.cells());
        for (_, trial) in found.iter().take(3).chain(widest) {
            self.add("large", "Many ways to try".into(), LARGE, trial);
        }
    }
}

/// The first that fits, with plain ends and a path if that can be.
fn plainest(pool: &[(Trial, Key)], fits: impl Fn(&(Trial, Key)) -> bool) -> Option<&Trial> {
    let kind = |(trial, _): &&(Trial, Key)| {
        usize::from(!trial.reachable) + 2 * usize::from(!has_plain_ends(trial))
    };
    let found = (0..4).find_map(|wanted| {
        pool.iter()
            .filter(|entry| kind(entry) == wanted)
            .find(|entry| fits(entry))
    });
    found.map(|(trial, _)| trial)
}
