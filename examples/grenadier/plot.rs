//! Plots the mean miss by throw, one curve for each set-up.

use crate::field::Exercise;
use plotters::prelude::*;
use std::error::Error;

const COLORS: [RGBColor; 3] =
    [RGBColor(110, 110, 110), RGBColor(213, 94, 0), RGBColor(0, 114, 178)];
const FONT: (&str, u32) = ("sans-serif", 16);

pub fn draw(
    curves: &[(&str, Vec<f32>)],
    exercise: Exercise,
    svg: &mut String,
) -> Result<(), Box<dyn Error>> {
    let page = SVGBackend::with_string(svg, (760, 420)).into_drawing_area();
    page.fill(&WHITE)?;
    let top = 1.15 * curves.iter().flat_map(|(_, misses)| misses).copied().fold(0.0, f32::max);
    let mut chart = ChartBuilder::on(&page)
        .caption(format!("A squad of {} throws through gusts", exercise.squad), (FONT.0, 20))
        .margin(12)
        .x_label_area_size(44)
        .y_label_area_size(50)
        .build_cartesian_2d(0.5..exercise.throws_each as f32 + 0.5, 0.0..top)?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .light_line_style(TRANSPARENT)
        .x_labels(13)
        .x_label_formatter(&|throw| format!("{throw:.0}"))
        .x_desc("throw of each grenadier")
        .y_desc("mean miss (m)")
        .label_style(FONT)
        .draw()?;

    let turn = exercise.wind_turns_after as f32 + 0.5;
    chart.draw_series([PathElement::new([(turn, 0.0), (turn, top)], BLACK.mix(0.5))])?;
    chart.draw_series([Text::new("the wind turns", (turn + 0.2, top * 0.98), FONT)])?;

    for ((name, misses), color) in curves.iter().zip(COLORS) {
        let points = misses.iter().enumerate().map(|(throw, &miss)| (throw as f32 + 1.0, miss));
        chart.draw_series(points.clone().map(|point| Circle::new(point, 3, color.filled())))?;
        chart
            .draw_series([PathElement::new(Vec::from_iter(points), color.stroke_width(2))])?
            .label(*name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], color.stroke_width(2)));
    }
    let corner = SeriesLabelPosition::UpperLeft;
    chart
        .configure_series_labels()
        .position(corner)
        .background_style(WHITE)
        .label_font(FONT)
        .draw()?;
    Ok(page.present()?)
}
