//! Reads a `.vox` file's scene graph. It has Z up, so all that comes out of it is turned to have Y up.

use super::chunks::Parsed;
use dot_vox::{Dict, SceneNode, Size};
use glam::{Affine3, Mat3, UVec3, Vec3};
use moonseed_assets::Node;
use moonseed_base::{Error, Result, fail};
use std::collections::HashMap;

const MAX_NODES: usize = 200_000;
const MAX_DEPTH: usize = 256;
const Y_UP: Mat3 = Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y);

/// From an object's cells, which count from its lowest corner with Y up, to the point that it turns about.
pub fn from_corner(size: Size) -> Vec3 {
    let size = UVec3::new(size.x, size.y, size.z);
    Y_UP * (Vec3::Y * size.y as f32 - (size / 2).as_vec3())
}

/// Two bits give the column of each of the first two rows, and three more the signs of all.
fn rotation(code: u8) -> Option<Mat3> {
    let (first, second) = (usize::from(code & 3), usize::from(code >> 2 & 3));
    let columns = (first != second && first < 3 && second < 3).then(|| [first, second, 3 - first - second])?;
    let row = |index: usize| Vec3::AXES[columns[index]] * if code >> (4 + index) & 1 == 1 { -1.0 } else { 1.0 };
    Some(Mat3::from_cols(row(0), row(1), row(2)).transpose())
}

fn transform(frame: &Dict, voxel_size: f32) -> Option<Affine3> {
    let turn = frame.get("_r").map_or(Some(Mat3::IDENTITY), |code| rotation(code.trim().parse().ok()?))?;
    let parts = frame.get("_t").map_or("0 0 0", String::as_str).split_whitespace().map(|part| part.parse::<i32>().ok());
    let shift: [i32; 3] = parts.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let shift = Y_UP * Vec3::from_array(shift.map(|part| part as f32)) * voxel_size;
    Some(Affine3::from_mat3_translation(Y_UP * turn * Y_UP.transpose(), shift))
}

fn frame_number(attributes: &Dict) -> u32 {
    attributes.get("_f").and_then(|number| number.parse().ok()).unwrap_or(0)
}

pub fn is_animated(Parsed { data, .. }: &Parsed) -> bool {
    let has_frames = |node: &SceneNode| match node {
        SceneNode::Transform { frames, .. } => frames.len() > 1,
        SceneNode::Shape { models, .. } => models.len() > 1,
        SceneNode::Group { .. } => false,
    };
    data.scenes.iter().any(has_frames) || data.scenes.is_empty() && data.models.len() > 1
}

/// Each node's mesh is the index of an object.
pub fn read(parsed: &Parsed, voxel_size: f32) -> Result<Vec<Node>> {
    let (data, mut nodes) = (&parsed.data, vec![Node::new("", None, Affine3::IDENTITY)]);
    let Some(&root) = parsed.node_ids.iter().min() else {
        // Any further objects of such a file are the frames of an animation.
        let standing = |it: &dot_vox::Model| Affine3::from_translation(Vec3::Y * (it.size.z / 2) as f32 * voxel_size);
        nodes.extend(
            data.models.first().map(|first| Node { mesh: Some(0), ..Node::new("#0", Some(0), standing(first)) }),
        );
        return Ok(nodes);
    };
    let by_id: HashMap<u32, &SceneNode> = parsed.node_ids.iter().copied().zip(&data.scenes).collect();
    let is_hidden = |attributes: &Dict| attributes.get("_hidden").is_some_and(|value| value == "1");
    let layers: HashMap<u32, bool> =
        parsed.layer_ids.iter().zip(&data.layers).map(|(id, it)| (*id, is_hidden(&it.attributes))).collect();
    let (mut stack, mut visits) = (vec![(root, 0, 0)], 0);
    while let Some((id, parent, depth)) = stack.pop() {
        visits += 1;
        if depth > MAX_DEPTH {
            fail!("scene node {id} lies on a cycle, or more than {MAX_DEPTH} deep");
        } else if visits + stack.len() > MAX_NODES {
            fail!("the scene is over the limit of {MAX_NODES} nodes, or has a cycle");
        }
        match by_id.get(&id).ok_or_else(|| Error::new(format!("scene node {id} is out of range")))? {
            SceneNode::Group { children, .. } => {
                stack.extend(children.iter().rev().map(|child| (*child, parent, depth + 1)))
            }
            SceneNode::Transform { attributes, frames, child, layer_id } => {
                let first = frames.iter().min_by_key(|frame| frame_number(&frame.attributes));
                let local = first.map_or(Some(Affine3::IDENTITY), |it| transform(&it.attributes, voxel_size));
                let local =
                    local.ok_or_else(|| Error::new(format!("scene node {id} has a damaged rotation or position")))?;
                let is_shown = nodes[parent].is_shown && !is_hidden(attributes) && layers.get(layer_id) != Some(&true);
                let name: String =
                    attributes.get("_name").into_iter().flat_map(|name| name.chars().take(256)).collect();
                stack.push((*child, nodes.len(), depth + 1));
                nodes.push(Node { is_shown, ..Node::new(&name, Some(parent as u32), local) });
            }
            SceneNode::Shape { models, .. } => {
                let first = models.iter().min_by_key(|model| frame_number(&model.attributes));
                let Some(object) = first.map(|model| model.model_id) else { continue };
                if object as usize >= data.models.len() {
                    fail!("object {object} is out of range: there are {}", data.models.len());
                }
                let name =
                    Some(nodes[parent].name.clone()).filter(|name| !name.is_empty()).unwrap_or(format!("#{object}"));
                let node = Node::new(&name, Some(parent as u32), Affine3::IDENTITY);
                nodes.push(Node { mesh: Some(object), is_shown: nodes[parent].is_shown, ..node });
            }
        }
    }
    Ok(nodes)
}
