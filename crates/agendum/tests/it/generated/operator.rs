//! An operator who moves tokens and migrates instances at random.

use std::collections::HashMap;

use agendum::repair::Finish;
use agendum::{DefinitionId, Dialect, Engine, Files, Id, Migration, Move, Text};
use fastrand::Rng;

/// The same processes with every node and flow under another number, and a step added that nothing leads to.
fn renumbered(model: &str) -> String {
    let padding =
        r#"<task id="pad0_N"/><task id="pad1_N"/><sequenceFlow id="pad2_N" sourceRef="pad0_N" targetRef="pad1_N"/>"#;
    let parts = model.split_inclusive("isExecutable=\"true\">").enumerate();
    parts
        .map(|(n, part)| {
            part.to_owned() + &if part.ends_with("\">") { padding.replace('N', &n.to_string()) } else { String::new() }
        })
        .collect()
}

pub struct Operator {
    rng: Rng,
    /// By key, the usual definition and its renumbered twin.
    twins: HashMap<Text, [DefinitionId; 2]>,
}

impl Operator {
    /// `files` makes a deployment of a model. The usual one is deployed last, so that calls find it.
    pub fn deploy(engine: &Engine, seed: u64, model: &str, dialect: Dialect, files: impl Fn(&str) -> Files) -> Self {
        let [new, old] =
            [&renumbered(model), model].map(|it| engine.deploy(files(it).dialect(dialect)).unwrap().definitions);
        Self {
            rng: Rng::with_seed(seed ^ 0x5eed),
            twins: old.iter().zip(&new).map(|(old, new)| (old.key.clone(), [old.id, new.id])).collect(),
        }
    }

    /// Moves one of the family's instances to its twin, which must change nothing that can be seen of it.
    pub fn migrate(&mut self, engine: &Engine, root: Id) {
        let before = engine.tokens(root).unwrap();
        let instance = self.rng.choice(&before).unwrap().instance;
        let from = engine.instance(instance).unwrap().definition;
        let [usual, other] = self.twins[engine.model(from).unwrap().key()];
        let to = if from == other { usual } else { other };
        engine.repair(instance, Migration::to(to)).unwrap();
        assert_eq!(engine.tokens(root).unwrap(), before);
    }

    /// Moves a token, if the plan says that its instance is sure to finish. The move must do what the plan says.
    pub fn jump(&mut self, engine: &Engine, root: Id) -> bool {
        let before = engine.tokens(root).unwrap();
        let token = self.rng.choice(&before).unwrap();
        let model = engine.model(engine.instance(token.instance).unwrap().definition).unwrap();
        let to = self.rng.choice(&model.nodes).map(|node| node.id.clone()).filter(|_| self.rng.u8(..5) > 0);
        let request = if self.rng.bool() { Move::token(token.id) } else { Move::nodes([token.node.clone()]) }.to(to);
        let plan = match engine.plan_repair(token.instance, request.clone()) {
            Ok(plan) if plan.finish == Finish::Sure && plan.undetermined.is_none() => plan,
            Err(error) if error.code() != "invalid-repair" => panic!("{request:?}: {error}"),
            _ => return false,
        };
        println!("{request:?}");
        assert_eq!(engine.repair(token.instance, request).unwrap().ended, plan.ends);
        let after = engine.tokens(root).unwrap_or_default();
        assert!(plan.opens.iter().all(|spot| after.iter().any(|token| token.node == spot.node)));
        assert!(
            plan.closes.iter().flat_map(|spot| &spot.tasks).all(|&task| engine.task(task).unwrap().ended.is_some())
        );
        true
    }

    /// Now and then does one or the other, and says whether it did.
    pub fn meddle(&mut self, engine: &Engine, root: Id) -> bool {
        match self.rng.u8(..6) {
            0 => self.migrate(engine, root),
            1 => return self.jump(engine, root),
            _ => {}
        }
        false
    }
}
