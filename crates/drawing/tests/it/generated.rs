//! Models that nobody would draw: any node may lead to any other, in any lane, pool or subprocess.

use std::fmt::Write;

use fastrand::Rng;

use crate::inspection::faults;
use crate::support::{bpmn, draw};

const WORDS: [&str; 8] = [
    "check",
    "bill",
    "WWWW",
    "a",
    "部门经理审批",
    "同意，",
    "（超过三天）",
    "unpronounceablecompoundofhyphenlesspopcornbanana",
];
const KINDS: [&str; 8] = [
    "userTask",
    "userTask",
    "task",
    "exclusiveGateway",
    "parallelGateway",
    "intermediateCatchEvent",
    "endEvent",
    "subProcess",
];

struct Generator {
    random: Rng,
    xml: String,
    made: usize,
    /// Of all scopes so far.
    nodes: Vec<String>,
}

impl Generator {
    fn file(seed: u64) -> String {
        let mut generator = Self { random: Rng::with_seed(seed), xml: String::new(), made: 0, nodes: Vec::new() };
        let pools = generator.random.usize(1..=3);
        for pool in 0..pools {
            write!(generator.xml, r#"<process id="p{pool}">"#).unwrap();
            generator.scope(0);
            generator.xml += "</process>";
        }
        if pools > 1 {
            generator.collaboration(pools);
        }
        bpmn(&generator.xml)
    }

    fn collaboration(&mut self, pools: usize) {
        self.xml += r#"<collaboration id="all">"#;
        // The last has no process.
        for pool in 0..=pools {
            let id = self.open("participant", &format!(r#"processRef="p{pool}"/"#));
            self.nodes.push(id);
        }
        for _ in 0..self.random.usize(0..6) {
            let ends = [(); 2].map(|()| self.random.choice(&self.nodes).unwrap().clone());
            self.line("messageFlow", &ends[0], &ends[1]);
        }
        self.xml += "</collaboration>";
    }

    fn scope(&mut self, depth: usize) {
        let mut nodes = vec![self.open("startEvent", "/")];
        let mut sources = nodes.clone();
        for _ in 0..self.random.usize(0..14 / (depth + 1)) {
            let kind = KINDS[self.random.usize(..KINDS.len() - depth / 2)];
            let node = self.open(kind, "");
            if kind == "subProcess" {
                self.scope(depth + 1);
            }
            write!(self.xml, "</{kind}>").unwrap();
            if self.random.u8(..10) > 0 {
                let source = sources[self.random.usize(sources.len().saturating_sub(4)..sources.len())].clone();
                self.line("sequenceFlow", &source, &node);
            }
            while matches!(kind, "userTask" | "subProcess") && self.random.u8(..3) == 0 {
                sources.push(self.open("boundaryEvent", &format!(r#"attachedToRef="{node}"/"#)));
            }
            sources.push(node.clone());
            nodes.push(node);
        }
        self.nodes.extend_from_slice(&nodes);
        for _ in 0..self.random.usize(0..=nodes.len() / 2) {
            let [source, target] = [&sources, &nodes].map(|ends| self.random.choice(ends).unwrap());
            self.line("sequenceFlow", source, target);
        }
        for _ in 0..self.random.usize(0..3) {
            let kind = *self.random.choice(&["textAnnotation", "dataObjectReference", "dataStoreReference"]).unwrap();
            let (artifact, text) = (self.open(kind, ""), self.label());
            write!(self.xml, "<text>{text}</text></{kind}>").unwrap();
            let partner = self.random.choice(&sources).unwrap();
            self.line("association", partner, &artifact);
        }
        if self.random.u8(..3) == 0 {
            self.lanes("laneSet", nodes);
        }
    }

    fn lanes(&mut self, set: &str, mut nodes: Vec<String>) {
        self.random.shuffle(&mut nodes);
        write!(self.xml, "<{set}>").unwrap();
        for members in nodes.chunks(self.random.usize(2..6)) {
            self.open("lane", "");
            members.iter().for_each(|member| write!(self.xml, "<flowNodeRef>{member}</flowNodeRef>").unwrap());
            if self.random.u8(..5) == 0 {
                self.lanes("childLaneSet", members.to_vec());
            }
            self.xml += "</lane>";
        }
        write!(self.xml, "</{set}>").unwrap();
    }

    fn line(&mut self, kind: &str, source: &str, target: &str) {
        self.open(kind, &format!(r#"sourceRef="{source}" targetRef="{target}"/"#));
    }

    /// Writes a start tag, and gives its id.
    fn open(&mut self, kind: &str, rest: &str) -> String {
        self.made += 1;
        let (id, name) = (format!("n{}", self.made), self.label());
        write!(self.xml, r#"<{kind} id="{id}" name="{name}" {rest}>"#).unwrap();
        id
    }

    fn label(&mut self) -> String {
        let length = *self.random.choice(&[0, 0, 1, 1, 2, 3, 12]).unwrap();
        (0..length).map(|_| WORDS[self.random.usize(..WORDS.len())]).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn no_label_is_cut_off_and_no_line_crosses_a_box() {
    let seeds = std::env::var("AGENDUM_SEEDS").map_or(150, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let file = Generator::file(seed);
        assert_eq!(faults(&draw(&file)), [""; 0], "seed {seed}:\n{file}");
    }
}

#[test]
fn a_file_is_always_drawn_the_same() {
    for seed in 0..10 {
        let file = Generator::file(seed);
        assert_eq!(draw(&file).svg(), draw(&file).svg(), "seed {seed}");
    }
}
