//! The directory, proxies, serial numbers, lists and the timeline.

mod calendar;
mod directory;
mod lists;
mod proxies;
mod serials;
mod timeline;

use super::rig::*;

const COMPANY: &str = "
departments:
  - {id: hq, head: ceo}
  - {id: rd, name: 研发部, head: li, parent: hq}
  - {id: sales, head: wang, parent: hq}
users:
  - {id: ceo, departments: [hq]}
  - {id: li, departments: [rd], posts: [lead]}
  - {id: wang, departments: [sales], posts: [lead], groups: [finance]}
  - {id: mei, name: 小梅, departments: [rd]}
  - {id: bo, departments: [rd, sales]}
  - {id: yan, departments: [rd], manager: mei}
  - {id: zhao, groups: [finance]}
  - {id: gone, groups: [finance], active: false, administrator: true}
  - {id: root, administrator: true}
";

fn company() -> Organisation {
    Organisation::from_yaml(COMPANY).unwrap()
}

/// The process `key` with a policy.
fn governed(key: &str, nodes: &str, paths: &str, policy: &str) -> Files {
    process(key, nodes, paths).bytes(format!("{key}.policy.yaml"), format!("process: {key}\n{policy}"))
}

/// An engine that has the company, and the process `p` with these steps.
fn office(builder: Builder, paths: &str, steps: &str) -> Engine {
    let engine = builder.in_memory().unwrap();
    engine.load_organisation(&company()).unwrap();
    engine.deploy(governed("p", "", paths, &format!("steps: {{{steps}}}"))).unwrap();
    engine
}

fn to_do(engine: &Engine, user: &str) -> Vec<Id> {
    engine.as_user(user).to_do(TaskQuery::new()).unwrap().iter().map(|task| task.id).collect()
}

/// The one task that a user has to do.
#[track_caller]
fn seat(engine: &Engine, user: &str) -> Id {
    let [task] = to_do(engine, user)[..] else { panic!("{user} has {:?}", to_do(engine, user)) };
    task
}

fn approve(engine: &Engine, user: &str) {
    engine.as_user(user).approve(seat(engine, user), ()).unwrap();
}

fn holders(engine: &Engine, instance: Id) -> Vec<Text> {
    engine.tasks(TaskQuery::new().instance(instance)).unwrap().into_iter().filter_map(|task| task.assignee).collect()
}
