//! Pictures of a tree. A [`Diagram`] says what is shown, and each format only writes it down.

mod arrange;
mod diagram;
mod dot;
mod mermaid;
mod observers;
mod style;
mod svg;
mod text;

pub use diagram::Diagram;
pub use dot::dot;
pub use mermaid::mermaid;
pub use svg::svg;
