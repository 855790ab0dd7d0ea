//! The part of a load that is for graphs, sets and ragdolls, none of which has a cooked form.

use super::Session;
use crate::{
    AssetKind, RAGDOLL_FORMAT, RagdollFile,
    graph::{AnimGraph, AnimNames},
};
use moonseed_base::Result;

const GRAPH_FORMAT: u32 = 1;
const SET_FORMAT: u32 = 1;

impl Session<'_> {
    pub(super) fn graph(&mut self, path: &str) -> Result<AnimGraph> {
        self.described(path, (AssetKind::AnimGraph, GRAPH_FORMAT), |session, description, document| {
            // Its errors name lines, so it differs when those move.
            session.version = session.version.with(document.source());
            AnimGraph::new(&description, document)
        })
    }

    pub(super) fn ragdoll(&mut self, path: &str) -> Result<RagdollFile> {
        self.described(path, (AssetKind::Ragdoll, RAGDOLL_FORMAT), |session, description, document| {
            session.version = session.version.with(document.source());
            RagdollFile::new(description, document)
        })
    }

    pub(super) fn set(&mut self, path: &str) -> Result<AnimNames> {
        self.described(path, (AssetKind::AnimSet, SET_FORMAT), |session, description, document| {
            session.version = session.version.with(document.source());
            Ok(AnimNames::new(description, document))
        })
    }
}
