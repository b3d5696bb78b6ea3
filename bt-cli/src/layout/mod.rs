//! Where a tree's bytes go.
