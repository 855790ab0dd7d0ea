//! The error that scripts and files get: a message, and the path of the field that it is about.

use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

/// Boxed, so that a `Result` on a hot path stays small.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    /// From the inside out.
    path: Vec<String>,
    message: String,
}

impl Error {
    #[cold]
    pub fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Details { path: Vec::new(), message: message.to_string() }))
    }

    /// Says that the error arose inside the field `name`, or the list element `[n]`.
    #[cold]
    pub fn within(mut self, name: &str) -> Self {
        self.0.path.push(name.to_owned());
        self
    }

    /// Like [`Error::within`], for several steps from the outside in.
    #[cold]
    pub fn within_path(self, path: &[&str]) -> Self {
        path.iter().rev().fold(self, |error, name| error.within(name))
    }

    /// The steps to the field, from the outside in.
    pub fn path(&self) -> impl Iterator<Item = &str> {
        self.0.path.iter().rev().map(String::as_str)
    }

    /// For a caller that names the field itself.
    #[cold]
    pub fn without_path(mut self) -> Self {
        self.0.path.clear();
        self
    }

    /// Puts `context` and a colon before the whole text.
    #[cold]
    pub fn context(self, context: impl fmt::Display) -> Self {
        Self::new(format!("{context}: {self}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match spell_path(self.path()).as_str() {
            "" => out.write_str(&self.0.message),
            path => write!(out, "{path}: {}", self.0.message),
        }
    }
}

impl std::error::Error for Error {}

/// Like `components.Model.tint[2]`.
pub fn spell_path<'a>(steps: impl IntoIterator<Item = &'a str>) -> String {
    steps.into_iter().fold(String::new(), |path, step| {
        let dot = if path.is_empty() || step.starts_with('[') { "" } else { "." };
        path + dot + step
    })
}

/// Returns early with a formatted [`Error`].
#[macro_export]
macro_rules! fail {
    ($($format:tt)*) => { return Err($crate::Error::new(format_args!($($format)*))) };
}

/// The end of a message about a wrong name: `; did you mean 'x'?`, or nothing when no candidate is close.
pub fn did_you_mean<'a>(wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    const LONGEST_NAME: usize = 256;
    if wrong.len() > LONGEST_NAME {
        return String::new();
    }
    let wrong = wrong.to_lowercase();
    let tolerance = (wrong.chars().count() / 3).max(1);
    let nearest = candidates.into_iter().filter_map(|candidate| {
        let lower = candidate.to_lowercase();
        let distance = strsim::osa_distance(&wrong, &lower);
        let abbreviates = wrong.len() >= 3 && (lower.starts_with(&wrong) || lower.ends_with(&wrong));
        (distance <= tolerance || abbreviates).then_some((distance, candidate))
    });
    nearest.min().map_or(String::new(), |(_, name)| format!("; did you mean '{name}'?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_what_is_close() {
        let names = ["position", "rotation", "colour"];
        assert_eq!(did_you_mean("postion", names), "; did you mean 'position'?");
        assert_eq!(did_you_mean("pos", names), "; did you mean 'position'?");
        assert_eq!(did_you_mean("Color", names), "; did you mean 'colour'?");
        assert_eq!(did_you_mean("health", names), "");
    }
}
