//! The names that a handout requires, and what a wrong one costs.

use mazegrade_grader::text::nearest;

use crate::Part;

/// What a student has called something that the handout names.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub(crate) required: &'static str,
    /// The required name, or one that is nearly it.
    pub(crate) found: Option<String>,
}

impl Member {
    /// Finds each required name among `defined`.
    pub(crate) fn find<const N: usize>(required: [&'static str; N], defined: &[&str]) -> [Self; N] {
        required.map(|name| {
            let others = defined.iter().copied().filter(|other| nearest(other, required) == Some(name));
            let found = if defined.contains(&name) { Some(name) } else { nearest(name, others) };
            Self { required: name, found: found.map(str::to_owned) }
        })
    }

    pub(crate) fn name(&self) -> &str {
        self.found.as_deref().unwrap_or_default()
    }

    /// The handout's program could not call a misnamed member, so its part earns nothing until a person decides.
    pub(crate) fn charge(&self, part: Part, review: &mut Vec<String>) -> Part {
        let required = self.required;
        match &self.found {
            Some(found) if found == required => part,
            Some(found) => {
                let (id, points, max) = (&part.id, part.points, part.max);
                review.push(format!("`{found}` is nearly `{required}`, the handout's name. Named rightly, it would earn {points} of {max} for {id}."));
                part.forfeit(format!("`{required}` is named `{found}`"))
            }
            None => {
                review.push(format!("The handout's `{required}` is missing, or cannot be called as the handout says."));
                Part { failed: Vec::new(), ..part.forfeit(format!("there is no `{required}` to call")) }
            }
        }
    }
}
