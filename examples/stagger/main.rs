//! Plots how many of 1,000 monsters think in each frame, with and without the stagger.
//!
//! `cargo run --example stagger -- stagger.svg`

mod crowd;

use crowd::{Crowd, FRAME, HITCH, InStep, MONSTERS, Staggered};
use plotters::coord::Shift;
use plotters::prelude::*;
use std::error::Error;
use std::time::Duration;

const FRAMES: usize = 90;
const HITCH_FRAME: usize = 45;

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args().nth(1).unwrap_or_else(|| "stagger.svg".into());
    let frames: [Duration; FRAMES] =
        std::array::from_fn(|frame| if frame == HITCH_FRAME { HITCH } else { FRAME });
    let (mut in_step, mut staggered) = (Crowd::<InStep>::spawn(), Crowd::<Staggered>::spawn());

    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (760, 440)).into_drawing_area();
        page.fill(&WHITE)?;
        let (top, bottom) = page.split_vertically(220);
        plot(&top, "stagger = 0", frames.map(|dt| in_step.thinks(dt)), RGBColor(120, 120, 120))?;
        plot(&bottom, "stagger = 1", frames.map(|dt| staggered.thinks(dt)), RGBColor(0, 114, 178))?;
        page.present()?;
    }
    std::fs::write(&file, svg).map_err(|error| format!("cannot write {file}: {error}"))?;
    println!("wrote {file}");
    Ok(())
}

fn plot(
    area: &DrawingArea<SVGBackend, Shift>,
    title: &str,
    thinks: [usize; FRAMES],
    color: RGBColor,
) -> Result<(), Box<dyn Error>> {
    let ordinary = thinks.iter().enumerate().filter(|(frame, _)| *frame != HITCH_FRAME);
    let busiest = ordinary.map(|(_, count)| *count).max().unwrap_or(0);
    println!("{title}: at most {busiest} thinks in a frame, apart from the hitch");

    let font = ("sans-serif", 15);
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 19))
        .margin(10)
        .x_label_area_size(38)
        .y_label_area_size(60)
        .build_cartesian_2d(0.0..FRAMES as f64, 0..MONSTERS * 6 / 5)?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .light_line_style(TRANSPARENT)
        .y_labels(4)
        .x_label_formatter(&|frame| format!("{frame}"))
        .x_desc("frame")
        .y_desc("thinks")
        .label_style(font)
        .draw()?;
    chart.draw_series(thinks.into_iter().enumerate().map(|(frame, count)| {
        let color = if frame == HITCH_FRAME { RGBColor(213, 94, 0) } else { color };
        Rectangle::new([(frame as f64 + 0.1, 0), (frame as f64 + 0.9, count)], color.filled())
    }))?;
    let above_the_hitch = (HITCH_FRAME as f64 - 4.0, MONSTERS * 23 / 20);
    chart.draw_series([Text::new("100 ms hitch", above_the_hitch, font)])?;
    Ok(())
}
