//! Random sound models: blocks with one way in and one way out, nested in each other.

use fastrand::Rng;

use crate::elements::sketch::{self, aside, boundary, catch, end, event, flow, rounds, throw, timer, undone_by};

/// A file whose process `main` reads the whole number `n`, and calls the others.
pub fn generate(seed: u64) -> String {
    let mut maker = Maker { rng: Rng::with_seed(seed), count: 0, xml: String::new(), callees: Vec::new() };
    let main = maker.scope(3);
    let callees = maker.callees.iter().map(|(id, body)| (id.as_str(), body.as_str()));
    sketch::file(&[("main", main.as_str())].into_iter().chain(callees).collect::<Vec<_>>())
}

/// The ids of a block's first and last node.
type Block = (String, String);

struct Maker {
    rng: Rng,
    count: u32,
    /// The scope being written.
    xml: String,
    callees: Vec<(String, String)>,
}

impl Maker {
    fn id(&mut self, kind: &str) -> String {
        self.count += 1;
        format!("{kind}{}", self.count)
    }

    fn add(&mut self, kind: &str, xml: impl FnOnce(&str) -> String) -> String {
        let id = self.id(kind);
        self.xml += &xml(&id);
        id
    }

    fn plain(&mut self, element: &str) -> String {
        self.add(element, |id| format!("\n<{element} id=\"{id}\"/>"))
    }

    fn connect_if(&mut self, from: &str, to: &str, condition: &str) {
        self.add("flow", |id| flow(id, from, to, condition));
    }

    fn connect(&mut self, from: &str, to: &str) {
        self.connect_if(from, to, "");
    }

    /// Puts a new block between two nodes.
    fn bridge(&mut self, from: &str, to: &str, depth: u32, condition: &str) {
        let (first, last) = self.block(depth);
        self.connect_if(from, &first, condition);
        self.connect(&last, to);
    }

    fn inside(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let outside = std::mem::take(&mut self.xml);
        write(self);
        std::mem::replace(&mut self.xml, outside)
    }

    fn scope(&mut self, depth: u32) -> String {
        self.inside(|maker| {
            let (start, end) = (maker.plain("startEvent"), maker.plain("endEvent"));
            maker.bridge(&start, &end, depth, "");
            if maker.rng.u8(..5) == 0 {
                let interrupts = format!("isInterrupting=\"{}\"", maker.rng.bool());
                let (trigger, then) = (maker.trigger(), maker.id("userTask"));
                maker.xml += &sketch::on_event(&interrupts, &trigger, &then);
            }
        })
    }

    fn trigger(&mut self) -> String {
        match self.rng.u8(..3) {
            0 => timer("Duration", &format!("PT{}M", self.rng.u32(1..600))),
            1 => event("signal", &self.id("signal")),
            _ => event("message", &self.id("message")),
        }
    }

    fn block(&mut self, depth: u32) -> Block {
        match if depth == 0 { self.rng.u8(..3) } else { self.rng.u8(..12) } {
            0 => {
                let trigger = self.trigger();
                let id = self.add("catch", |id| catch(id, &trigger));
                (id.clone(), id)
            }
            1..=4 => self.activity(depth),
            5 | 6 => {
                let (before, after) = (self.block(depth - 1), self.block(depth - 1));
                self.connect(&before.1, &after.0);
                (before.0, after.1)
            }
            7 => self.split("parallelGateway", depth, &["", ""]),
            8 => self.split("exclusiveGateway", depth, &["${n % 2 == 0}", "${n % 2 == 1}"]),
            9 => self.split("inclusiveGateway", depth, &["${n >= 2}", "${n % 2 == 0}", "${n <= 2}"]),
            10 => self.race(depth),
            _ => self.abrupt_scope(depth),
        }
    }

    fn split(&mut self, gateway: &str, depth: u32, conditions: &[&str]) -> Block {
        let (fork, join) = (self.plain(gateway), self.plain(gateway));
        conditions.iter().for_each(|condition| self.bridge(&fork, &join, depth - 1, condition));
        (fork, join)
    }

    fn race(&mut self, depth: u32) -> Block {
        let (gateway, merge) = (self.plain("eventBasedGateway"), self.plain("exclusiveGateway"));
        for _ in 0..2 {
            let trigger = self.trigger();
            let rival = self.add("catch", |id| catch(id, &trigger));
            self.connect(&gateway, &rival);
            self.bridge(&rival, &merge, depth - 1, "");
        }
        (gateway, merge)
    }

    /// A task, a subprocess or a call: perhaps repeated, asynchronous, and with a boundary event.
    fn activity(&mut self, depth: u32) -> Block {
        let (element, attributes, inside) = match self.rng.u8(..if depth == 0 { 4 } else { 8 }) {
            0 | 1 => ("userTask", String::new(), String::new()),
            2 => ("receiveTask", String::new(), String::new()),
            3 => ("serviceTask", format!("v:class=\"{}\"", self.id("Work")), String::new()),
            4 => {
                let callee = (self.id("called"), self.scope(depth - 1));
                let attributes = format!("calledElement=\"{}\" v:inheritVariables=\"true\"", callee.0);
                self.callees.push(callee);
                ("callActivity", attributes, String::new())
            }
            _ => ("subProcess", String::new(), self.scope(depth - 1)),
        };
        let sequential = format!("isSequential=\"{}\"", self.rng.bool());
        let repeat = if self.rng.u8(..4) == 0 { rounds(&sequential, self.rng.usize(..3)) } else { String::new() };
        let is_async = self.rng.u8(..5) == 0;
        let id = self.add(element, |id| {
            format!("\n<{element} id=\"{id}\" {attributes} v:async=\"{is_async}\">{repeat}{inside}</{element}>")
        });
        let trigger = self.trigger();
        match self.rng.u8(..6) {
            0 => return self.with_way_out(id, &trigger),
            1 => {
                let (event, end) = (self.add("aside", |event| aside(event, &id, &trigger)), self.plain("endEvent"));
                self.bridge(&event, &end, 0, "");
            }
            _ => {}
        }
        (id.clone(), id)
    }

    /// Gives an activity an interrupting boundary event, whose path comes back after it.
    fn with_way_out(&mut self, activity: String, trigger: &str) -> Block {
        let (event, merge) = (self.add("on", |id| boundary(id, &activity, trigger)), self.plain("exclusiveGateway"));
        self.connect(&activity, &merge);
        self.bridge(&event, &merge, 0, "");
        (activity, merge)
    }

    /// A scope in which one branch does something that can be undone and then stops the other.
    fn abrupt_scope(&mut self, depth: u32) -> Block {
        let (element, ending, is_caught) = match self.rng.u8(..4) {
            0 => ("subProcess", "<terminateEventDefinition/>".into(), false),
            1 => ("subProcess", event("error", &self.id("error")), true),
            2 => ("subProcess", event("escalation", &self.id("escalation")), true),
            _ => ("transaction", "<cancelEventDefinition/>".into(), true),
        };
        let inside = self.inside(|maker| {
            let [start, fork, deed, calm] =
                ["startEvent", "parallelGateway", "userTask", "endEvent"].map(|e| maker.plain(e));
            maker.add("undo", |handler| undone_by(&deed, handler));
            let abrupt = maker.add("stop", |id| end(id, &ending));
            let undoes = if maker.rng.bool() { "<compensateEventDefinition/>" } else { "" };
            let before_stop = maker.add("throw", |id| throw(id, undoes));
            for (from, to) in [(&start, &fork), (&fork, &deed), (&deed, &before_stop), (&before_stop, &abrupt)] {
                maker.connect(from, to);
            }
            maker.bridge(&fork, &calm, depth - 1, "");
        });
        let id = self.add(element, |id| format!("\n<{element} id=\"{id}\">{inside}</{element}>"));
        if is_caught { self.with_way_out(id, &ending) } else { (id.clone(), id) }
    }
}
