//! Recording a running game.
