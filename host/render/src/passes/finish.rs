//! Turns the lit picture into the colours of the screen, and puts those where they belong.

use super::{Context, bloom, dispatch, meshes};
use crate::{
    layout::Pass,
    pipelines::{MeshPass, Program},
    targets::{LIGHT_FORMAT, PICTURE_FORMAT},
};
use anyhow::Result;
use glam::UVec2;
use moonseed_gpu::{Attachment, Commands, Image};
use moonseed_scene::{EffectStage, RenderTarget};
use std::rc::Rc;

/// A project's screen effect.
pub(crate) struct Effect {
    pub shader: Rc<str>,
    pub stage: EffectStage,
    /// The material that has its parameters.
    pub material: u32,
}

pub(crate) struct Destination<'a> {
    pub image: &'a Image,
    pub corner: UVec2,
    pub size: UVec2,
    /// A camera's target holds linear colours, for materials to read.
    pub is_linear: bool,
}

pub(crate) struct Finish<'a> {
    pub effects: &'a [Effect],
    pub antialiases: bool,
    pub shows: RenderTarget,
    pub destination: Destination<'a>,
}

/// A pass from one picture to the next: its name, its program and its option.
type Step = (&'static str, Program, u32);

fn engines(name: &'static str, shader: &'static str, option: u32) -> Step {
    (name, Program::Compute(shader, &[]), option)
}

fn effect_steps(context: &Context, effects: &[Effect], stage: EffectStage) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    for effect in effects.iter().filter(|effect| effect.stage == stage) {
        let program = Program::Effect(effect.shader.clone());
        steps.extend(context.stage.pipelines.find(&program)?.map(|_| ("effects", program, effect.material)));
    }
    Ok(steps)
}

fn mark_outlines(commands: &mut Commands, context: &Context, view: u32) -> Result<u32> {
    let image = &*context.targets.spares.get(commands, ("outline", 0), context.frame.size, PICTURE_FORMAT)?;
    commands.render(&[Attachment { image, clears: true }], |commands| {
        meshes::draw(commands, context, MeshPass::Outline, view, false)
    })?;
    commands.end_pass("outline");
    Ok(image.texture_index())
}

/// Makes a picture of one of the render targets.
pub(crate) fn inspect(commands: &mut Commands, context: &Context, target: RenderTarget) -> Result<Rc<Image>> {
    let image =
        context.targets.spares.get(commands, ("inspected", target as usize), context.frame.size, PICTURE_FORMAT)?;
    context.compute(
        commands,
        "inspect.comp",
        &Pass { option: target as u32, ..context.between(&context.targets.light, &image) },
    )?;
    Ok(image)
}

/// Runs all that works on linear light. Returns the outcome if that is no longer the camera's own image, and the steps that
/// are left.
fn prepare(commands: &mut Commands, context: &Context, finish: &Finish) -> Result<(Option<Rc<Image>>, Vec<Step>)> {
    if finish.shows != RenderTarget::Picture {
        return Ok((None, vec![engines("inspect", "inspect.comp", finish.shows as u32)]));
    }
    let (frame, mut light) = (&context.frame, None::<Rc<Image>>);
    for (index, (name, program, option)) in
        effect_steps(context, finish.effects, EffectStage::Light)?.into_iter().enumerate()
    {
        let next = context.targets.spares.get(commands, ("light", index % 2), frame.size, LIGHT_FORMAT)?;
        let constants = Pass { option, ..context.between(light.as_deref().unwrap_or(&context.targets.light), &next) };
        dispatch(commands, context.stage.pipelines, &program, &constants)?;
        commands.end_pass(name);
        light = Some(next);
    }
    let lit = light.as_deref().unwrap_or(&context.targets.light);
    let bloom = if frame.bloom > 0.0 { bloom::run(commands, context, lit)?.texture_index() } else { frame.white };
    if frame.adapts != 0 {
        context.compute_groups(
            commands,
            "exposure.comp",
            &Pass { source: lit.texture_index(), ..context.constants },
            [1, 1],
        )?;
        commands.end_pass("exposure");
    }
    let mut steps = vec![engines("tone_map", "tone_map.comp", bloom)];
    steps.extend(finish.antialiases.then(|| engines("antialias", "antialias.comp", 0)));
    steps.extend(effect_steps(context, finish.effects, EffectStage::Picture)?);
    for view in context.views.outline.clone() {
        steps.push(engines("outline", "outline.comp", mark_outlines(commands, context, view)?));
    }
    Ok((light, steps))
}

pub(crate) fn run(commands: &mut Commands, context: &Context, finish: &Finish) -> Result<()> {
    let (light, mut steps) = prepare(commands, context, finish)?;
    let Destination { image, corner, size, is_linear } = finish.destination;
    if is_linear || size != context.frame.size {
        steps.push(engines("resample", "resample.comp", is_linear.into()));
    }
    let mut source = light.as_deref().unwrap_or(&context.targets.light).texture_index();
    for (index, (name, program, option)) in steps.iter().enumerate() {
        let mut constants =
            Pass { source, target: image.storage_index(), option: *option, corner, size, ..context.constants };
        if index + 1 < steps.len() {
            let next =
                context.targets.spares.get(commands, ("picture", index % 2), context.frame.size, PICTURE_FORMAT)?;
            (constants.target, constants.corner, constants.size) =
                (next.storage_index(), UVec2::ZERO, context.frame.size);
            source = next.texture_index();
        }
        dispatch(commands, context.stage.pipelines, program, &constants)?;
        commands.end_pass(name);
    }
    Ok(())
}
