//! Traces of running trees.
