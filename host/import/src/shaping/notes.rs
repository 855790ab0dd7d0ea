//! Gives clips the events, sync markers and root motion of their descriptions.

use super::root_motion;
use moonseed_assets::{
    Clip, ClipEvent, Model, Node,
    description::{ClipNotes, ModelDescription},
};
use moonseed_base::{Result, did_you_mean, fail};

/// A time that is typed with three decimals may lie just past the last key.
const SLACK: f32 = 0.005;

fn find(model: &Model, wanted: Option<&str>) -> Result<usize> {
    let (clips, names) = (&model.clips, model.clip_names());
    match (wanted, names.iter().position(|name| Some(name.as_str()) == wanted)) {
        (_, Some(index)) => Ok(index),
        (None, _) if clips.len() == 1 => Ok(0),
        (None, _) => fail!("clip: the source has {} clips, so the description must name one", clips.len()),
        (Some(wanted), _) => {
            fail!("there is no clip '{wanted}'{}", did_you_mean(wanted, names.iter().map(String::as_str)))
        }
    }
}

pub fn add(model: &mut Model, description: &ModelDescription) -> Result<()> {
    for (name, notes) in &description.clips {
        let index = find(model, Some(name)).map_err(|error| error.context("its description"))?;
        annotate(&mut model.clips[index], notes, &model.nodes)
            .map_err(|error| error.context(format!("clip '{name}'")))?;
    }
    if let Some((name, notes)) = &description.only_clip {
        let index = find(model, name.as_deref())?;
        model.clips = vec![model.clips.swap_remove(index)];
        annotate(&mut model.clips[0], notes, &model.nodes)?;
    }
    Ok(())
}

fn annotate(clip: &mut Clip, notes: &ClipNotes, nodes: &[Node]) -> Result<()> {
    let length = clip.duration;
    let within = |noun: &str, name: &str, time: f32| match (0.0..=length + SLACK).contains(&time) {
        true => Ok(time.min(length)),
        false => fail!("the {noun} '{name}' has {time} s, and the clip runs from 0 to {length} s"),
    };
    for event in &notes.events {
        let (time, duration) =
            (within("event", &event.name, event.time)?, within("event", &event.name, event.duration)?);
        clip.events.push(ClipEvent { name: event.name.clone(), time, duration, payload: event.payload.to_string() });
    }
    clip.sync_markers.clone_from(&notes.sync_markers);
    for marker in &mut clip.sync_markers {
        marker.time = within("sync marker", &marker.name, marker.time)?;
    }
    clip.events.sort_by(|a, b| a.time.total_cmp(&b.time));
    clip.sync_markers.sort_by(|a, b| a.time.total_cmp(&b.time));
    for wanted in &notes.locators {
        let locator = root_motion::locate(clip, wanted, nodes);
        clip.locators.push(locator.map_err(|error| error.context(format!("the locator '{}'", wanted.name)))?);
    }
    let motion = notes.root_motion.as_ref().map(|wanted| root_motion::make(clip, wanted, nodes));
    clip.root_motion = motion.transpose().map_err(|error| error.context("root_motion"))?;
    Ok(())
}
