//! What each operator gives on values.
