use super::{Text, from_points, last, remember};
use egui::{DragAndDrop, Sense, StrokeKind, Ui};
use glam::Vec3;
use moonseed_base::{Reflect, Result, Value, api};

/// What the user is doing with a widget.
#[derive(Reflect)]
pub(crate) struct WidgetResponse {
    /// The pointer is over it.
    hovered: bool,
    /// It has just been clicked.
    clicked: bool,
    /// It has just been clicked twice.
    double_clicked: bool,
    /// It has just been clicked with the right button.
    right_clicked: bool,
    /// A button that went down on it is still down.
    held: bool,
    /// A drag of it has just begun.
    drag_started: bool,
    /// A drag of it has just ended.
    drag_stopped: bool,
    /// How far it was dragged in this frame.
    drag: Vec3,
    /// How far the wheel has turned over it in this frame, in points.
    wheel: Vec3,
    /// Where the pointer is from its top left corner, while that is over it or holds it.
    pointer: Option<Vec3>,
    /// It has the keyboard.
    focused: bool,
    /// It has just lost the keyboard.
    lost_focus: bool,
    /// How large it is.
    size: Vec3,
}

struct Dragged {
    kind: String,
    payload: Value,
}

/// These are about what the user does.
#[api(class = "Ui")]
impl InteractionWidgets {
    /// What the user is doing with the last widget.
    fn response(ui: &mut Ui) -> Result<WidgetResponse> {
        let it = last()?;
        let wheel = if it.hovered() { ui.input(|input| input.smooth_scroll_delta()) } else { egui::Vec2::ZERO };
        // What is being dragged over it keeps it from being hovered.
        let passing =
            ui.ctx().pointer_latest_pos().filter(|_| it.contains_pointer() && DragAndDrop::has_any_payload(ui.ctx()));
        Ok(WidgetResponse {
            hovered: it.hovered(),
            clicked: it.clicked(),
            double_clicked: it.double_clicked(),
            right_clicked: it.secondary_clicked(),
            held: it.is_pointer_button_down_on(),
            drag_started: it.drag_started(),
            drag_stopped: it.drag_stopped(),
            drag: from_points(it.drag_delta()),
            wheel: from_points(wheel),
            pointer: it.interact_pointer_pos().or(it.hover_pos()).or(passing).map(|at| from_points(at - it.rect.min)),
            focused: it.has_focus(),
            lost_focus: it.lost_focus(),
            size: from_points(it.rect.size()),
        })
    }

    /// Gives the last widget a text that shows while the pointer rests on it. An empty one shows nothing.
    fn tooltip(_ui: &mut Ui, text: Text) -> Result<()> {
        let response = last()?;
        if !text.0.is_empty() {
            response.on_hover_text(&text.0).on_disabled_hover_text(text.0);
        }
        Ok(())
    }

    /// Scrolls the last widget into view.
    fn reveal(_ui: &mut Ui) -> Result<()> {
        last().map(|response| response.scroll_to_me(None))
    }

    /// Lets the user drag the last widget, with a copy of some plain data, onto a drop target of the same kind. The
    /// text follows the pointer.
    fn drag_source(ui: &mut Ui, kind: String, payload: Value, text: Option<Text>) -> Result<()> {
        let response = remember(last()?.interact(Sense::click_and_drag()));
        if response.dragged() {
            let (layer, text) = (response.layer_id, text.unwrap_or(Text(kind.clone())).0);
            egui::Tooltip::always_open(ui.ctx().clone(), layer, response.id, egui::PopupAnchor::Pointer)
                .gap(14.0)
                .show(|ui| ui.label(text));
        }
        response.dnd_set_drag_payload(Dragged { kind, payload });
        Ok(())
    }

    /// Has the last widget take what is dragged of one kind, and returns that in the frame in which it is dropped.
    /// Until then it has an outline, unless `is_marked` is false.
    fn drop_target(ui: &mut Ui, kind: String, is_marked: Option<bool>) -> Result<Value> {
        let response = last()?;
        if DragAndDrop::payload::<Dragged>(ui.ctx()).is_none_or(|it| it.kind != kind) || !response.contains_pointer() {
            return Ok(Value::Nil);
        }
        if is_marked != Some(false) {
            ui.painter().rect_stroke(response.rect, 3.0, ui.visuals().selection.stroke, StrokeKind::Outside);
        }
        Ok(response.dnd_release_payload::<Dragged>().map_or(Value::Nil, |dropped| dropped.payload.clone()))
    }

    /// What is being dragged of one kind, wherever it is.
    fn dragged(ui: &mut Ui, kind: String) -> Value {
        DragAndDrop::payload::<Dragged>(ui.ctx())
            .filter(|it| it.kind == kind)
            .map_or(Value::Nil, |it| it.payload.clone())
    }

    /// Real seconds since some moment, for what fades or blinks.
    fn time(ui: &mut Ui) -> f64 {
        ui.input(|input| input.time)
    }
}
