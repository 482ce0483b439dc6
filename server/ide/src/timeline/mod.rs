//! The timeline: each order as steps that a viewer can play.

use serde::Serialize;

use crate::{Analysis, Target};

/// Serialises to the `Timeline` of docs/protocol.md.
#[derive(Clone, Debug, Serialize)]
pub struct Timeline {}

impl Analysis {
    /// The error is a message for the user.
    pub fn timeline(&self, _target: Option<Target>) -> Result<Timeline, String> {
        Err("nothing to simulate".to_owned())
    }
}
