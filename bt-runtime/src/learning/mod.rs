//! Learning from outcomes.
