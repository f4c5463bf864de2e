//! The logs that clients keep of what they were told, one JSON value a line.

use std::fs::File;
use std::io::Write;

use serde::{Deserialize, Serialize};

use crate::support::Desk;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Line {
    /// The key is also in the command's data.
    Acknowledged {
        key: String,
        instance: String,
        tries: u32,
    },
    Refused {
        key: String,
        status: u16,
        reply: String,
    },
    /// Something that a client could see for itself to be wrong.
    Anomaly(String),
    Read(Place),
}

/// Of a commit in the feed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub position: serde_json::Value,
    pub instance: String,
    pub revision: u64,
}

pub fn write(desk: &Desk, author: &str, line: &Line) {
    let mut file = File::options().create(true).append(true).open(desk.path(&format!("{author}.diary"))).unwrap();
    file.write_all((serde_json::to_string(line).unwrap() + "\n").as_bytes()).unwrap();
}

pub fn read_all(desk: &Desk) -> Vec<Line> {
    let diaries = desk.file_names().into_iter().filter(|name| name.ends_with(".diary"));
    let text: String = diaries.map(|name| std::fs::read_to_string(desk.path(&name)).unwrap()).collect();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
