//! Scheduling, cache and scoring.
