//! The stable code of every error and warning. A code keeps its meaning and is never reused.

macro_rules! codes {
    ($($variant:ident = $id:literal, $title:literal $(, allow $name:literal)?;)*) => {
        /// A kind of error or warning.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code {
            $(#[doc = $title] $variant,)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant),*];

            /// What reports show and `btc explain` takes, such as `E001`.
            pub fn id(self) -> &'static str {
                match self {
                    $(Code::$variant => $id,)*
                }
            }

            pub fn title(self) -> &'static str {
                match self {
                    $(Code::$variant => $title,)*
                }
            }

            /// The `NAME` of `#[allow(NAME)]`. Every warning has one, and no error does.
            pub fn allow_name(self) -> Option<&'static str> {
                match self {
                    $(Code::$variant => None$(.or(Some($name)))?,)*
                }
            }
        }
    };
}

codes! {
    UnreadableFile = "E001", "A file cannot be read";
    FileTooLarge = "E002", "A file is too large";
    ImportCycle = "E003", "A file imports itself";
    ConflictingImport = "E004", "A file is imported from two modules";
    ForeignFormat = "E005", "A file of another tool cannot be converted";
    Syntax = "E010", "Syntax error";
    InvalidToken = "E011", "Invalid token";
    UnbalancedBracket = "E012", "Unbalanced bracket";
    RootCount = "E013", "A tree needs exactly one root";
    TooDeep = "E020", "Nested too deeply";
    TooLarge = "E021", "A tree is too large";
}
