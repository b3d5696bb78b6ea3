//! Files of other tools to text in this language.
