//! What some tests need of the machine. Without it they say so and pass; in CI they fail.

use super::Project;
use std::{env, io::Write, path::PathBuf, sync::LazyLock};

fn skip(reason: &str) {
    assert!(env::var_os("CI").is_none(), "CI skips nothing, but {reason}");
    // Not through `eprintln`, whose output the harness hides for a test that passes.
    let line = format!("skipped {}: {reason}\n", std::thread::current().name().unwrap_or("a test"));
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

/// Whether there is a capable driver, and the validation layer. Any other failure to draw is the test's to find.
pub fn has_gpu() -> bool {
    static LACK: LazyLock<Option<&str>> = LazyLock::new(|| {
        let probe = Project::with_main("").run("--headless --frames 1 --validate --size 8x8 --screenshot probe.png");
        let lacks = [
            ("needs a Vulkan 1.3 driver", "there is no capable Vulkan driver"),
            ("validation layer is not installed", "there is no Vulkan validation layer"),
        ];
        lacks.into_iter().find(|(sign, _)| probe.stderr.contains(sign)).map(|(_, lack)| lack)
    });
    LACK.inspect(|lack| skip(lack)).is_none()
}

/// Where `./dev` puts what it installs.
fn cache() -> Option<PathBuf> {
    let caches = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
    Some(caches?.join("moonseed"))
}

/// The folder of Node's packages that has a client of the Debug Adapter Protocol.
pub fn debug_client() -> Option<PathBuf> {
    let found = cache()
        .map(|it| it.join("node/node_modules"))
        .filter(|it| it.join("@vscode/debugadapter-testsupport").is_dir());
    if found.is_none() {
        skip("@vscode/debugadapter-testsupport is not installed");
    }
    found
}

/// Looks where `./dev` puts its tools, and then on the path.
pub fn program(name: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = cache().map(|cache| cache.join("tools/bin")).into_iter().chain(env::split_paths(&path));
    let found = folders.map(|folder| folder.join(name)).find(|file| file.is_file());
    if found.is_none() {
        skip(&format!("{name} is not installed"));
    }
    found
}

/// The folder of other people's models, which is not in the repository.
pub fn corpus() -> Option<PathBuf> {
    let folder = super::repository().join("../shared/corpus");
    if !folder.is_dir() {
        skip("there is no ../shared/corpus");
    }
    folder.canonicalize().ok()
}
