//! `moonseed run` and `moonseed edit`, and a packed game.

use crate::{
    cli::RunArguments,
    display::{Display, Shot},
    game::{Game, GameOptions},
    interface::{Interface, input_offscreen},
    launch::Home,
    merge_driver,
    mod_watch::ModWatch,
    platform, project,
    subject::{Opened, Purpose, Subject},
    window,
};
use anyhow::{Context, Result, bail};
use crossbeam_channel::Receiver;
use moonseed_assets::{WatchMode, Watcher};
use moonseed_base::text;
use moonseed_bindings::{Config, Debugger};
use moonseed_diagnostics::{logging, terminal::Capture};
use moonseed_world::{input::InputFrame, recording::Playback};
use std::{
    fs,
    io::BufRead,
    path::Path,
    rc::Rc,
    time::{SystemTime, UNIX_EPOCH},
};

/// Those that are the same for a project and for a packed game.
fn options_of(arguments: &RunArguments) -> Result<GameOptions<'_>> {
    if let (Some(from), Some(to)) = (&arguments.replay, &arguments.record)
        && from.canonicalize().is_ok_and(|from| to.canonicalize().is_ok_and(|to| from == to))
    {
        bail!("--record would overwrite {} while --replay plays it; give it another file", from.display());
    }
    if arguments.film.is_some() && arguments.frames.is_none() && arguments.replay.is_none() {
        bail!("--film needs an end; give it --frames or --replay");
    }
    let clock = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as u32;
    Ok(GameOptions {
        seed: arguments.seed,
        default_seed: if arguments.frames.is_some() { 0 } else { clock },
        playback: arguments.replay.as_deref().map(read_recording).transpose()?,
        record_to: arguments.record.as_deref(),
        console: arguments.console.then(read_standard_input),
        tick_limit: arguments.frames,
        is_attended: arguments.console || arguments.frames.is_none() && arguments.replay.is_none(),
        load: arguments.load.as_deref(),
        ..GameOptions::default()
    })
}

pub fn run(arguments: &RunArguments, starts_editing: bool, debugger: Option<Rc<Debugger>>) -> Result<u8> {
    run_subject(&Subject::find(&arguments.dir, &arguments.modding.folders)?, arguments, starts_editing, debugger)
}

/// A packed game writes nothing beside itself.
pub fn run_subject(
    subject: &Subject,
    arguments: &RunArguments,
    starts_editing: bool,
    debugger: Option<Rc<Debugger>>,
) -> Result<u8> {
    let (folder, mode) = (subject.project(), arguments.watching.mode());
    if folder.is_none() && subject.focus.is_none() && arguments.debugging.port.is_some() {
        bail!("--debug is for a project's folder or a mod's, and not for a packed game");
    } else if starts_editing && (arguments.replay.is_some() || arguments.record.is_some() || arguments.load.is_some()) {
        bail!("--record, --replay and --load are for `moonseed run`, where F10 opens the editor");
    }
    let home = match folder {
        Some(folder) => Some(Home::Project(folder.into())),
        None => subject.data_folder(&Config::default()).map(Home::Data),
    };
    match &home {
        Some(Home::Project(folder)) => logging::also_write_to(&folder.join(project::OWN_FOLDER)),
        Some(Home::Data(folder)) => logging::also_write_to(folder),
        None => {}
    }
    let _capture = Capture::start();
    arguments.workers.start()?;
    let Opened { assets, mods, config } = subject.open(Purpose::Play, []);
    let has_editor = folder.is_some() || config.modding.editor && assets.files().overlay().edited.is_some();
    if starts_editing && !has_editor {
        bail!("this game has been released without the editor");
    }
    folder.filter(|_| starts_editing && subject.focus.is_none()).inspect(|folder| merge_driver::register(folder));
    let find_level = |level| project::find_file(assets.files(), &arguments.dir, level);
    let options = GameOptions {
        watcher: folder.and_then(|folder| watch(folder, mode)),
        mods: Some(ModWatch::new(mods, mode)),
        home,
        level: arguments.level.as_deref().map(find_level).transpose()?,
        debugger,
        starts_editing,
        ..options_of(arguments)?
    };
    (folder.is_some() || starts_editing).then(|| assets.start_scan());
    let mut game = Game::start(assets, options)?;
    game.has_editor = has_editor;
    game.is_for_player = folder.is_none() && subject.focus.is_none() && !arguments.tools && !starts_editing;
    play(&mut game, arguments)
}

/// Plays a game that has started to its end, and returns the exit status.
pub fn play(game: &mut Game, arguments: &RunArguments) -> Result<u8> {
    arguments.mix.iter().try_for_each(|path| game.sound.write_to(path))?;
    if !arguments.headless || !game.is_running || arguments.picture.screenshot.is_some() || arguments.film.is_some() {
        game.start_tools(arguments.tools, platform::data_folder())?;
    } else {
        game.vm.host().is_unseen = true;
    }
    let display =
        if arguments.headless { play_headless(game, arguments)? } else { Some(window::play(game, arguments)?) };

    let ending = game.finish();
    if let Some(mut display) = display {
        if let Some(path) = &arguments.picture.screenshot {
            game.assets.wait_for_all();
            game.poll();
            display.draw_still(game, picture_size(game, arguments))?;
            display.save_picture(path)?;
        }
        display.close()?;
    }
    ending?;
    let host = game.vm.host();
    if arguments.replay.is_some() && arguments.record.is_none() {
        log::info!("replayed {} ticks with no divergence", game.ticks);
    }
    let has_failed = arguments.frames.is_some() && host.error_count > 0;
    Ok(host.exit_code.filter(|&code| code != 0).unwrap_or(has_failed.into()))
}

pub fn read_recording(path: &Path) -> Result<Playback> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(Playback::parse(&path.display().to_string(), &bytes)?)
}

/// Falls back to polling, as when the system has run out of watches.
pub fn watch(folder: &Path, mode: WatchMode) -> Option<Watcher> {
    let or_poll = |error| {
        log::warn!("{error}; polling instead");
        Watcher::new(folder, WatchMode::Poll)
    };
    Watcher::new(folder, mode)
        .or_else(or_poll)
        .inspect_err(|error| log::warn!("{error}; saves will not be noticed"))
        .ok()
}

pub fn read_standard_input() -> Receiver<String> {
    let (sender, lines) = crossbeam_channel::unbounded();
    std::thread::spawn(move || {
        std::io::stdin().lock().split(b'\n').map_while(Result::ok).try_for_each(|line| sender.send(text::decode(&line)))
    });
    lines
}

pub fn picture_size(game: &Game, arguments: &RunArguments) -> [u32; 2] {
    let window = &game.vm.host().window;
    arguments.picture.size.unwrap_or([window.width, window.height])
}

fn film(game: &mut Game, display: &mut Display, size: [u32; 2], folder: &Path) -> Result<()> {
    game.assets.wait_for_all();
    game.poll();
    let seconds = Some(1.0 / f64::from(game.vm.host().world.settings().tick_rate));
    display.draw(game, Shot { seconds, ..Shot::still(size) })?;
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    display.save_picture(&folder.join(format!("{:05}.png", game.ticks)))
}

fn play_headless(game: &mut Game, arguments: &RunArguments) -> Result<Option<Display>> {
    // Opened first, so that a missing driver is not found only after the whole run.
    let wants_pictures = arguments.picture.screenshot.is_some() || arguments.film.is_some();
    let mut display = wants_pictures.then(|| Display::new(game, &arguments.picture, None)).transpose()?;
    let input = InputFrame { viewport: picture_size(game, arguments), ..InputFrame::default() };
    // With nobody to see it, the editor still runs, for scripts that drive it.
    let mut unseen = (!game.is_running).then(|| Interface::new(arguments.console));
    while !game.is_over() {
        game.poll();
        match (&mut display, &mut unseen) {
            (Some(display), Some(_)) => drop(display.draw(game, Shot::still(input.viewport))?),
            (None, Some(interface)) => {
                interface.paint(game, &[], input_offscreen(input.viewport, 1.0)).textures.clear()
            }
            (_, None) => {}
        }
        display.iter_mut().for_each(|display| display.apply_saves(game));
        if arguments.frames.is_some() || arguments.replay.is_some() {
            game.tick(input.clone());
            display
                .iter_mut()
                .zip(&arguments.film)
                .try_for_each(|(display, folder)| film(game, display, input.viewport, folder))?;
        } else {
            game.keep_pace(|_| input.clone());
            game.wait_for_tick();
        }
    }
    Ok(display)
}
