//! A bus's reverberation: kira's, added to the plain sound, and at rest while there is none.

use super::mixed_voice::{GLIDE, Level, glide};
use crate::BusLevels;
use kira::{
    Frame, Mix, Tween,
    effect::{
        Effect, EffectBuilder,
        reverb::{ReverbBuilder, ReverbHandle},
    },
    info::Info,
};
use std::sync::Arc;

/// By then the largest room has died away.
const LONGEST_TAIL: f64 = 20.0;
/// Keeps the echoes from dwindling into subnormal numbers, which are slow.
const BIAS: f32 = 1e-18;

pub(super) struct RoomBuilder(pub BusLevels);

pub(super) struct RoomHandle {
    reverb: ReverbHandle,
    amount: Arc<Level>,
}

struct Room {
    reverb: Box<dyn Effect>,
    wanted: Arc<Level>,
    amount: f32,
    echoes: Vec<Frame>,
    seconds_to_rest: f64,
}

fn feedback(levels: &BusLevels) -> f64 {
    0.6 + 0.38 * f64::from(levels.room_size)
}

fn damping(levels: &BusLevels) -> f64 {
    0.8 * f64::from(levels.damping)
}

impl RoomHandle {
    pub fn set(&mut self, levels: &BusLevels) {
        self.amount.set(levels.reverb);
        self.reverb.set_feedback(feedback(levels), Tween::default());
        self.reverb.set_damping(damping(levels), Tween::default());
    }
}

impl EffectBuilder for RoomBuilder {
    type Handle = RoomHandle;

    fn build(self) -> (Box<dyn Effect>, RoomHandle) {
        let builder = ReverbBuilder::new().feedback(feedback(&self.0)).damping(damping(&self.0)).mix(Mix::WET);
        let ((reverb, handle), wanted) = (builder.build(), Arc::<Level>::default());
        wanted.set(self.0.reverb);
        let room =
            Room { reverb, wanted: wanted.clone(), amount: self.0.reverb, echoes: Vec::new(), seconds_to_rest: 0.0 };
        (Box::new(room), RoomHandle { reverb: handle, amount: wanted })
    }
}

impl Effect for Room {
    fn init(&mut self, sample_rate: u32, buffer_size: usize) {
        self.echoes.reserve(buffer_size);
        self.reverb.init(sample_rate, buffer_size);
    }

    fn on_start_processing(&mut self) {
        self.reverb.on_start_processing();
    }

    fn process(&mut self, input: &mut [Frame], dt: f64, info: &Info) {
        let (wanted, share) = (self.wanted.get(), (dt / GLIDE).min(1.0) as f32);
        let is_fed = wanted > 0.0 && input.iter().any(|frame| *frame != Frame::ZERO);
        self.seconds_to_rest = if is_fed { LONGEST_TAIL } else { self.seconds_to_rest - dt * input.len() as f64 };
        if self.seconds_to_rest <= 0.0 {
            self.amount = wanted;
            return;
        }
        self.echoes.clear();
        self.echoes.extend(input.iter().map(|frame| {
            glide(&mut self.amount, wanted, share);
            *frame * self.amount + Frame::from_mono(BIAS)
        }));
        self.reverb.process(&mut self.echoes, dt, info);
        input.iter_mut().zip(&self.echoes).for_each(|(frame, echo)| *frame += *echo);
    }
}
