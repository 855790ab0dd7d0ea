use super::{OfTab, Text, from_points, to_points};
use crate::raw::Callback;
use egui::{Id, Ui, WidgetText};
use egui_dock::{DockArea, DockState, Node, NodeIndex, Split, Style, Surface, SurfaceIndex, TabIndex, TabViewer, Tree};
use glam::Vec3;
use moonseed_base::{Reflect, Result, Value, api, fail};
use std::collections::BTreeSet;

/// The tree is kept as a heap, so its size doubles with each level.
const MAX_SPLITS: u32 = 12;

/// Tabs, or two parts beside or above each other.
#[derive(Reflect)]
pub(crate) struct DockLayout {
    /// The titles of the tabs. Each stands once in the whole layout.
    tabs: Vec<String>,
    /// The one of them that is in front.
    active: Option<String>,
    /// In place of tabs, two layouts.
    parts: Vec<Value>,
    /// Puts the first part above the second, and not left of it.
    stacked: bool,
    /// How much the first part gets.
    #[field(default = 0.5, min = 0.0, max = 1.0)]
    share: f32,
    /// In the outermost layout, those of the windows that the user has torn off.
    windows: Vec<Value>,
    /// A window's top left corner.
    position: Option<Vec3>,
    /// A window's size.
    #[field(min = 0.0, max = 100000.0)]
    size: Option<Vec3>,
}

/// egui's state, and the layouts that stand for it: the one that it has last given, and the one that it was made from.
#[derive(Clone)]
struct Kept {
    state: DockState<String>,
    layouts: Vec<Value>,
}

impl DockLayout {
    /// Leaves out the parts that have no tabs, and the tabs that have been seen.
    fn pruned(mut self, seen: &mut BTreeSet<String>, depth: u32) -> Result<Option<Pruned>> {
        if self.parts.len() > 2 || depth > MAX_SPLITS {
            fail!("a layout has at most two parts, and those nest at most {MAX_SPLITS} deep");
        }
        self.tabs.retain(|tab| seen.insert(tab.clone()));
        let mut parts = Vec::new();
        for part in &self.parts {
            parts.extend(Self::from_value(part).map_err(|error| error.within("parts"))?.pruned(seen, depth + 1)?);
        }
        Ok(match <[Pruned; 2]>::try_from(parts) {
            Ok(both) => Some(Pruned::Split(self, Box::new(both))),
            Err(mut fewer) => fewer.pop().or((!self.tabs.is_empty()).then_some(Pruned::Tabs(self))),
        })
    }
}

enum Pruned {
    Tabs(DockLayout),
    Split(DockLayout, Box<[Pruned; 2]>),
}

impl Pruned {
    /// Puts it in the place of a leaf.
    fn plant(self, tree: &mut Tree<String>, at: NodeIndex) {
        match self {
            Self::Tabs(layout) => {
                let active = layout.tabs.iter().position(|tab| Some(tab) == layout.active.as_ref());
                tree[at] = Node::leaf_with(layout.tabs);
                let _ = tree.set_active_tab(at, TabIndex(active.unwrap_or(0)));
            }
            Self::Split(layout, parts) => {
                let split = if layout.stacked { Split::Below } else { Split::Right };
                let places = tree.split(at, split, layout.share, Node::leaf(String::new()));
                parts.into_iter().zip(places).for_each(|(part, at)| part.plant(tree, at));
            }
        }
    }
}

fn build(layout: &Value) -> Result<DockState<String>> {
    let (mut layout, mut seen) = (DockLayout::from_value(layout)?, BTreeSet::new());
    let (windows, main) = (std::mem::take(&mut layout.windows), layout.pruned(&mut seen, 0)?);
    let mut state = DockState::new(main.iter().map(|_| String::new()).collect());
    match main {
        Some(main) => main.plant(state.main_surface_mut(), NodeIndex::root()),
        None => *state.main_surface_mut() = Tree::default(),
    }
    for window in &windows {
        let window = DockLayout::from_value(window).map_err(|error| error.within("windows"))?;
        let (position, size) = (window.position, window.size);
        let Some(contents) = window.pruned(&mut seen, 0)? else { continue };
        let surface = state.add_window(vec![String::new()]);
        contents.plant(&mut state[surface], NodeIndex::root());
        if let Some(window) = state.get_window_state_mut(surface) {
            position.map(|position| window.set_position(to_points(position).to_pos2()));
            size.map(|size| window.set_size(to_points(size)));
        }
    }
    Ok(state)
}

fn describe(tree: &Tree<String>, at: NodeIndex) -> DockLayout {
    match tree.iter().nth(at.0) {
        Some(Node::Leaf(leaf)) => DockLayout {
            tabs: leaf.tabs.clone(),
            active: leaf.tabs.get(leaf.active.0).cloned(),
            ..DockLayout::default()
        },
        Some(node @ (Node::Vertical(split) | Node::Horizontal(split))) => DockLayout {
            parts: [at.left(), at.right()].map(|part| describe(tree, part).to_value()).into(),
            stacked: node.is_vertical(),
            share: split.fraction.clamp(0.0, 1.0),
            ..DockLayout::default()
        },
        _ => DockLayout::default(),
    }
}

fn describe_all(state: &DockState<String>, context: &egui::Context) -> DockLayout {
    let window = |(index, surface): (SurfaceIndex, &Surface<String>)| {
        let Surface::Window(tree, _) = surface else { return None };
        // egui_dock leaves a window's own `rect` unset, and this is its id for the window.
        let rect = context.memory(|memory| memory.area_rect(Id::unique(format!("window {index:?}"))));
        let rect = rect.filter(|rect| rect.is_positive() && rect.is_finite());
        let (position, size) = (rect.map(|it| from_points(it.min.to_vec2())), rect.map(|it| from_points(it.size())));
        Some(DockLayout { position, size, ..describe(tree, NodeIndex::root()) }.to_value())
    };
    DockLayout {
        windows: state.iter_surfaces_indexed().filter_map(window).collect(),
        ..describe(state.main_surface(), NodeIndex::root())
    }
}

struct Tabs<'a>(&'a Callback<'a, OfTab>);

impl TabViewer for Tabs<'_> {
    type Tab = String;

    fn id(&mut self, tab: &mut String) -> Id {
        Id::unique(("tab", tab))
    }

    fn title(&mut self, tab: &mut String) -> WidgetText {
        tab.as_str().into()
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut String) {
        self.0.fill_alone(ui, tab);
    }

    fn scroll_bars(&self, _: &String) -> [bool; 2] {
        [false; 2]
    }
}

/// This docks.
#[api(class = "Ui")]
impl DockWidgets {
    /// Fills the container with tabs that the user can move, split, tear off and close. Returns the layout to pass in
    /// the next frame, which is plain data, and whether the user has changed it. An error in a tab shows there and no further.
    fn dock(ui: &mut Ui, id: Text, layout: DockLayout, contents: &Callback<OfTab>) -> Result<(DockLayout, bool)> {
        let (key, layout) = (Id::unique(("dock", id.0)), layout.to_value());
        let kept = ui
            .data(|data| data.get_temp::<Kept>(key))
            .filter(|kept| kept.layouts.iter().any(|it| is_alike(it, &layout)));
        let before = kept.as_ref().map(|kept| kept.layouts[0].clone());
        let mut state =
            kept.map_or_else(|| build(&layout).map_err(|it| it.context("argument 'layout'")), |it| Ok(it.state))?;
        let mut style = Style::from_egui(ui.style());
        (style.main_surface_border_stroke, style.tab.tab_body.stroke) = (egui::Stroke::NONE, egui::Stroke::NONE);
        (style.dock_area_padding, style.separator.extra) = (None, 60.0);
        let area = DockArea::new(&mut state).id(key).style(style).window_bounds(ui.ctx().content_rect());
        area.show_leaf_close_all_buttons(false).show_leaf_collapse_buttons(false).show_inside(ui, &mut Tabs(contents));
        let now = describe_all(&state, ui.ctx());
        let is_changed = before.is_some_and(|before| !is_alike(&now.to_value(), &before));
        let layouts = [now.to_value()].into_iter().chain((!is_changed).then_some(layout)).collect();
        ui.data_mut(|data| data.insert_temp(key, Kept { state, layouts }));
        Ok((now, is_changed))
    }
}

/// An empty list comes back from Lua as an empty table.
fn is_alike(a: &Value, b: &Value) -> bool {
    let plain = |value: &Value| {
        value.map(&mut |it| it.as_list().filter(|items| items.is_empty()).map(|_| Value::List(Vec::new())))
    };
    plain(a) == plain(b)
}
