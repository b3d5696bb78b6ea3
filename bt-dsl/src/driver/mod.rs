//! Runs the passes in order.
