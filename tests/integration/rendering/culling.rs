//! Culling and levels of detail save work, and change nothing that can be seen.

use super::{film, hue, measured, scene, with_methods};
use crate::support::{Picture, corpus, has_gpu};

const PRINT_STATS: &str = "function Main.frame()
    local stats = rendering.stats(); print(stats.instances, stats.triangles, stats.uploaded_instances)
end";

fn column(said: &str, index: usize) -> Vec<u32> {
    said.lines().map(|line| line.split('\t').nth(index).unwrap().parse().unwrap()).collect()
}

#[test]
fn culling_changes_no_pixel_while_the_camera_and_the_walls_move() {
    if !has_gpu() {
        return;
    }
    let play = |culls: bool| {
        let project = scene(&format!(
            "rendering.configure({{ culls = {culls}, shadow_size = 256 }}); self.sun.rotation = quat.look(vector.create(-1, -2, -1))
            add(black, {{ Sky = {{}} }}); add({{ 0, -1.5, 0 }}, {{ Shape = {{ size = {{ 90, 1, 90 }} }} }})
            add({{ 0, 2, 0 }}, {{ PointLight = {{ casts_shadow = true }} }})
            for at = 0, 399 do
                local place = vector.create(at % 20 * 2 - 19, at % 3 * 0.7 - 0.45, math.floor(at / 20) * -2 + 15)
                add(place, {{ Shape = {{ kind = at % 2 == 0 and 'box' or 'sphere', colour = {{ at % 5 / 4, at % 7 / 6, 0.5 }} }} }})
            end
            self.wall = add({{ 0, 1, 2 }}, {{ Shape = {{ size = {{ 5, 5, 0.2 }} }} }})"
        ));
        let moves = "function Main:update()
            local tick = time.ticks()
            self.wall.enabled = tick % 8 ~= 5
            self.camera.position = vector.create(math.sin(tick * 0.7) * 3, tick == 9 and 12 or 0.5, 6)
            self.camera.rotation = quat.from_euler(tick == 9 and -0.8 or 0, tick == 12 and 3 or math.sin(tick * 0.4) * 0.6, 0)
        end";
        film(&with_methods(project, &format!("{moves}\n{PRINT_STATS}")), 16)
    };
    let [(culled, few), (whole, all)] = [true, false].map(play);
    let differing: Vec<usize> = culled.iter().zip(&whole).map(|(a, b)| a.count_differing(b, 0)).collect();
    assert_eq!(differing, [0; 16]);
    assert!(culled.windows(2).all(|pair| pair[0] != pair[1]));
    let [few, all] = [few, all].map(|said| column(&said, 0).iter().sum::<u32>());
    assert!(few > 0 && few * 2 < all, "{few} {all}");
}

#[test]
fn what_is_behind_a_wall_is_not_drawn() {
    if !has_gpu() {
        return;
    }
    let project = scene(
        "self.wall = add({ 0, 0, 2 }, { Shape = { size = { 9, 9, 0.2 } } })
        for at = 0, 24 do add({ at % 5 - 2, math.floor(at / 5) - 2, -3 }, { Shape = { size = vector.one * 0.5 } }) end",
    );
    let methods = format!("function Main:update() self.wall.enabled = time.ticks() < 6 end\n{PRINT_STATS}");
    let instances = column(&film(&with_methods(project, &methods), 12).1, 0);
    assert_eq!((instances[4], instances[11]), (1, 25), "{instances:?}");
}

#[test]
fn a_still_scene_uploads_nothing_and_a_move_uploads_what_moved() {
    if !has_gpu() {
        return;
    }
    let project = scene("for at = 1, 50 do self.last = add({ at, 0, 0 }, { Shape = {} }) end");
    let methods = format!(
        "function Main:update() if time.ticks() >= 8 then self.last.position += vector.one end end\n{PRINT_STATS}"
    );
    let uploads = column(&film(&with_methods(project, &methods), 14).1, 2);
    assert!(uploads.contains(&50) && uploads[6..8] == [0, 0] && uploads[13] == 1, "{uploads:?}");
}

const HILLS: &str = "local heights = {}
    for at = 0, 129 * 129 - 1 do heights[at + 1] = 0.5 + 0.25 * (math.sin(at % 129 * 0.21) + math.cos(math.floor(at / 129) * 0.17)) end
    add({ 0, -9, -60 }, { Terrain = { heights = heights, size = { 200, 5, 200 } } })
    self.sun.rotation = quat.look(vector.create(0, -1, -0.3))";

#[test]
fn levels_of_detail_stay_within_their_error_on_the_screen() {
    if !has_gpu() {
        return;
    }
    let play = |bias: u32| {
        let body =
            format!("{HILLS}; rendering.configure({{ lod_bias = {bias}, quality = 'high', antialiasing = false }})");
        let (mut pictures, said) = film(
            &with_methods(scene(&format!("{body}; add(black, {{ PostProcess = {{ bloom = 0 }} }})")), PRINT_STATS),
            5,
        );
        let picture = pictures.remove(4);
        let skyline: Vec<i32> =
            (0..160).map(|x| (0..120).find(|&y| picture.brightness(x, y) > 0).unwrap() as i32).collect();
        (skyline, column(&said, 1)[4])
    };
    let [(whole, all), (coarse, few)] = [0, 1].map(play);
    assert!(few * 2 < all, "{few} {all}");
    assert!(whole.iter().zip(&coarse).all(|(a, b)| (a - b).abs() <= 1), "{whole:?}\n{coarse:?}");
}

#[test]
fn terrain_has_no_cracks_between_its_levels_of_detail() {
    if !has_gpu() {
        return;
    }
    for bias in [1, 4, 12] {
        let picture = Picture::of(&measured(&format!(
            "{HILLS}; rendering.configure({{ lod_bias = {bias} }}); local red = vector.create(1, 0, 0)
            add(black, {{ Sky = {{ zenith = red, horizon = red, ground = red, ambient = 0 }} }})
            self.camera.position = vector.create(0, 20, 0); self.camera:look_at(vector.create(9, -9, -40))"
        )));
        assert!((0..160).any(|x| hue(&picture, x, 0) == "r"), "the sky shows through any hole");
        assert!((0..160).all(|x| (45..120).all(|y| picture.at(x, y)[0] == 0)), "with a bias of {bias}");
    }
}

#[test]
fn a_level_of_detail_keeps_the_shading_of_flat_faces() {
    let Some(corpus) = corpus().filter(|_| has_gpu()) else { return };
    let [whole, coarse] = [0, 1].map(|bias| {
        let project = scene(&format!(
            "rendering.configure({{ lod_bias = {bias}, quality = 'high', antialiasing = false, show = 'normals' }})
            add({{ 0, 0, 3 }}, {{ Model = {{ source = 'assets/NormalTangentTest.gltf' }} }})"
        ));
        project.copy(&corpus.join("gltf/NormalTangentTest"), "assets");
        project.run("--headless --frames 1 --size 640x480 --screenshot shot.png").succeeds();
        Picture::open(&project.path("shot.png"))
    });
    assert!(whole.share(|[red, ..]| red > 170) > 0.01);
    assert!(whole.count_differing(&coarse, 24) < 1000, "{}", whole.count_differing(&coarse, 24));
}
