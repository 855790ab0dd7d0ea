//! Brings a limp ragdoll to rest. The solver goes by speeds, and in so long a chain some toe is always trembling. This goes
//! by how far the limbs really get.

use super::Doll;
use moonseed_assets::LimbMode;
use rapier3d::prelude::RigidBodySet;

/// It has come to rest once no limb has got this many metres in this many seconds. What creeps on for long is let off more.
const STILLNESS: (f32, f32) = (0.04, 0.4);
/// In 1/s.
const ANGULAR_DAMPING: f32 = 0.5;
/// Once it is down, and slower than this many metres a second, it is damped ever more: hardly at first, and after so many
/// seconds by so much. Otherwise a limb may swing or a head roll for a long time.
const SLOW: f32 = 1.0;
const THICKENING: (f32, f32) = (2.5, 30.0);

impl Doll {
    /// Returns whether it has been put to sleep.
    pub(super) fn settle(&mut self, bodies: &mut RigidBodySet, seconds: f32) -> bool {
        let is_limp = self.members().all(|(_, it)| it.mode == LimbMode::Limp && !bodies[it.body].is_sleeping());
        let is_slow =
            self.members().next().is_some_and(|(_, top)| bodies[top.body].linvel().length() < SLOW * self.scale);
        self.slow_for = if is_limp && is_slow { (self.slow_for + seconds).min(THICKENING.0) } else { 0.0 };
        let share = self.slow_for / THICKENING.0;
        let thickness = THICKENING.1 * share * share * share;
        for (_, member) in self.members() {
            if bodies[member.body].angular_damping() != ANGULAR_DAMPING + 2.0 * thickness {
                bodies[member.body].set_angular_damping(ANGULAR_DAMPING + 2.0 * thickness);
                bodies[member.body].set_linear_damping(thickness / 2.0);
            }
        }
        let reach = STILLNESS.0 * self.scale * (1.0 + 4.0 * thickness / THICKENING.1);
        let is_still = self.members().all(|(_, it)| bodies[it.body].center_of_mass().distance(it.mark) < reach);
        if !is_limp || !is_still {
            self.still_for = 0.0;
            self.members.iter_mut().flatten().for_each(|it| it.mark = bodies[it.body].center_of_mass());
            return false;
        }
        self.still_for += seconds;
        if self.still_for <= STILLNESS.1 {
            return false;
        }
        self.members().for_each(|(_, member)| bodies[member.body].sleep());
        self.still_for = 0.0;
        true
    }
}
