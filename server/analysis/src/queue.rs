//! The queues that a callback can run from.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Queue {
    Sync,
    NextTick,
    Microtask,
    Timer,
    Io,
    Immediate,
    Close,
    Message,
    Event,
    Frame,
    Idle,
    Task,
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Class {
    Sync,
    Microtask,
    Macrotask,
}

impl Queue {
    #[rustfmt::skip]
    pub const ALL: [Queue; 13] = {
        use Queue::*;
        [Sync, NextTick, Microtask, Timer, Io, Immediate, Close, Message, Event, Frame, Idle, Task, Exit]
    };

    /// As in hints and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Queue::Sync => "sync",
            Queue::NextTick => "nextTick",
            Queue::Microtask => "microtask",
            Queue::Timer => "timer",
            Queue::Io => "io",
            Queue::Immediate => "immediate",
            Queue::Close => "close",
            Queue::Message => "message",
            Queue::Event => "event",
            Queue::Frame => "frame",
            Queue::Idle => "idle",
            Queue::Task => "task",
            Queue::Exit => "exit",
        }
    }

    pub fn class(self) -> Class {
        match self {
            Queue::Sync => Class::Sync,
            Queue::NextTick | Queue::Microtask => Class::Microtask,
            _ => Class::Macrotask,
        }
    }
}

impl Class {
    pub fn name(self) -> &'static str {
        match self {
            Class::Sync => "sync",
            Class::Microtask => "microtask",
            Class::Macrotask => "macrotask",
        }
    }
}
