//! Draws a map of one night, beside the share of intruders caught as all the nights go on.

use crate::Trial;
use crate::night::{DAWN, Moment, Night, Outcome};
use bt_runtime::{Vec2, vec2};
use plotters::coord::Shift;
use plotters::prelude::*;
use std::error::Error;
use std::time::Duration;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), Box<dyn Error>>;

const BLUE: RGBColor = RGBColor(0, 114, 178);
const ORANGE: RGBColor = RGBColor(213, 94, 0);
const GREY: RGBColor = RGBColor(110, 110, 110);
const FONT: (&str, u32) = ("sans-serif", 16);
const TITLE: (&str, u32) = ("sans-serif", 19);

pub fn draw(night: &Night, trials: &[[Trial; 2]; 2], svg: &mut String) -> Drawn {
    let page = SVGBackend::with_string(svg, (900, 560)).into_drawing_area();
    page.fill(&WHITE)?;
    let (left, right) = page.split_horizontally(480);
    draw_map(night, &left)?;
    for (pair, area) in trials.iter().zip(right.split_evenly((2, 1))) {
        draw_catches(pair, &area)?;
    }
    Ok(page.present()?)
}

fn draw_map(night: &Night, area: &Area) -> Drawn {
    let places = night.history.iter().flat_map(|at| [at.intruder, at.guards[0], at.guards[1]]);
    let (low, high) =
        places.fold((night.history[0].intruder, night.history[0].intruder), |(low, high), at| {
            (vec2(low.x.min(at.x), low.y.min(at.y)), vec2(high.x.max(at.x), high.y.max(at.y)))
        });
    let half = 0.5 * (high.x - low.x).max(high.y - low.y) + 5.0;
    let [low, high] = [-half, half].map(|offset| (low + high) / 2.0 + vec2(offset, offset));

    let (area, below) = area.split_vertically(504);
    let mut map = ChartBuilder::on(&area)
        .caption("One night: guards with a belief", TITLE)
        .margin(12)
        .build_cartesian_2d(low.x..high.x, low.y..high.y)?;
    let point = |at: Vec2| (at.x, at.y);
    map.draw_series([Rectangle::new([point(low), point(high)], GREY)])?;
    map.draw_series(night.yard.silos.iter().map(|silo| {
        let angles = (0..36).map(|step| (10.0 * step as f32).to_radians());
        let outline = angles.map(|angle| point(silo.edge(vec2(angle.cos(), angle.sin()), 0.0)));
        Polygon::new(Vec::from_iter(outline), GREY.mix(0.25))
    }))?;

    let path = |moments: &[Moment], place: &dyn Fn(&Moment) -> Vec2, style: ShapeStyle| {
        PathElement::new(Vec::from_iter(moments.iter().map(place).map(point)), style)
    };
    let (history, intruder) = (&night.history[..], |moment: &Moment| moment.intruder);
    map.draw_series(
        [0, 1].map(|guard| path(history, &|at| at.guards[guard], BLUE.stroke_width(2))),
    )?;
    map.draw_series([path(history, &intruder, ORANGE.stroke_width(1))])?;
    let in_sight = history.chunk_by(|a, b| a.seen == b.seen).filter(|stretch| stretch[0].seen);
    map.draw_series(in_sight.map(|stretch| path(stretch, &intruder, ORANGE.stroke_width(4))))?;
    let starts =
        [(history[0].intruder, ORANGE), (history[0].guards[0], BLUE), (history[0].guards[1], BLUE)];
    map.draw_series(starts.map(|(at, color)| Circle::new(point(at), 5, color.filled())))?;

    let surprises = history.windows(2).filter(|pair| pair[0].surprises != pair[1].surprises);
    let failed = surprises.filter_map(|pair| pair[0].predicted);
    map.draw_series(failed.map(|at| Cross::new(point(at), 5, BLACK.stroke_width(2))))?;

    for (text, at, color) in [
        ("● guards", (12, 0), BLUE),
        ("● intruder, thick while seen", (100, 0), ORANGE),
        ("× failed prediction", (320, 0), BLACK),
        ("Dots mark where each starts.", (12, 24), GREY),
    ] {
        below.draw_text(text, &FONT.into_font().color(&color), at)?;
    }
    Ok(())
}

fn draw_catches(pair: &[Trial; 2], area: &Area) -> Drawn {
    let mut chart = ChartBuilder::on(area)
        .caption(format!("Caught, if the intruder {}", pair[0].intruder), TITLE)
        .margin(12)
        .set_label_area_size(LabelAreaPosition::Left, 45)
        .set_label_area_size(LabelAreaPosition::Bottom, 25)
        .build_cartesian_2d(0..DAWN.as_secs(), 0.0..100.0_f32)?;
    let mut mesh = chart.configure_mesh();
    mesh.x_labels(6).x_label_formatter(&|time| format!("{time} s"));
    mesh.y_labels(6).y_label_formatter(&|share| format!("{share}%"));
    mesh.light_line_style(TRANSPARENT).label_style(FONT).draw()?;

    for (trial, color) in pair.iter().zip([BLUE, GREY]) {
        let caught_by = |time| (time, trial.percent(Outcome::Caught, Duration::from_secs(time)));
        let curve = PathElement::new(
            Vec::from_iter((0..=DAWN.as_secs()).map(caught_by)),
            color.stroke_width(2),
        );
        let swatch = move |(x, y)| Rectangle::new([(x, y - 1), (x + 20, y + 1)], color.filled());
        chart.draw_series([curve])?.label(trial.guards).legend(swatch);
    }
    let mut legend = chart.configure_series_labels();
    Ok(legend
        .position(SeriesLabelPosition::LowerRight)
        .background_style(WHITE)
        .label_font(FONT)
        .draw()?)
}
