//! A round trip through a save.

use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Json,
    Postcard,
}

pub fn reload<T: Serialize + DeserializeOwned>(tree: &T, format: Format) -> Result<T, String> {
    match format {
        Format::Json => {
            let save = serde_json::to_string(tree).map_err(|error| error.to_string())?;
            serde_json::from_str(&save).map_err(|error| format!("{error} in {save}"))
        }
        Format::Postcard => {
            let save = postcard::to_allocvec(tree).map_err(|error| error.to_string())?;
            postcard::from_bytes(&save).map_err(|error| error.to_string())
        }
    }
}
