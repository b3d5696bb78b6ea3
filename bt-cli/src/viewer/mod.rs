//! The page that shows a trace.
