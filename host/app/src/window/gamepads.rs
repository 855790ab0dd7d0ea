//! From gilrs's events to the game's.

use gilrs::{Axis, EventType, Filter, Gilrs, GilrsBuilder, ev::filter::axis_dpad_to_button};
use moonseed_world::input::{Button, Devices, PadEvent, Stick};

/// `None` where the system has no way to reach any.
pub struct Gamepads(Option<Gilrs>);

fn button(button: gilrs::Button) -> Option<Button> {
    use gilrs::Button::*;
    Button::named(match button {
        South => "pad_south",
        East => "pad_east",
        West => "pad_west",
        North => "pad_north",
        DPadUp => "pad_up",
        DPadDown => "pad_down",
        DPadLeft => "pad_left",
        DPadRight => "pad_right",
        Select => "pad_select",
        Start => "pad_start",
        Mode => "pad_guide",
        LeftTrigger => "pad_left_bumper",
        RightTrigger => "pad_right_bumper",
        LeftThumb => "pad_left_stick",
        RightThumb => "pad_right_stick",
        // Triggers arrive as values.
        LeftTrigger2 | RightTrigger2 | C | Z | Unknown => return None,
    })
}

fn translate(event: EventType) -> Option<PadEvent> {
    Some(match event {
        EventType::Connected => PadEvent::Connected,
        EventType::Disconnected => PadEvent::Disconnected,
        EventType::ButtonPressed(which, _) => PadEvent::Button(button(which)?, true),
        EventType::ButtonReleased(which, _) => PadEvent::Button(button(which)?, false),
        EventType::ButtonChanged(gilrs::Button::LeftTrigger2, value, _) => PadEvent::Moved(Stick::LeftTrigger, value),
        EventType::ButtonChanged(gilrs::Button::RightTrigger2, value, _) => PadEvent::Moved(Stick::RightTrigger, value),
        EventType::AxisChanged(Axis::LeftStickX, value, _) => PadEvent::Moved(Stick::LeftX, value),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => PadEvent::Moved(Stick::LeftY, value),
        EventType::AxisChanged(Axis::RightStickX, value, _) => PadEvent::Moved(Stick::RightX, value),
        EventType::AxisChanged(Axis::RightStickY, value, _) => PadEvent::Moved(Stick::RightY, value),
        _ => return None,
    })
}

impl Gamepads {
    pub fn open(devices: &mut Devices) -> Self {
        // Its filters have a dead zone of their own.
        let gilrs = GilrsBuilder::new().with_default_filters(false).with_force_feedback(false).build();
        let gilrs = gilrs.inspect_err(|error| log::info!("going on without gamepads: {error}")).ok();
        for (number, _) in gilrs.iter().flat_map(Gilrs::gamepads) {
            devices.hear_gamepad(number.into(), PadEvent::Connected);
        }
        Self(gilrs)
    }

    /// Without the focus only plugging counts, since the rest is meant for another program.
    pub fn poll(&mut self, devices: &mut Devices, has_focus: bool) {
        let Some(gilrs) = &mut self.0 else { return };
        while let Some(raw) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            let counts = |event: &PadEvent| has_focus || matches!(event, PadEvent::Connected | PadEvent::Disconnected);
            translate(raw.event).filter(counts).into_iter().for_each(|it| devices.hear_gamepad(raw.id.into(), it));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_button_and_stick_that_a_game_can_bind_has_its_event() {
        use gilrs::Button::*;
        let code = South.to_nec().unwrap();
        let buttons = [
            South,
            East,
            West,
            North,
            DPadUp,
            DPadDown,
            DPadLeft,
            DPadRight,
            Select,
            Start,
            Mode,
            LeftTrigger,
            RightTrigger,
            LeftTrigger2,
            RightTrigger2,
            LeftThumb,
            RightThumb,
        ];
        let presses = buttons
            .into_iter()
            .flat_map(|it| [EventType::ButtonPressed(it, code), EventType::ButtonChanged(it, 1.0, code)]);
        let axes = [Axis::LeftStickY, Axis::LeftStickX, Axis::RightStickY, Axis::RightStickX];
        let tilts = axes.into_iter().zip([1.0, -1.0, 1.0, -1.0]);
        let tilts = tilts.flat_map(|(axis, sign)| [sign, -sign].map(|it| EventType::AxisChanged(axis, it, code)));
        let mut devices = Devices::default();
        let heard = presses.chain(tilts).filter_map(translate).map(|event| {
            devices.hear_gamepad(0, event);
            devices.sample(&Default::default(), [1, 1]).button.unwrap().name()
        });
        assert_eq!(Vec::from_iter(heard), Vec::from_iter(Button::names().filter(|it| it.starts_with("pad_"))));
    }
}
