use super::{
    Contents, from_points,
    keys::{parse_keys, parse_modifier, wants_paste},
    lend, new_context, to_points,
};
use crate::raw::Callback;
use egui::{
    Context, Event, Modifiers, PointerButton, RawInput, Rect,
    accesskit::{self, Node, NodeId, Role, Toggled},
};
use glam::Vec3;
use moonseed_base::{Reflect, Result, api};
use moonseed_diagnostics::profile;
use std::{cell::RefCell, collections::HashMap};

const SCREEN: egui::Vec2 = egui::vec2(1280.0, 720.0);

#[derive(Default)]
struct Driver {
    context: Option<Context>,
    events: Vec<Event>,
    seconds: f64,
    /// In the order in which they were added.
    nodes: Vec<(NodeId, Node)>,
    focus: Option<NodeId>,
    copied: String,
    modifiers: Modifiers,
}

thread_local!(static DRIVER: RefCell<Driver> = RefCell::default());

/// A widget, as a spec finds it.
#[derive(Reflect)]
pub(crate) struct Widget {
    /// Its label, or its text.
    label: String,
    /// Like `button`, `label`, `check_box`, `slider` or `text_input`.
    role: String,
    /// Whether it is there to be used, and not just to be read.
    is_control: bool,
    /// The text that it holds.
    text: Option<String>,
    /// The number that it holds.
    number: Option<f64>,
    /// Whether it is ticked or selected.
    is_on: bool,
    /// Whether it can be used.
    is_enabled: bool,
    /// Whether it has the keyboard.
    is_focused: bool,
    /// Its top left corner.
    position: Vec3,
    /// How large it is.
    size: Vec3,
}

fn describe(node: &Node, is_focused: bool) -> Widget {
    let bounds = node.bounds().unwrap_or_default();
    let spell = |(at, letter): (usize, char)| {
        format!("{}{}", if at > 0 && letter.is_uppercase() { "_" } else { "" }, letter.to_lowercase())
    };
    Widget {
        label: node.label().or(node.value()).unwrap_or_default().into(),
        role: format!("{:?}", node.role()).char_indices().map(spell).collect(),
        is_control: egui::accessibility::is_input(node.role()),
        text: node.value().map(str::to_owned),
        number: node.numeric_value().filter(|number| number.is_finite()),
        is_on: node.toggled() == Some(Toggled::True),
        is_enabled: !node.is_disabled(),
        is_focused,
        position: from_points(egui::vec2(bounds.x0 as f32, bounds.y0 as f32)),
        size: from_points(egui::vec2(bounds.width() as f32, bounds.height() as f32)),
    }
}

fn in_order(update: accesskit::TreeUpdate) -> Vec<(NodeId, Node)> {
    let (mut by_id, mut found): (HashMap<_, _>, _) = (update.nodes.into_iter().collect(), Vec::new());
    let mut waiting: Vec<NodeId> = update.tree.iter().map(|tree| tree.root).collect();
    while let Some(id) = waiting.pop() {
        let Some(node) = by_id.remove(&id) else { continue };
        waiting.extend(node.children().iter().rev());
        if node.role() != Role::TextRun && node.label().or(node.value()).is_some_and(|label| !label.is_empty()) {
            found.push((id, node));
        }
    }
    found
}

/// Lets `engine.ui_test` find the widgets of a frame.
pub fn note_widgets(update: Option<accesskit::TreeUpdate>) {
    DRIVER.with_borrow_mut(|driver| {
        (driver.focus, driver.nodes) = (update.as_ref().map(|it| it.focus), update.map(in_order).unwrap_or_default());
    });
}

fn send(event: Event) {
    DRIVER.with_borrow_mut(|driver| driver.events.push(event));
}

/// Runs egui for a spec, with no window. Events wait for the next frame.
#[api(module = "engine.internal.ui_driver")]
impl UiDriverModule {
    /// Forgets all that egui knows.
    fn reset() {
        DRIVER.take();
    }

    /// Runs a frame that lasts some seconds.
    fn frame(seconds: f64, contents: &Callback<Contents>) {
        let (context, input) = DRIVER.with_borrow_mut(|driver| {
            driver.seconds += seconds;
            let (events, screen_rect) =
                (std::mem::take(&mut driver.events), Some(Rect::from_min_size(egui::Pos2::ZERO, SCREEN)));
            let context = driver.context.get_or_insert_with(|| {
                let context = new_context();
                context.enable_accesskit();
                context.all_styles_mut(|style| {
                    (style.animation_time, style.scroll_animation) = (0.0, egui::style::ScrollAnimation::none())
                });
                context
            });
            (context.clone(), RawInput { events, screen_rect, time: Some(driver.seconds), ..RawInput::default() })
        });
        let mut output = context.run_ui(input, |ui| lend(ui, || contents.call(&[])));
        let wants_paste = wants_paste(&output);
        output.textures_delta.clear();
        // So that a spec finds the shapes that could not be drawn.
        context.tessellate(output.shapes, output.pixels_per_point);
        profile::end_frame();
        note_widgets(output.platform_output.accesskit_update);
        DRIVER.with_borrow_mut(|driver| {
            driver.events.extend(wants_paste.then(|| Event::Paste(driver.copied.clone())));
            for command in output.platform_output.commands {
                if let egui::OutputCommand::CopyText(text) = command {
                    driver.copied = text;
                }
            }
        });
    }

    /// Those of the last frame that have a label or a text.
    fn widgets() -> Vec<Widget> {
        DRIVER.with_borrow(|driver| {
            driver.nodes.iter().map(|(id, node)| describe(node, driver.focus == Some(*id))).collect()
        })
    }

    /// What was last put on the clipboard.
    fn clipboard() -> String {
        DRIVER.with_borrow(|driver| driver.copied.clone())
    }

    /// Scrolls one of `widgets` into view.
    fn reveal(index: u32) {
        let found = DRIVER.with_borrow(|driver| driver.nodes.get((index as usize).wrapping_sub(1)).map(|(id, _)| *id));
        if let Some(target_node) = found {
            let (action, target_tree) = (accesskit::Action::ScrollIntoView, accesskit::TreeId::ROOT);
            send(Event::AccessKitActionRequest(accesskit::ActionRequest {
                action,
                target_tree,
                target_node,
                data: None,
            }));
        }
    }

    /// Moves the pointer.
    fn point(position: Vec3) {
        send(Event::PointerMoved(to_points(position).to_pos2()));
    }

    /// Presses or releases the left or the right button.
    fn button(position: Vec3, is_right: bool, pressed: bool) {
        let button = if is_right { PointerButton::Secondary } else { PointerButton::Primary };
        let modifiers = DRIVER.with_borrow(|driver| driver.modifiers);
        send(Event::PointerButton { pos: to_points(position).to_pos2(), button, pressed, modifiers });
    }

    /// Presses a key or a modifier, or lets go of it.
    fn hold(name: String, pressed: bool) -> Result<()> {
        let held = DRIVER.with_borrow(|driver| driver.modifiers);
        let Ok(it) = parse_modifier(&name) else {
            return parse_keys(&name)
                .map(|(_, key)| send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: held }));
        };
        let keep = |held: bool, is_named: bool| if is_named { pressed } else { held };
        let (ctrl, shift, alt) = (keep(held.ctrl, it.ctrl), keep(held.shift, it.shift), keep(held.alt, it.alt));
        let modifiers = Modifiers { ctrl, command: ctrl, shift, alt, mac_cmd: false };
        DRIVER.with_borrow_mut(|driver| driver.modifiers = modifiers);
        send(Event::ModifiersChanged(modifiers));
        Ok(())
    }

    /// Pastes a text, or else what is on the clipboard.
    fn paste(text: Option<String>) {
        send(Event::Paste(text.unwrap_or_else(|| DRIVER.with_borrow(|driver| driver.copied.clone()))));
    }

    /// Turns the wheel, by points.
    fn wheel(by: Vec3) {
        let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
        send(Event::MouseWheel {
            unit,
            delta: to_points(by),
            phase,
            source: egui::MouseWheelSource::Trackpad,
            modifiers: Modifiers::NONE,
        });
    }

    /// Presses keys, and lets go of them.
    fn press(keys: String) -> Result<()> {
        let (modifiers, key) = parse_keys(&keys)?;
        for pressed in [true, false] {
            send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
        Ok(())
    }

    /// Types a text.
    fn write(text: String) {
        send(Event::Text(text));
    }
}
