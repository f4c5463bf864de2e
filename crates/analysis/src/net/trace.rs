//! Sequences of nodes that cost nothing to join.

use agendum_model::NodeIx;

#[derive(Clone, Copy, Default)]
pub struct Trace {
    part: usize,
    pub length: usize,
}

enum Part {
    Node(NodeIx),
    Both(Trace, Trace),
}

#[derive(Default)]
pub struct Traces(Vec<Part>);

impl Traces {
    pub fn of(&mut self, node: NodeIx) -> Trace {
        self.add(Part::Node(node), 1)
    }

    pub fn join(&mut self, first: Trace, second: Trace) -> Trace {
        match (first.length, second.length) {
            (0, _) => second,
            (_, 0) => first,
            (a, b) => self.add(Part::Both(first, second), a + b),
        }
    }

    pub fn nodes(&self, trace: Trace) -> Vec<NodeIx> {
        let (mut nodes, mut pending) = (Vec::new(), vec![trace]);
        while let Some(trace) = pending.pop().filter(|trace| trace.length > 0) {
            match self.0[trace.part] {
                Part::Node(node) => nodes.push(node),
                Part::Both(first, second) => pending.extend([second, first]),
            }
        }
        nodes
    }

    fn add(&mut self, part: Part, length: usize) -> Trace {
        self.0.push(part);
        Trace { part: self.0.len() - 1, length }
    }
}
