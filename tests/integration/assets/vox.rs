//! MagicaVoxel files.

use crate::support::sources::*;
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
fn each_fault_is_named() {
    let (block, whole) = (Vox::block([2; 3]), Vox::block([2; 3]).bytes());
    for (bytes, cause) in [
        (whole[..whole.len() - 1].to_vec(), "the file is cut short"),
        (Vox::default().object([2; 3], &[[5, 0, 0, 1]]).bytes(), "the voxel at 5, 0, 0 is out of range"),
        (block.clone().transform(0, 1, 0, &[], &[]).group(1, &[0]).bytes(), "lies on a cycle"),
        (block.clone().transform(0, 5, 0, &[], &[]).bytes(), "scene node 5 is out of range"),
        (block.clone().transform(0, 1, 0, &[], &[]).shape(1, 3).bytes(), "object 3 is out of range"),
        (block.transform(0, 1, 0, &[], &[("_r", "0")]).shape(1, 0).bytes(), "a damaged rotation"),
    ] {
        assert_refused("a.vox", bytes, cause);
    }
}
