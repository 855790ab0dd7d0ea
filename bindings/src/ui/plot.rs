use super::{Text, remember, to_colour};
use egui::{Color32, Ui};
use egui_plot::{Bar, BarChart, Corner, Legend, Line, Plot};
use moonseed_base::{Colour, Reflect, Result, api, fail};

const MAX_POINTS: usize = 100_000;
const MAX_MAGNITUDE: f64 = 1e15;

/// One run of numbers in a plot.
#[derive(Reflect)]
struct PlotSeries {
    /// Shown in the legend.
    name: Text,
    /// The heights.
    values: Vec<f64>,
    /// Where each of those lies. Left out, they lie at 1, 2, 3 and so on.
    positions: Vec<f64>,
    /// Left out, each series gets another.
    colour: Option<Colour>,
    /// Draws bars, and not a line.
    bars: bool,
}

/// What a plot shows.
#[derive(Reflect)]
pub(crate) struct PlotOptions {
    /// What is plotted.
    series: Vec<PlotSeries>,
    /// It is as wide as there is room.
    #[field(default = 120.0, min = 16.0, max = 10000.0, unit = "points")]
    height: f32,
    /// Heights that are always in view.
    includes: Vec<f64>,
    /// Lets the user drag and zoom it.
    movable: bool,
    /// Shows numbers along the bottom.
    #[field(default = true)]
    shows_positions: bool,
}

/// This draws numbers.
#[api(class = "Ui")]
impl PlotWidgets {
    /// Adds a plot of lines and bars, with at most 100,000 values within ±1e15.
    fn plot(ui: &mut Ui, label: Text, options: PlotOptions) -> Result<()> {
        let PlotOptions { series, height, includes, movable, shows_positions } = options;
        if series.iter().map(|it| it.values.len()).sum::<usize>() > MAX_POINTS {
            fail!("argument 'options': a plot takes at most {MAX_POINTS} values");
        } else if series.iter().any(|it| !it.positions.is_empty() && it.positions.len() != it.values.len()) {
            fail!("argument 'options': a series has as many positions as values, or none");
        }
        let mut numbers = series.iter().flat_map(|it| it.values.iter().chain(&it.positions)).chain(&includes);
        if let Some(number) = numbers.find(|it| it.abs() > MAX_MAGNITUDE) {
            fail!("argument 'options': a plot's numbers lie within ±{MAX_MAGNITUDE:e}, and {number:e} does not");
        }
        let mut plot = Plot::new(&label.0).height(height).show_axes([shows_positions, true]).allow_scroll(false);
        plot = plot.show_grid([shows_positions, true]);
        plot = plot.allow_drag(movable).allow_zoom(movable).allow_boxed_zoom(movable).allow_axis_zoom_drag(movable);
        if series.iter().any(|it| !it.name.0.is_empty()) {
            plot = plot.legend(Legend::default().position(Corner::LeftTop));
        }
        let shown = includes.into_iter().fold(plot, Plot::include_y).show(ui, |plot| {
            for PlotSeries { name, values, positions, colour, bars } in series {
                let place = |index: usize| positions.get(index).map_or(index as f64 + 1.0, |&at| at);
                let points = values.iter().enumerate().map(|(index, &value)| [place(index), value]);
                let colour = colour.map_or(Color32::TRANSPARENT, |colour| to_colour(colour, 1.0));
                match bars {
                    true => plot
                        .bar_chart(BarChart::new(name.0, points.map(|[x, y]| Bar::new(x, y)).collect()).color(colour)),
                    false => plot.line(Line::new(name.0, points.collect::<Vec<_>>()).color(colour)),
                }
            }
        });
        remember(shown.response.accessible_name(label.0));
        Ok(())
    }
}
