//! The two maps of a save: blackboard fields, and what nodes remember.
//!
//! A key names its value's type wherever that could differ between versions of a tree, so a known
//! key can always be read, whatever the shape.

use super::{CellRow, Saved};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserializer, Serialize, Serializer};

/// A map to write.
pub struct Written<'t, T> {
    tree: &'t T,
    /// Each key with the number of its cell.
    entries: Vec<(&'static str, usize)>,
}

impl<'t, T: Saved> Written<'t, T> {
    pub fn fields(tree: &'t T) -> Self {
        Written { tree, entries: T::FIELDS.iter().map(|row| row.0).zip(0..).collect() }
    }

    pub fn nodes(tree: &'t T, running: &[u16]) -> Self {
        let in_use =
            T::CELLS.iter().zip(T::FIELDS.len()..).filter(|(row, _)| is_in_use(row, running));
        Written { tree, entries: in_use.map(|(row, cell)| (row.0, cell)).collect() }
    }
}

impl<T: Saved> Serialize for Written<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.entries.iter().map(|&(key, cell)| (key, Cell(self.tree, cell))))
    }
}

/// A map that has been read into an otherwise new tree.
pub struct Read<T> {
    pub tree: T,
    pub unknown: Vec<String>,
    pub lost_variants: Vec<&'static str>,
    /// For each row, whether the map had its key.
    present: Vec<bool>,
}

pub fn read_fields<'de, T: Saved, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Read<T>, D::Error> {
    deserializer.deserialize_map(Reader { tree: T::new(0), rows: T::FIELDS, first_cell: 0 })
}

pub fn read_nodes<'de, T: Saved, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Read<T>, D::Error> {
    deserializer.deserialize_map(Reader {
        tree: T::new(0),
        rows: T::CELLS,
        first_cell: T::FIELDS.len(),
    })
}

impl<T> Read<T> {
    /// Requires the keys of the cells in use, and no others: those would share their slots.
    pub fn is_exactly(&self, rows: &[CellRow], running: &[u16]) -> Result<(), String> {
        if let Some(key) = self.unknown.first() {
            return Err(format!("{key:?} is not part of it"));
        }
        match rows
            .iter()
            .zip(&self.present)
            .find(|&(row, &present)| present != is_in_use(row, running))
        {
            None => Ok(()),
            Some(((key, ..), true)) => {
                Err(format!("{key:?} belongs to a node that is not running"))
            }
            Some(((key, ..), false)) => Err(format!("{key:?} is missing")),
        }
    }
}

fn is_in_use(&(_, from, before): &CellRow, running: &[u16]) -> bool {
    from == before
        || running.get(running.partition_point(|&id| id < from)).is_some_and(|&id| id < before)
}

struct Reader<T> {
    tree: T,
    rows: &'static [CellRow],
    first_cell: usize,
}

impl<'de, T: Saved> Visitor<'de> for Reader<T> {
    type Value = Read<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map of what the tree stores")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Read<T>, M::Error> {
        let Reader { tree, rows, first_cell } = self;
        let present = alloc::vec![false; rows.len()];
        let mut read = Read { tree, unknown: Vec::new(), lost_variants: Vec::new(), present };
        while let Some(key) = map.next_key::<String>()? {
            let Ok(row) = rows.binary_search_by(|row| row.0.cmp(&key)) else {
                map.next_value::<IgnoredAny>()?;
                read.unknown.push(key);
                continue;
            };
            if core::mem::replace(&mut read.present[row], true) {
                return Err(Error::custom(format!("{key:?} is in the save twice")));
            }
            if !map.next_value_seed(Cell(&mut read.tree, first_cell + row))? {
                read.lost_variants.push(rows[row].0);
            }
        }
        Ok(read)
    }
}

/// A reference to a tree, and the number of one of its cells.
struct Cell<R>(R, usize);

impl<T: Saved> Serialize for Cell<&T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.save_cell(self.1, serializer)
    }
}

impl<'de, T: Saved> DeserializeSeed<'de> for Cell<&mut T> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<bool, D::Error> {
        self.0.load_cell(self.1, deserializer)
    }
}
