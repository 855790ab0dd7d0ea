//! What the world has to tell scripts, kept until Lua may run: events, and mistakes that showed late.

use crate::{World, components::Kind};
use moonseed_base::{Entity, Error, Value};

/// With a source, the error's path leads to the field of that component.
#[derive(Clone)]
pub struct Problem {
    pub source: Option<(Entity, Kind)>,
    pub error: Error,
}

/// An event of one entity's.
#[derive(Clone)]
pub struct Happening {
    pub entity: Entity,
    pub name: &'static str,
    pub(crate) detail: Detail,
}

/// Most events go unheard, so their arguments are made only when they are asked for.
#[derive(Clone)]
pub(crate) enum Detail {
    Nothing,
    Argument(Value),
    /// With the other entity.
    Touch(Entity, moonseed_physics::Touch),
}

#[derive(Clone, Default)]
pub(crate) struct News {
    problems: Vec<Problem>,
    happenings: Vec<Happening>,
}

impl World {
    pub(crate) fn complain(&mut self, source: Option<(Entity, Kind)>, errors: impl IntoIterator<Item = Error>) {
        self.news.problems.extend(errors.into_iter().map(|error| Problem { source, error }));
    }

    pub(crate) fn forget_problems_of(&mut self, entity: Entity, kind: Kind) {
        self.news.problems.retain(|problem| problem.source != Some((entity, kind)));
    }

    pub(crate) fn announce(&mut self, entity: Entity, name: &'static str, detail: Detail) {
        self.news.happenings.push(Happening { entity, name, detail });
    }

    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.news.problems)
    }

    pub fn take_happenings(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.news.happenings)
    }

    /// `None` if it is to be passed over.
    pub fn arguments_of(&mut self, happening: &Happening) -> Option<Vec<Value>> {
        match &happening.detail {
            Detail::Nothing => Some(Vec::new()),
            Detail::Argument(value) => Some(vec![value.clone()]),
            Detail::Touch(other, touch) => self.describe_touch(happening.entity, *other, touch),
        }
    }
}
