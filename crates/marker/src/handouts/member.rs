//! The names that a handout requires, and what a wrong one costs.

use mazegrade_grader::text::nearest;

use crate::Part;
use crate::source::is_nearly;

/// What a student has called something that the handout names.
#[derive(Clone, Debug)]
pub(super) struct Member {
    pub(super) required: String,
    /// The required name, or one that is nearly it.
    pub(super) found: Option<String>,
    /// A sentence on a member that has the name, in case it cannot be called.
    pub(super) mismatch: Option<String>,
}

impl Member {
    /// Finds each required name among `defined`.
    pub(super) fn find<const N: usize>(required: [&str; N], defined: &[String]) -> [Self; N] {
        let defined: Vec<&str> = defined.iter().map(String::as_str).collect();
        required.map(|name| {
            let others = defined
                .iter()
                .copied()
                .filter(|other| is_nearly(other, name) && !required.contains(other));
            let found = if defined.contains(&name) {
                Some(name)
            } else {
                nearest(name, others)
            };
            Self {
                required: name.to_owned(),
                mismatch: None,
                found: found.map(str::to_owned),
            }
        })
    }

    pub(super) fn name(&self) -> &str {
        self.found.as_deref().unwrap_or_default()
    }

    /// The handout's program could not call a misnamed member, so its part earns nothing until a
    /// person decides.
    pub(super) fn charge(&self, part: Part, review: &mut Vec<String>) -> Part {
        let required = &self.required;
        match &self.found {
            _ if part.max == 0.0 => part,
            Some(found) if found == required => part,
            Some(found) => {
                let (id, points, max) = (&part.id, part.points, part.max);
                review.push(format!(
                    "`{found}` is nearly `{required}`, the handout's name. Named rightly, it \
                     would earn {points} of {max} for {id}."
                ));
                part.forfeit(format!("`{required}` is named `{found}`"))
                    .caused_by(format!("`{required}` is misspelt"))
            }
            None => {
                let missing = || format!("The handout's `{required}` is missing.");
                review.push(self.mismatch.clone().unwrap_or_else(missing));
                part.void(format!("there is no `{required}` to call"))
                    .caused_by(format!("`{required}` is missing"))
            }
        }
    }
}
