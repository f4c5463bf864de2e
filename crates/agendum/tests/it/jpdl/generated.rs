//! Random models under random requests: whatever they do, nothing is lost or left behind.

use agendum::{
    DefinitionQuery, Engine, Error, Input, InstanceQuery, JobQuery, JoinMode, Limits, Migration, Move, Steering,
    Waiting,
};
use fastrand::Rng;

use super::rig::Rig;

const SEEDS: u64 = 120;
const NODES: usize = 7;

fn model(rng: &mut Rng, callee: Option<&str>) -> String {
    let mut xml = String::from(r#"<start-state name="start"><transition to="n0"/></start-state>"#);
    for node in 0..NODES {
        let task = r#"<task/><task signalling="false"><timer duedate="1 hour" transition="t1"/></task>"#;
        let call = format!(r#"<sub-process name="{}"/><variable name="v"/>"#, callee.unwrap_or_default());
        let (kind, attributes, inside) = match rng.usize(..11) {
            0 => ("state", "", r#"<timer duedate="2 hours" transition="t0"/>"#),
            1 => ("node", "", "<script>executionContext.leaveNode()</script>[[catch java.lang.Exception caught]]"),
            2 => ("task-node", r#"signal="first""#, task),
            3 => ("task-node", r#"end-tasks="true" async="true""#, task),
            4 | 5 => ("fork", "", ""),
            6 => ("join", r#"async="true""#, ""),
            7 => ("join", "", r#"<event type="node-enter"><action class="later" async="true"/></event>"#),
            8 if callee.is_some() => ("process-state", "", call.as_str()),
            9 => ("node", "", "[[node-leave throw.X]]"),
            _ => ("super-state", "", r#"<state name="inner"/>"#),
        };
        let mut target = || match rng.usize(node.saturating_sub(1)..NODES + 2) {
            NODES => "end".into(),
            next if next > NODES => "stop".into(),
            next => format!("n{next}"),
        };
        let ways = [0, 1].map(|way| format!(r#"<transition name="t{way}" to="{}"/>"#, target())).concat();
        xml += &format!(r#"<{kind} name="n{node}" {attributes}>{inside}{ways}</{kind}>"#);
    }
    xml + r#"<end-state name="end"/><end-state name="stop" end-complete-process="true"/>"#
}

fn make_a_request(rig: &Rig, engine: &Engine, rng: &mut Rng) -> agendum::Result<()> {
    let (token, task) = (rng.choice(rig.tokens()), rng.choice(rig.tasks()));
    let way = Input::by(format!("t{}", rng.usize(..2)));
    match (rng.usize(..24), token, task) {
        (20..=21, Some(token), _) => {
            let to = rng.usize(..3);
            let to = (0..to).map(|_| format!("n{}", rng.usize(..NODES))).collect::<Vec<_>>();
            engine.repair(token.instance, Move::token(token.id).to(to)).map(drop)
        }
        (22.., Some(token), _) => {
            let versions = engine.definitions(DefinitionQuery::new().key(engine.instance(token.instance)?.process))?;
            let before = rig.tokens();
            engine.repair(token.instance, Migration::to(rng.choice(versions.items).unwrap().id))?;
            assert_eq!(rig.tokens(), before);
            Ok(())
        }
        (0, Some(token), _) => engine.steer(token.id, Steering::End).map(drop),
        (1, Some(token), _) => engine.cancel(token.instance, None),
        (2..=6, _, Some(task)) => engine.complete(task.id, way).map(drop),
        (7..=16, Some(token), _) => engine.trigger(token.id, way).map(drop),
        _ => rng.choice(engine.jobs(JobQuery::new())?.items).map_or(Ok(()), |job| engine.run_job(job.id)),
    }
}

#[test]
fn every_running_token_can_be_moved_and_cancelling_leaves_nothing() {
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let builder = Engine::builder().limits(Limits { steps: 200, ..Limits::default() });
        let mut rig = Rig::empty(builder.join_mode("p", "n4", JoinMode::Quorum(1)));
        for (name, body) in [("child", model(rng, None)), ("p", model(rng, Some("child")))] {
            rig.deploy(name, &format!(r#"<task-node name="unused"><task/></task-node>{body}"#));
            rig.deploy(name, &body);
        }
        rig.start("p");
        for _ in 0..25 {
            let result = make_a_request(&rig, &rig.engine(), rng);
            let is_expected = |error: &Error| {
                ["wrong-state", "no-such-flow", "step-budget", "handler-failed", "invalid-repair"]
                    .contains(&error.code())
            };
            assert!(result.as_ref().err().is_none_or(is_expected), "seed {seed}: {result:?}");
            let tokens = rig.tokens();
            for token in &tokens {
                let has_children =
                    tokens.iter().any(|child| child.parent == Some(token.id) && (token.ended || !child.ended));
                let heads_family = token.id == rig.instance && tokens.len() > 1;
                assert!(has_children || heads_family || !token.waits.is_empty(), "seed {seed}: {token:?} is stuck");
                assert!(!token.ended || !token.waits.contains(&Waiting::Trigger), "seed {seed}");
            }
        }
        let engine = rig.engine();
        if !rig.tokens().is_empty() {
            engine.cancel(rig.instance, None).unwrap();
        }
        assert_eq!(
            (rig.running(), rig.tasks().len(), engine.jobs(JobQuery::new()).unwrap().len()),
            (0, 0, 0),
            "seed {seed}"
        );
        let mut listed = engine.instances(InstanceQuery::new().ended()).unwrap().items;
        listed.sort_by_key(|instance| instance.id);
        assert_eq!(engine.history(rig.instance).unwrap().instances, listed, "seed {seed}");
        assert!(!engine.log(rig.instance).unwrap().is_empty());
    }
}
