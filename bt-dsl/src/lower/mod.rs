//! A checked tree to primitives, cursors and slots.
