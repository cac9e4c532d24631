//! The frame benchmark.
