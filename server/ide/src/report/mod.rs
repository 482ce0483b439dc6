//! A prediction as text for a terminal or a scratch buffer.

use crate::{Analysis, Target};

impl Analysis {
    /// Every order, as `looplens run` prints it into a pipe. The error is a message for the user.
    pub fn orders_text(&self, _target: Option<Target>) -> Result<String, String> {
        Err("nothing to simulate".to_owned())
    }

    /// Every step, as `looplens run --trace` prints it into a pipe. The error is a message for the user.
    pub fn trace_text(&self, _target: Option<Target>) -> Result<String, String> {
        Err("nothing to simulate".to_owned())
    }
}
