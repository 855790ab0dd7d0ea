//! MagicaVoxel files.

use crate::support::{Project, sources::*};
use glam::{IVec3, Vec3, vec3};
use moonseed_assets::{Bounds, Model, Origin, voxels::VoxelScene};
use std::sync::Arc;

fn open(file: &Vox) -> (Arc<Model>, Arc<VoxelScene>) {
    let model: Arc<Model> = import("a.vox", file.bytes());
    let Origin::Vox(scene) = model.origin.clone() else { panic!("it has no voxels") };
    (model, scene)
}

#[track_caller]
fn assert_spans(bounds: Bounds, min: Vec3, max: Vec3) {
    assert!(bounds.min.abs_diff_eq(min, 1e-5) && bounds.max.abs_diff_eq(max, 1e-5), "{bounds:?}");
}

#[test]
fn a_block_stands_on_the_ground_with_y_up_in_twelve_triangles() {
    let (model, _) = open(&Vox::block([4, 2, 7]));
    assert_spans(model.bounds(), vec3(-0.2, 0.0, -0.1), vec3(0.2, 0.7, 0.1));
    assert_eq!(model.geometries[0].triangles().len(), 12);
}

#[test]
fn the_scene_graph_places_turns_names_and_hides() {
    // A bar along X with another index at its end, and nodes that are not in the order of their ids.
    let bar = Vox::default().object([4, 2, 2], &[[0, 0, 0, 1], [1, 0, 0, 1], [2, 0, 0, 1], [3, 0, 0, 2]]);
    let file = bar.transform(0, 9, -1, &[], &[("_t", "100 0 0")]).shape(7, 0).group(9, &[1, 2, 3]);
    // Its rows are (0, -1, 0), (1, 0, 0) and (0, 0, 1): a quarter turn about Z.
    let file = file.transform(1, 7, 0, &[("_name", "Bar")], &[("_r", "17"), ("_t", "0 10 5")]);
    let file = file.transform(2, 7, 0, &[("_hidden", "1")], &[]).transform(3, 7, 4, &[], &[]);
    let (model, scene) = open(&file.properties("LAYR", 4, &[("_hidden", "1")]));
    assert_eq!(model.part_names(), ["Bar"]);
    assert_spans(model.bounds(), vec3(10.0, 0.4, -1.2), vec3(10.1, 0.5, -0.8));
    let mut copy = scene.editable().unwrap().clone();
    assert_eq!((copy.grid.count(), copy.grid.get(IVec3::new(100, 4, -12))), (4, 2));
    assert_spans(copy.build().bounds(), model.bounds().min, model.bounds().max);
}

#[test]
fn the_palette_has_colours_metal_light_and_glass() {
    let colours: Vec<u8> = (0..=255).flat_map(|index| [index, 51, 0, 255]).collect();
    let file = Vox::default().object([2, 1, 1], &[[0, 0, 0, 1], [1, 0, 0, 4]]).chunk("RGBA", &[colours]);
    let file = file.properties("MATL", 2, &[("_type", "_metal"), ("_metal", "0.75"), ("_rough", "0.25")]);
    let file = file.properties("MATL", 3, &[("_type", "_emit"), ("_emit", "0.5"), ("_flux", "2")]);
    let (model, scene) = open(&file.properties("MATL", 4, &[("_type", "_glass"), ("_weight", "0.75")]));
    let entries = &scene.palette.0;
    assert_eq!((entries[1].colour.0, entries[52].colour.0), (vec3(0.0, 0.2, 0.0), vec3(0.2, 0.2, 0.0)));
    assert_eq!(
        (entries[2].metallic, entries[2].roughness, entries[3].emission, entries[4].opacity),
        (0.75, 0.25, 4.0, 0.25)
    );
    assert_eq!((model.materials[0].emissive, model.materials[0].textures().count()), (Vec3::splat(4.0), 3));
    // The solid voxel shows through the glass, and the glass has no face against it.
    assert_eq!(model.geometries.iter().map(|it| it.triangles().len()).collect::<Vec<_>>(), [12, 10]);

    let (_, plain) = open(&Vox::block([1; 3]));
    assert_eq!([1, 2].map(|index| plain.palette.0[index].colour.0), [Vec3::ONE, vec3(1.0, 1.0, 0.8)]);
}

#[test]
fn an_odd_side_turns_about_the_corner_below_its_middle() {
    for (rotation, min, max) in [("4", -0.1, 0.2), ("20", -0.2, 0.1)] {
        let file = Vox::block([3, 2, 2]).transform(0, 1, 0, &[], &[("_r", rotation)]).shape(1, 0);
        assert_spans(open(&file).0.bounds(), vec3(min, -0.1, -0.1), vec3(max, 0.1, 0.1));
    }
}

#[test]
fn indices_are_those_that_the_editor_shows() {
    let mut order: Vec<u8> = (1..=255).chain([0]).collect();
    order[..3].rotate_left(1);
    let file = Vox::block([1; 3]).properties("MATL", 1, &[("_type", "_metal"), ("_metal", "1")]);
    let (_, scene) = open(&file.clone().chunk("IMAP", &[order]));
    let entry = scene.palette.0[3];
    assert_eq!((scene.objects[0].0[0][3], entry.colour.0, entry.metallic), (3, Vec3::ONE, 1.0));
    // A map that leaves some index without a place is no order.
    assert_eq!(open(&file.chunk("IMAP", &[vec![1; 256]])).1.objects[0].0[0][3], 1);
}

#[test]
fn an_old_material_has_its_weight_and_roughness() {
    let [weight, plastic, roughness] = [0.5_f32, 1.0, 0.75].map(|it| it.to_bits() as i32);
    let (_, scene) = open(&Vox::block([1; 3]).chunk("MATT", &[words(&[1, 1, weight, 0b11, plastic, roughness])]));
    assert_eq!((scene.palette.0[1].metallic, scene.palette.0[1].roughness), (0.5, 0.75));
}

#[test]
fn what_other_programs_write_is_read() {
    // A cell of index 0, a root that comes last, and a name in Latin-1.
    let file = Vox::default().object([2; 3], &[[1, 0, 1, 1], [0, 1, 0, 0]]).shape(1, 0);
    let mut file = file.transform(0, 1, 0, &[("_name", "T?r")], &[("_t", "10 0 0")]);
    let at = file.0.iter().position(|byte| *byte == b'?').unwrap();
    file.0[at] = 0xfc;
    file.0.extend([b"ACME", &words(&[0, 12])[..], b"SIZE", &words(&[0, 0])].concat());
    let (model, _) = open(&file);
    assert_eq!(model.part_names(), ["T\u{fffd}r"]);
    assert_spans(model.bounds(), vec3(1.0, 0.0, 0.0), vec3(1.1, 0.1, 0.1));
}

#[test]
fn an_animation_shows_its_first_frame_and_what_is_left_out_is_named() {
    let frames = [dictionary(&[("_f", "5"), ("_t", "50 0 0")]), dictionary(&[("_f", "0")])].concat();
    let moving = Vox::block([2; 3]).chunk("nTRN", &[words(&[0, 0, 1, -1, 0, 2]), frames]).shape(1, 0);
    assert_spans(open(&moving).0.bounds(), Vec3::splat(-0.1), Vec3::splat(0.1));

    let warnings = |file: Vox| Project::with_files([("a.vox", file.bytes())]).warnings_of("a.vox");
    for file in [moving, Vox::block([2; 3]).object([1; 3], &[])] {
        assert_eq!(warnings(file), ["a.vox: its animation is left out, and it shows the first frame"]);
    }
    let with_cloud = |index| Vox::block([1; 3]).properties("MATL", index, &[("_type", "_media")]);
    assert_eq!(warnings(with_cloud(1)), ["a.vox: its voxels of a cloud material are solid"]);
    assert!(warnings(with_cloud(2)).is_empty());
}

#[test]
fn each_fault_is_named() {
    let (block, whole) = (Vox::block([2; 3]), Vox::block([2; 3]).bytes());
    for (bytes, cause) in [
        (whole[..whole.len() - 1].to_vec(), "the file is cut short"),
        (Vox::default().object([2; 3], &[[5, 0, 0, 1]]).bytes(), "the voxel at 5, 0, 0 is out of range"),
        (block.clone().transform(0, 1, 0, &[], &[]).group(1, &[0]).bytes(), "lies on a cycle"),
        (block.clone().transform(0, 5, 0, &[], &[]).bytes(), "scene node 5 is out of range"),
        (block.clone().transform(0, 1, 0, &[], &[]).shape(1, 3).bytes(), "object 3 is out of range"),
        (block.clone().chunk("RGBA", &[vec![0; 1023]]).bytes(), "its palette is damaged"),
        (block.clone().chunk("MATL", &[words(&[1, 5])]).bytes(), "one of its materials is damaged"),
        (block.transform(0, 1, 0, &[], &[("_r", "0")]).shape(1, 0).bytes(), "a damaged rotation"),
    ] {
        assert_refused("a.vox", bytes, cause);
    }
}
