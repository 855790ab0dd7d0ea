//! Each level of `tests/pictures` against its stored picture. With `MOONSEED_ACCEPT_PICTURES` set, those that differ are stored
//! anew; look at them before committing.

use crate::support::{Picture, Project, has_gpu, repository};
use moonseed_gpu::{Gpu, GpuKind, GpuOptions};
use std::{env, fs, sync::LazyLock};

const VIEWS: [&str; 10] =
    ["albedo", "normals", "emission", "depth", "sun_shadow", "roughness", "metallic", "occlusion", "tiles", "cascades"];

/// By how much a pixel may differ. The stored pictures are lavapipe's, and a GPU filters textures in its own way.
static STEPS: LazyLock<u8> = LazyLock::new(|| {
    if Gpu::offscreen(GpuOptions { validates: false }).unwrap().kind() == GpuKind::Software { 6 } else { 32 }
});

fn project() -> Project {
    let project = Project::empty();
    for folder in ["scripts", "prefabs", "assets", "shaders"] {
        project.copy(&repository().join("tests/pictures").join(folder), folder);
    }
    project
}

/// What is wrong with a level's picture.
fn compare(project: &Project, level: &str, name: &str) -> Option<String> {
    let flags = "--headless --frames 30 --validate --size 160x120 --quality high --screenshot shot.png";
    let outcome = project.run(&format!("{flags} --level prefabs/{level}.prefab"));
    assert_eq!((outcome.code, outcome.stderr.as_str()), (0, ""), "{name}");
    let (drawn, stored) = (project.path("shot.png"), repository().join(format!("tests/pictures/expected/{name}.png")));
    let differing = if stored.exists() {
        Picture::open(&drawn).count_differing(&Picture::open(&stored), *STEPS)
    } else {
        usize::MAX
    };
    if differing > 100 && env::var_os("MOONSEED_ACCEPT_PICTURES").is_some() {
        fs::copy(drawn, stored).unwrap();
        return None;
    }
    (differing > 100).then(|| format!("{differing} pixels of {name} differ"))
}

#[test]
fn each_pass_draws_its_stored_picture() {
    if !has_gpu() {
        return;
    }
    let project = project();
    project.run("bake --validate").succeeds();
    let files = fs::read_dir(project.path("prefabs")).unwrap().map(|entry| entry.unwrap().path());
    let levels: Vec<String> =
        files.map(|file| file.file_stem().unwrap().display().to_string()).filter(|it| it != "stage").collect();
    assert!(levels.len() > 15);
    assert_eq!(levels.iter().filter_map(|level| compare(&project, level, level)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_debugging_view_draws_its_stored_picture() {
    if !has_gpu() {
        return;
    }
    let project = project();
    let wrong = VIEWS.into_iter().filter_map(|view| {
        project.write("scripts/conf.lua", format!("return {{ graphics = {{ show = '{view}' }} }}"));
        compare(&project, if view == "tiles" { "lights" } else { "materials" }, &format!("view_{view}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}
