//! What a file is, which its name alone tells.

use moonseed_base::{Reflect, Result, fail};

/// What an asset is.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum AssetKind {
    /// A `.glb`, `.gltf`, `.vox` or `.model.ron` file.
    Model,
    /// A `.clip.ron` file, which picks one animation out of a model.
    Clip,
    /// A `.material` file.
    Material,
    /// A `.png`, `.jpg`, `.jpeg`, `.hdr` or `.texture.ron` file.
    Texture,
    /// A `.wav`, `.ogg` or `.sound.ron` file.
    Sound,
    /// A `.ttf` or `.otf` file.
    Font,
    /// A `.particles` file.
    Particles,
    /// A `.probes` file, which `moonseed bake` writes.
    Probes,
    /// An `.animgraph` file.
    AnimGraph,
    /// An `.animset` file.
    AnimSet,
    /// A `.ragdoll` file.
    Ragdoll,
}

const ENDINGS: [(AssetKind, &[&str]); 11] = [
    (AssetKind::Model, &[".glb", ".gltf", ".vox", ".model.ron"]),
    (AssetKind::Clip, &[".clip.ron"]),
    (AssetKind::Material, &[".material"]),
    (AssetKind::Texture, &[".png", ".jpg", ".jpeg", ".hdr", ".texture.ron"]),
    (AssetKind::Sound, &[".wav", ".ogg", ".sound.ron"]),
    (AssetKind::Font, &[".ttf", ".otf"]),
    (AssetKind::Particles, &[".particles"]),
    (AssetKind::Probes, &[".probes"]),
    (AssetKind::AnimGraph, &[".animgraph"]),
    (AssetKind::AnimSet, &[".animset"]),
    (AssetKind::Ragdoll, &[".ragdoll"]),
];

/// In any letter case, as cameras and old tools write `.PNG`.
pub(crate) fn has_ending(path: &str, endings: &[&str]) -> bool {
    let tail = |length: usize| path.as_bytes().get(path.len().checked_sub(length)?..);
    endings.iter().any(|ending| tail(ending.len()).is_some_and(|tail| tail.eq_ignore_ascii_case(ending.as_bytes())))
}

impl AssetKind {
    pub fn of(path: &str) -> Option<Self> {
        ENDINGS.iter().find(|(_, endings)| has_ending(path, endings)).map(|(kind, _)| *kind)
    }

    /// Takes apart the name of a material or a clip in a model, like `assets/rock.glb#Stone`.
    pub fn split_material(path: &str) -> Option<(&str, &str)> {
        let mut splits = path.match_indices('#').map(|(at, _)| (&path[..at], &path[at + 1..]));
        splits.find(|(model, _)| Self::of(model) == Some(Self::Model))
    }

    pub fn name(self) -> String {
        self.to_value().as_str().unwrap_or_default().to_owned()
    }

    /// Refuses a file of another kind. One with a name of no known kind is tried as what is wanted.
    pub(crate) fn admit(self, path: &str) -> Result<()> {
        match Self::of(path).filter(|&kind| kind != self && (kind, self) != (Self::Model, Self::Clip)) {
            Some(kind) => fail!("{path}: this is a {}, and a {} is wanted", kind.noun(), self.noun()),
            None => Ok(()),
        }
    }

    /// For messages, after "a".
    pub(crate) fn noun(self) -> String {
        match self {
            Self::AnimGraph => "graph".to_owned(),
            Self::AnimSet => "set of clips".to_owned(),
            other => other.name(),
        }
    }

    /// What to say of a file that is of no kind.
    pub fn explain_unknown(path: &str) -> String {
        let endings: Vec<&str> = ENDINGS.iter().flat_map(|(_, endings)| endings.iter().copied()).collect();
        format!("{path}: this is no kind of asset; their names end in {}", endings.join(", "))
    }
}
