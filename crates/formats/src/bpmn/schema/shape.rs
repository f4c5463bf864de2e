//! The schema's table, with inheritance worked out.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::table::SHAPES;

/// What an element may hold.
#[derive(Clone, Default)]
pub struct Shape {
    /// Its own name and those of all its bases.
    pub lineage: Vec<&'static str>,
    pub attributes: Vec<Member>,
    pub children: Vec<Member>,
}

/// An attribute or a child.
#[derive(Clone, Copy)]
pub struct Member {
    pub name: &'static str,
    pub occurs: Occurs,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Occurs {
    Optional,
    Required,
    Repeatedly,
}

impl Shape {
    pub fn of(name: &str) -> Option<&'static Self> {
        static BY_NAME: LazyLock<HashMap<&str, Shape>> = LazyLock::new(index);
        BY_NAME.get(name).filter(|_| !name.starts_with('_'))
    }

    /// Whether text and foreign elements may stand inside.
    pub fn is_open(&self) -> bool {
        self.children.iter().any(|child| child.name == "_any")
    }
}

fn index() -> HashMap<&'static str, Shape> {
    let mut shapes = HashMap::<_, Shape>::default();
    for &(names, base, attributes, children) in SHAPES {
        for name in names.split_whitespace() {
            let mut shape = shapes.get(base).cloned().unwrap_or_default();
            shape.lineage.push(name);
            shape.attributes.extend(attributes.split_whitespace().map(member));
            shape.children.extend(children.split_whitespace().map(member));
            shapes.insert(name, shape);
        }
    }
    shapes
}

fn member(entry: &'static str) -> Member {
    let occurs = match entry.as_bytes().last() {
        Some(b'!') => Occurs::Required,
        Some(b'*') => Occurs::Repeatedly,
        _ => Occurs::Optional,
    };
    Member { name: entry.trim_end_matches(['!', '*']), occurs }
}
