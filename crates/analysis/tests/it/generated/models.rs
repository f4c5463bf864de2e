//! Well-nested models, some with a join of the wrong kind or with flows that break the nesting.

use fastrand::Rng;

use crate::sketch::{boundary, event, file, flow};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Start,
    Task,
    Exclusive,
    Parallel,
    Inclusive,
    End,
    Terminate,
    /// On this task.
    Boundary(usize),
}

struct Model {
    random: Rng,
    nodes: Vec<Kind>,
    flows: Vec<(usize, usize)>,
}

const GATEWAYS: [Kind; 3] = [Kind::Exclusive, Kind::Parallel, Kind::Inclusive];

pub fn generate(seed: u64) -> String {
    let mut model = Model { random: Rng::with_seed(seed), nodes: vec![Kind::Start], flows: Vec::new() };
    let last = model.block(0, 2);
    model.after(last, Kind::End);
    (0..model.random.usize(0..3)).for_each(|_| model.disturb());
    model.written()
}

impl Model {
    fn add(&mut self, kind: Kind) -> usize {
        self.nodes.push(kind);
        self.nodes.len() - 1
    }

    fn after(&mut self, from: usize, kind: Kind) -> usize {
        let node = self.add(kind);
        self.flows.push((from, node));
        node
    }

    fn gateway(&mut self) -> Kind {
        GATEWAYS[self.random.usize(..GATEWAYS.len())]
    }

    /// Ends with a task, so that a run can pause before each join and in each loop.
    fn block(&mut self, from: usize, depth: u32) -> usize {
        let last = match self.random.u32(..if depth == 0 { 1 } else { 2 + depth * 3 }) {
            0 | 2 if depth < 2 => from,
            1 => {
                let head = self.after(from, Kind::Exclusive);
                let body = self.block(head, depth - 1);
                let test = self.after(body, Kind::Exclusive);
                self.flows.push((test, head));
                test
            }
            _ => {
                let kind = self.gateway();
                let closing = if self.random.u32(..6) == 0 { self.gateway() } else { kind };
                let (split, join) = (self.after(from, kind), self.add(closing));
                let width = if depth == 2 { self.random.usize(2..=4) } else { 2 };
                for _ in 0..width {
                    let last = self.block(split, if width > 2 { 0 } else { depth - 1 });
                    self.flows.push((last, join));
                }
                join
            }
        };
        self.after(last, Kind::Task)
    }

    /// Gives a task another way out, or leads its only one elsewhere.
    fn disturb(&mut self) {
        let positions: Vec<_> =
            (0..self.flows.len()).filter(|&it| self.nodes[self.flows[it].0] == Kind::Task).collect();
        let position = positions[self.random.usize(..positions.len())];
        let (task, next) = self.flows[position];
        let target = match self.random.u32(..6) {
            0 => self.add(Kind::End),
            1 => self.add(Kind::Terminate),
            _ => self.random.usize(1..self.nodes.len()),
        };
        let source = match self.random.u32(..4) {
            _ if matches!(self.nodes[target], Kind::Boundary(_)) => return,
            0 => return self.flows[position].1 = target,
            1 => self.add(Kind::Boundary(task)),
            _ => {
                let kind = if self.random.u32(..4) == 0 { Kind::Parallel } else { Kind::Exclusive };
                let split = self.add(kind);
                self.flows[position].1 = split;
                let onward = self.after(split, Kind::Task);
                self.flows.push((onward, next));
                split
            }
        };
        let detour = self.after(source, Kind::Task);
        self.flows.push((detour, target));
    }

    /// The first flow of a choice is its default, and the host decides each other's condition.
    fn written(&self) -> String {
        let first_from = |node| self.flows.iter().position(|&(from, _)| from == node);
        let mut xml = String::new();
        for (node, kind) in self.nodes.iter().enumerate() {
            let default = first_from(node).map(|flow| format!(r#"default="f{flow}""#)).unwrap_or_default();
            xml += &match kind {
                Kind::Start => format!("\n<startEvent id=\"n{node}\"/>"),
                Kind::Task => format!("\n<userTask id=\"n{node}\"/>"),
                Kind::Exclusive => format!("\n<exclusiveGateway id=\"n{node}\" {default}/>"),
                Kind::Inclusive => format!("\n<inclusiveGateway id=\"n{node}\" {default}/>"),
                Kind::Parallel => format!("\n<parallelGateway id=\"n{node}\"/>"),
                Kind::End => format!("\n<endEvent id=\"n{node}\"/>"),
                Kind::Terminate => format!("\n<endEvent id=\"n{node}\"><terminateEventDefinition/></endEvent>"),
                Kind::Boundary(task) => {
                    boundary(&format!("n{node}"), &format!("n{task}"), &event("message", &format!("m{node}")))
                }
            };
        }
        for (index, &(from, to)) in self.flows.iter().enumerate() {
            let is_chosen =
                matches!(self.nodes[from], Kind::Exclusive | Kind::Inclusive) && first_from(from) != Some(index);
            let condition = if is_chosen { format!("${{coin.toss({index})}}") } else { String::new() };
            xml += &flow(&format!("f{index}"), &format!("n{from}"), &format!("n{to}"), &condition);
        }
        file(&[("p", &xml)])
    }
}
