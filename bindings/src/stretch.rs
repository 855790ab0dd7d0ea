//! Turns a stretch of play into a test.
//!
//! A snapshot cannot be stored, so the test starts from a saved game. Its hashes come from playing that in a VM of its
//! own, just as the spec will.

use crate::{
    Host, Vm, VmOptions,
    api::{settings, write_text},
};
use moonseed_base::{Error, Result, Value, fail, write_atomically};
use moonseed_world::{input::PastTick, recording::Recorder};
use std::{cell::RefCell, io, path::PathBuf, rc::Rc};

const MAX_NAME_BYTES: usize = 60;

#[derive(Clone, Default)]
struct Written(Rc<RefCell<Vec<u8>>>);

impl io::Write for Written {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The project's paths for the recording and the spec, each with its file.
pub(crate) fn places(host: &Host, name: &str) -> Result<[(String, PathBuf); 2]> {
    if name.is_empty()
        || name.len() > MAX_NAME_BYTES
        || !name.chars().all(|it| it.is_alphanumeric() || "_-".contains(it))
    {
        fail!("a test's name has up to {MAX_NAME_BYTES} letters, digits, '_' and '-', and '{name}' does not");
    }
    let place = |path: String| {
        let files = host.world.assets().files();
        if files.exists(&path) {
            fail!("{path} is there already; give the test another name");
        }
        files.writable_place(&path).map(|file| (path, file))
    };
    Ok([place(format!("tests/{name}.replay"))?, place(format!("tests/{name}_spec.lua"))?])
}

fn record(host: &Host, saved_game: String, ticks: &[&PastTick]) -> Result<Vec<u8>> {
    let (vm, written) = (Vm::new(host.world.assets().clone(), VmOptions::default())?, Written::default());
    vm.host().tape.will_record = true;
    vm.configure(Some(host.world.settings().seed), 0);
    let mut player = vm.host();
    player.user_files = host.user_files.copy_of(settings::FILE);
    player.user_files.start_options.insert("--load", saved_game);
    let recorder = Recorder::new(Box::new(written.clone()), player.world.settings()).map_err(Error::new)?;
    player.tape.start_recording(recorder);
    drop(player);
    vm.start("main", &Value::table([]));
    for tick in ticks {
        vm.host().world.input.next.clone_from(&tick.input);
        vm.tick();
        tick.commands.iter().for_each(|line| vm.run_console_line(line));
    }
    vm.host().tape.finish();
    Ok(written.0.take())
}

pub(crate) fn write_test(host: &Host, name: &str, scripts: Value, ticks: &[&PastTick]) -> Result<String> {
    let [(recording, recording_file), (spec, spec_file)] = places(host, name)?;
    write_atomically(
        &recording_file,
        &record(host, write_text(host, name, scripts, Value::Nil, &Value::Nil)?, ticks)?,
    )?;
    let text = format!(
        "local replay = require(\"engine.replay\")\n\n\
         it(\"plays {name} as it was recorded\", function()\n    \
             -- To outlive changes to the game, pass {{ verify = false }} and assert on the world afterwards.\n    \
             replay.play(\"{recording}\")\n\
         end)\n"
    );
    write_atomically(&spec_file, text.as_bytes()).map(|()| spec)
}
