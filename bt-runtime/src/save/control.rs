//! How signals and sets of children are written.

use super::codec::{Codec, Incoming, Outgoing, Plain};
use crate::support::Bits;
use crate::{Bare, Signal};
use alloc::vec::Vec;
use core::marker::PhantomData;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A signal: nothing, or its value and its age in nanoseconds, which is none until a tick starts.
pub struct Waiting<C>(PhantomData<C>);

impl<C: Codec<T>, T> Codec<Signal<T>> for Waiting<C> {
    fn save<S: Serializer>(signal: &Signal<T>, serializer: S) -> Result<S::Ok, S::Error> {
        signal
            .value()
            .map(|value| (Outgoing::<C, T>::new(value), signal.age()))
            .serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Signal<T>>, D::Error> {
        Ok(match Option::<(Incoming<C, T>, Option<u64>)>::deserialize(deserializer)? {
            None => Some(Signal::from_parts(None, None)),
            Some((loaded, age)) => loaded.0.map(|value| Signal::from_parts(Some(value), age)),
        })
    }
}

impl<T: Serialize + DeserializeOwned> Serialize for Signal<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Waiting::<Plain>::save(self, serializer)
    }
}

impl<'de, T: Serialize + DeserializeOwned> Deserialize<'de> for Signal<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Waiting::<Plain>::load(deserializer)?.unwrap_or(Signal::from_parts(None, None)))
    }
}

impl Serialize for Bare {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bool(true)
    }
}

impl<'de> Deserialize<'de> for Bare {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        bool::deserialize(deserializer).map(|_| Bare)
    }
}

/// As a list of indices.
impl<const BYTES: usize> Serialize for Bits<BYTES> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.indices().map(|index| index as u16).collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de, const BYTES: usize> Deserialize<'de> for Bits<BYTES> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut bits = Bits::EMPTY;
        for index in Vec::<u16>::deserialize(deserializer)?.into_iter().map(usize::from) {
            bits.add(index);
            if !bits.has(index) {
                return Err(Error::custom(format_args!("there is no child {index}")));
            }
        }
        Ok(bits)
    }
}
