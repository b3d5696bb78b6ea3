//! The vectors as lists of exact floats.

use super::codec::{Exact, Incoming, Outgoing};
use crate::{Vec2, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

macro_rules! as_list {
    ($vector:ty, $n:literal) => {
        impl Serialize for $vector {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let components = <[f32; $n]>::from(*self);
                components.each_ref().map(Outgoing::<Exact, f32>::new).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $vector {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let components = <[Incoming<Exact, f32>; $n]>::deserialize(deserializer)?;
                Ok(components.map(|component| component.0.unwrap_or_default()).into())
            }
        }
    };
}

as_list!(Vec2, 2);
as_list!(Vec3, 3);
