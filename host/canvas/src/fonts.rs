//! A font with those that stand in for what it lacks. The system's are never among them, so a text measures the same
//! on every machine.

use cosmic_text::{
    FontSystem,
    fontdb::{Database, FaceInfo, ID, Language, Source, Stretch, Style, Weight},
};
use moonseed_assets::{Assets, Font, Handle};
use moonseed_base::{Result, did_you_mean, fail};
use std::sync::Arc;

/// What the first of a chain is called in it.
pub(crate) const FIRST: &str = "0";

type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

struct File(Arc<Font>);

impl AsRef<[u8]> for File {
    fn as_ref(&self) -> &[u8] {
        &self.0.bytes
    }
}

pub(crate) struct Chain {
    pub system: FontSystem,
    /// No other chain has had it.
    pub number: u32,
    pub files: Vec<Handle<Font>>,
}

fn built_in() -> [(&'static str, &'static [u8]); 3] {
    [("sans", notosans::REGULAR_TTF), ("bold", notosans::BOLD_TTF), ("mono", epaint_default_fonts::HACK_REGULAR)]
}

impl Chain {
    /// Waits for the files. One that cannot be loaded has been reported, and is passed over.
    pub fn new(number: u32, first: &str, fallbacks: &[String], assets: &Assets) -> Result<Self> {
        let (mut files, mut faces) = (Vec::new(), Vec::<Bytes>::new());
        for name in [first].into_iter().chain(fallbacks.iter().map(String::as_str)) {
            match built_in().iter().find(|(known, _)| *known == name) {
                Some((_, bytes)) => faces.push(Arc::new(*bytes)),
                None if !name.contains('.') => {
                    let hint = did_you_mean(name, built_in().map(|(name, _)| name));
                    fail!("the font '{name}' is neither a file nor one of sans, bold and mono{hint}")
                }
                None => {
                    let font = assets.get::<Font>(files.push_mut(assets.load(name)?));
                    faces.extend((font.glyphs > 0).then(|| Arc::new(File(font)) as Bytes));
                }
            }
        }
        let last = [notosans::REGULAR_TTF, dejavu::sans::regular(), epaint_default_fonts::NOTO_EMOJI_REGULAR];
        let mut database = Database::new();
        // Described all alike, they are tried in this order.
        for (place, bytes) in faces.into_iter().chain(last.map(|bytes| Arc::new(bytes) as Bytes)).enumerate() {
            database.push_face_info(FaceInfo {
                id: ID::dummy(),
                source: Source::Binary(bytes),
                index: 0,
                families: vec![(place.to_string(), Language::English_UnitedStates)],
                post_script_name: place.to_string(),
                style: Style::Normal,
                weight: Weight::NORMAL,
                stretch: Stretch::Normal,
                monospaced: false,
            });
        }
        Ok(Self { system: FontSystem::new_with_locale_and_db("en-US".into(), database), number, files })
    }
}
