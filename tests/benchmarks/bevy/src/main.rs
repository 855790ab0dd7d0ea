//! The `city` and `crowd` benchmark scenes of docs/performance.md, in Bevy.
//!
//! Usage: `bevy-peer city|crowd CORPUS_DIR COUNT [SCREENSHOT.png]`

use bevy::{
    app::SubApps,
    asset::RenderAssetUsages,
    camera::{Hdr, RenderTarget},
    core_pipeline::tonemapping::Tonemapping,
    light::CascadeShadowConfigBuilder,
    pbr::ScreenSpaceAmbientOcclusion,
    post_process::bloom::Bloom,
    prelude::*,
    render::{
        RenderPlugin,
        render_resource::{Extent3d, PollType, TextureDimension, TextureFormat, TextureUsages},
        renderer::RenderDevice,
        settings::WgpuSettings,
        view::screenshot::{Screenshot, save_to_disk},
    },
    window::ExitCondition,
};
use std::{f32::consts::FRAC_PI_2, path::Path, time::Instant};

const KNIGHT: &str = "characters/Knight.glb";
const RUNNING_A: usize = 48;
const WALKING_A: usize = 72;
const WARM_UP_FRAMES: usize = 100;
const TIMED_FRAMES: usize = 300;

/// The graph that every knight plays, and the clips in it.
#[derive(Resource)]
struct Gait(Handle<AnimationGraph>, Vec<AnimationNodeIndex>);

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let [_, scene, corpus, count, screenshot @ ..] = args.as_slice() else {
        panic!("usage: bevy-peer city|crowd CORPUS_DIR COUNT [SCREENSHOT.png]");
    };
    let corpus = std::fs::canonicalize(corpus).expect("the corpus folder");
    let count: usize = count.parse().expect("COUNT is a number");
    let is_city = scene == "city";

    let mut apps = new_engine(&corpus, is_city);
    let world = apps.main.world_mut();
    spawn_knights(world, if is_city { 44 } else { count });
    let target = is_city.then(|| spawn_city(world, &corpus, count));

    while !all_spawned(apps.main.world_mut()) {
        frame(&mut apps);
    }
    for _ in 0..WARM_UP_FRAMES {
        frame(&mut apps);
    }
    let (mut cpu, mut total): (Vec<f64>, Vec<f64>) = (0..TIMED_FRAMES).map(|_| frame(&mut apps)).unzip();
    cpu.sort_by(f64::total_cmp);
    total.sort_by(f64::total_cmp);
    println!(
        r#"{{"scene":"{scene}","count":{count},"median_ms":{:.3},"p99_ms":{:.3},"cpu_median_ms":{:.3}}}"#,
        total[TIMED_FRAMES / 2],
        total[TIMED_FRAMES * 99 / 100],
        cpu[TIMED_FRAMES / 2],
    );

    if let (Some(target), [path]) = (target, screenshot) {
        apps.main.world_mut().spawn(Screenshot::image(target)).observe(save_to_disk(path.clone()));
        for _ in 0..10 {
            frame(&mut apps);
        }
    }
}

fn new_engine(corpus: &Path, with_gpu: bool) -> SubApps {
    let mut gpu = WgpuSettings::default();
    if !with_gpu {
        gpu.backends = None;
    }
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(AssetPlugin { file_path: corpus.display().to_string(), ..default() })
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { render_creation: gpu.into(), synchronous_pipeline_compilation: true, ..default() }),
    )
    .add_systems(Update, start_gaits);
    app.finish();
    app.cleanup();
    std::mem::take(app.sub_apps_mut())
}

/// Runs one frame and returns the milliseconds until the CPU was done, and until the GPU was too.
fn frame(apps: &mut SubApps) -> (f64, f64) {
    let start = Instant::now();
    apps.update();
    let cpu = start.elapsed();
    if let Some(device) = apps.main.world().get_resource::<RenderDevice>() {
        let idle = PollType::Wait { submission_index: None, timeout: None };
        device.wgpu_device().poll(idle).expect("the GPU finishes the frame");
    }
    (cpu.as_secs_f64() * 1e3, start.elapsed().as_secs_f64() * 1e3)
}

fn all_spawned(world: &mut World) -> bool {
    world.query_filtered::<(), (With<WorldAssetRoot>, Without<Children>)>().iter(world).next().is_none()
}

fn start_gaits(
    mut commands: Commands,
    gait: Res<Gait>,
    mut players: Query<(Entity, &mut AnimationPlayer), Added<AnimationPlayer>>,
) {
    for (k, (entity, mut player)) in players.iter_mut().enumerate() {
        for &clip in &gait.1 {
            player.play(clip).repeat().set_weight(0.5).seek_to(k as f32 * 0.013 % 0.5);
        }
        commands.entity(entity).insert(AnimationGraphHandle(gait.0.clone()));
    }
}

/// The position of item `i` on a grid that is `width` items wide.
fn grid(i: usize, width: usize, spacing: f32) -> Vec3 {
    Vec3::new((i % width) as f32, 0.0, (i / width) as f32) * spacing
}

fn spawn_knights(world: &mut World, count: usize) {
    let assets = world.resource::<AssetServer>().clone();
    let clips = [WALKING_A, RUNNING_A].map(|i| assets.load(GltfAssetLabel::Animation(i).from_asset(KNIGHT)));
    let (graph, nodes) = AnimationGraph::from_clips(clips);
    let graph = world.resource_mut::<Assets<AnimationGraph>>().add(graph);
    world.insert_resource(Gait(graph, nodes));
    let knight = assets.load(GltfAssetLabel::Scene(0).from_asset(KNIGHT));
    for k in 0..count {
        let at = grid(k, 11, 6.0) + Vec3::new(3.0, 0.0, 3.0);
        world.spawn((WorldAssetRoot(knight.clone()), Transform::from_translation(at)));
    }
}

/// Spawns everything in the city but its knights, and returns the image that the camera draws to.
fn spawn_city(world: &mut World, corpus: &Path, count: usize) -> Handle<Image> {
    let assets = world.resource::<AssetServer>().clone();
    let mut names: Vec<String> = std::fs::read_dir(corpus.join("kit/dungeon"))
        .expect("the dungeon kit")
        .map(|entry| entry.expect("a kit file").file_name().to_string_lossy().into_owned())
        .filter(|name| name.ends_with(".glb"))
        .collect();
    names.sort();
    let kit: Vec<_> = names
        .iter()
        .map(|name| assets.load(GltfAssetLabel::Scene(0).from_asset(format!("kit/dungeon/{name}"))))
        .collect();
    let width = (count as f32).sqrt().ceil() as usize;
    for i in 0..count {
        let yaw = Quat::from_rotation_y(FRAC_PI_2 * (i % 4) as f32);
        let place = Transform::from_translation(grid(i, width, 6.0)).with_rotation(yaw);
        world.spawn((WorldAssetRoot(kit[i % kit.len()].clone()), place));
    }

    let ground = world.resource_mut::<Assets<Mesh>>().add(Plane3d::default().mesh().size(5000.0, 5000.0));
    let grey = world.resource_mut::<Assets<StandardMaterial>>().add(Color::srgb(0.5, 0.5, 0.5));
    world.spawn((Mesh3d(ground), MeshMaterial3d(grey), Transform::from_xyz(0.0, -0.2, 0.0)));

    for l in 0..256 {
        let light = PointLight { range: 10.0, intensity: 300_000.0, color: Color::srgb(1.0, 0.6, 0.3), ..default() };
        world.spawn((light, Transform::from_translation(grid(l, 16, 12.0) + Vec3::splat(3.0))));
    }
    world.spawn((
        DirectionalLight { illuminance: 2500.0, shadow_maps_enabled: true, ..default() },
        CascadeShadowConfigBuilder { num_cascades: 4, maximum_distance: 150.0, ..default() }.build(),
        Transform::default().looking_to(Vec3::new(-0.4, -1.0, -0.3), Vec3::Y),
    ));

    let size = Extent3d { width: 1920, height: 1080, depth_or_array_layers: 1 };
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
    image.texture_descriptor.usage |= TextureUsages::RENDER_ATTACHMENT;
    let image = world.resource_mut::<Assets<Image>>().add(image);
    world.spawn((
        Camera3d::default(),
        RenderTarget::from(image.clone()),
        Projection::Perspective(PerspectiveProjection { fov: 60f32.to_radians(), far: 1000.0, ..default() }),
        Transform::from_xyz(-10.0, 18.0, -10.0).looking_at(Vec3::new(60.0, 0.0, 60.0), Vec3::Y),
        (Hdr, Msaa::Off, Bloom::NATURAL, Tonemapping::AcesFitted, ScreenSpaceAmbientOcclusion::default()),
    ));
    image
}
