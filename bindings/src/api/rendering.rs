use super::model::Changes;
use crate::{Host, host::Phase};
use glam::vec2;
use moonseed_base::{Result, api, fail};
use moonseed_scene::{Drawing, Graphics, Pick, RenderStats};

fn check_drawing(host: &Host) -> Result<()> {
    if host.phase != Phase::Drawing && !host.editing.mode.is_shown {
        fail!("only a `frame` callback or a panel may call this, since the simulation must not depend on drawing");
    }
    Ok(())
}

/// How the game is drawn on this machine, and what has been drawn. Saved games and rewinds leave it alone.
#[api(module = "engine.rendering")]
impl RenderingModule {
    /// Changes the given settings, and leaves the others. They start as `graphics` in `scripts/conf.lua` has them.
    fn configure(host: &mut Host, changes: Changes<Graphics>) -> Result<()> {
        changes.laid_over(host.drawing.graphics.clone()).map(|changed| host.drawing.graphics = changed)
    }

    /// A copy of the settings.
    fn settings(host: &Host) -> Graphics {
        host.drawing.graphics.clone()
    }

    /// In a `frame` callback or a panel: asks what is drawn at a pixel, and returns a ticket for `picked`. The answer comes
    /// within three frames, so that nothing waits for the GPU. A frame takes 16.
    fn pick(host: &mut Host, x: f32, y: f32) -> Result<u32> {
        check_drawing(host)?;
        match host.drawing.ask(vec2(x, y)) {
            Some(ticket) => Ok(ticket),
            None => fail!("a frame can pick at most {} pixels", Drawing::MAX_PICKS_A_FRAME),
        }
    }

    /// In a `frame` callback or a panel: the answer for a ticket, or without one the newest; nil until it has come. The last
    /// 256 are kept.
    fn picked(host: &Host, ticket: Option<u32>) -> Result<Option<Pick>> {
        check_drawing(host)?;
        let answer = host.drawing.answer_to(ticket).cloned();
        Ok(answer.map(|pick| Pick { entity: pick.entity.filter(|&entity| host.world.is_alive(entity)), ..pick }))
    }

    /// In a `frame` callback or a panel: what one of the last three frames took.
    fn stats(host: &Host) -> Result<RenderStats> {
        check_drawing(host).map(|()| host.drawing.stats.clone())
    }
}
