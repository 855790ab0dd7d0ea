use crate::Host;
use moonseed_base::{Reflect, Result, api, normalise_path};

/// What the editor wants of the program.
#[derive(Reflect, Clone, Debug)]
pub struct EditorMode {
    /// It fills the window. The game is seen, and gets input, only through a `Ui:viewport`.
    pub is_shown: bool,
    /// The game gets no ticks.
    pub holds_game: bool,
    /// The program outlives the game, and closing the window only asks the editor.
    pub stays_open: bool,
    /// The window's title while it is shown.
    pub title: String,
}

pub enum GameRequest {
    Play(Option<String>),
    Stop,
}

/// What has come to pass round the editor.
#[derive(Reflect)]
pub(crate) struct SessionState {
    /// Whether the command line has asked for the editor.
    starts_editing: bool,
    /// Whether there is a folder to edit: a project's or a mod's.
    has_project: bool,
    /// The name of the mod that the editor's work goes into, if it does.
    edited_mod: Option<String>,
    /// Whether this is a packed game whose command line has not asked for the debugging panels.
    is_for_player: bool,
    /// Whether a game has started, and has neither quit nor been stopped.
    is_game_running: bool,
    /// Whether frames are drawn, so that `rendering.pick` gets answers.
    is_drawn: bool,
    /// Whether the user has tried to close the window since the last call.
    is_asked_to_close: bool,
}

/// For the editor: the window and the game round it. Only the tools and specs may call these, and a spec has neither.
#[api(module = "engine.session")]
impl SessionModule {
    /// Says what the editor wants from now on.
    fn configure(host: &mut Host, mode: EditorMode) -> Result<()> {
        host.for_editing().map(|host| host.editing.mode = mode)
    }

    /// For once in each frame.
    fn poll(host: &mut Host) -> Result<SessionState> {
        let edited_mod = host.overlay().edited.as_ref().map(|edited| edited.name.clone());
        let editing = &mut host.for_editing()?.editing;
        Ok(SessionState {
            starts_editing: editing.starts_editing,
            has_project: editing.has_project,
            edited_mod,
            is_for_player: editing.is_for_player,
            is_game_running: match editing.game_request {
                Some(ref request) => matches!(request, GameRequest::Play(_)),
                None => editing.is_game_running,
            },
            is_drawn: editing.is_drawn,
            is_asked_to_close: std::mem::take(&mut editing.is_asked_to_close),
        })
    }

    /// After this frame, starts the game afresh in a new VM: in a level, or else in its own first. It sees all drafts.
    fn play(host: &mut Host, level: Option<String>) -> Result<()> {
        let level = level.as_deref().map(normalise_path).transpose()?;
        host.for_editing().map(|host| host.editing.game_request = Some(GameRequest::Play(level)))
    }

    /// After this frame, ends the game.
    fn stop(host: &mut Host) -> Result<()> {
        host.for_editing().map(|host| host.editing.game_request = Some(GameRequest::Stop))
    }

    /// Where there is no project: has the editor open this one, once the program quits.
    fn open_project(host: &mut Host, folder: String) -> Result<()> {
        host.for_editing().map(|host| host.editing.next_project = Some(folder.into()))
    }

    /// The user's own folder.
    fn home_folder(host: &mut Host) -> Result<String> {
        host.for_editing().map(|_| std::env::home_dir().unwrap_or_default().display().to_string())
    }

    /// Starts the time limit anew, for a long task that is getting on.
    fn keep_alive(host: &mut Host) -> Result<()> {
        const TIME_LIMITS: f64 = 10.0;
        host.for_editing().map(|host| host.watchdog.grant(TIME_LIMITS))
    }

    /// Real seconds since 1970.
    fn clock(host: &mut Host) -> Result<f64> {
        host.for_editing().map(|_| std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64())
    }
}
