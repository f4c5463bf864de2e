use agendum_core::{Caller, DefinitionId, LocalId, Moment};
use agendum_model::{IdTable, NodeIx};
use agendum_store::*;

use crate::on_every_store;
use crate::world::*;

fn on_order(key: &str) -> NewDeployment {
    deployment(key, [StartTrigger::Message("order".into())])
}

fn definitions(world: &World, query: DefinitionQuery) -> Vec<DefinitionId> {
    world.store.definitions(&query).unwrap().iter().map(|definition| definition.id).collect()
}

fn delete(world: &World, definition: &ProcessDefinition, instances: Cascade) -> Result<()> {
    world.store.delete_deployment(&Removal { deployment: definition.deployment, instances, timers: vec![] })
}

#[test]
fn versions_count_for_each_key_and_tenant() {
    on_every_store(|world| {
        let second = world.deploy(&deployment("leave", []));
        let foreign = world.deploy(&NewDeployment { tenant: Some("acme".into()), ..deployment("leave", []) });

        assert_eq!([world.deployed.version, second.version, foreign.version], [1, 2, 1]);
        assert_eq!(definitions(world, DefinitionQuery::new().key("leave").latest()), [second.id, foreign.id]);
        assert_eq!(definitions(world, DefinitionQuery::new().version(1).tenant("")), [world.deployed.id]);
    });
}

#[test]
fn a_definition_comes_back_with_its_source_numbering_and_activation_date() {
    on_every_store(|world| {
        let mut new = deployment("trip", []);
        new.availability = Availability::SuspendedUntil(Moment(5000).into());
        new.definitions[0].ids = IdTable { nodes: vec!["trip".into()], flows: vec!["go".into()] };
        let trip = world.deploy(&new);

        let source = world.store.source(trip.id).unwrap().unwrap();
        assert_eq!((&source.bytes[..], &source.ids), (&new.resources[0].1[..], &new.definitions[0].ids));
        assert_eq!((&source.definition, trip.availability), (&trip, new.availability));
        assert_eq!(world.store.resource_names(trip.deployment).unwrap(), ["leave.bpmn"]);
        assert_eq!(world.store.resource(trip.deployment, "leave.bpmn").unwrap(), Some(source.bytes));
        assert_eq!(definitions(world, DefinitionQuery::new().suspended_at(Moment(4999).into())), [trip.id]);
        assert_eq!(definitions(world, DefinitionQuery::new().suspended_at(Moment(5000).into())), []);
    });
}

#[test]
fn a_duplicate_is_a_subset_of_the_newest_deployment_of_its_name() {
    on_every_store(|world| {
        let subset = NewDeployment { duplicates: Duplicates::Skip, ..deployment("trip", []) };
        let with_form = |form: &[u8]| {
            let mut new = subset.clone();
            new.resources.push(("form.html".into(), form.into()));
            world.store.deploy(&new).unwrap()
        };
        let first = with_form(b"");
        assert_eq!(world.store.deploy(&subset).unwrap(), Deployed { duplicate: true, ..first });
        let versions = [&b""[..], b"new", b""].map(|form| with_form(form).definitions[0].version);
        assert_eq!(versions, [1, 2, 3]);
    });
}

#[test]
fn a_start_message_belongs_to_one_process_in_a_tenant() {
    on_every_store(|world| {
        world.deploy(&on_order("shop"));
        let second = world.deploy(&on_order("shop"));
        world.deploy(&NewDeployment { tenant: Some("acme".into()), ..on_order("rival") });

        let clash = world.store.deploy(&on_order("rival")).unwrap_err();
        assert!(matches!(&clash, Error::MessageTaken { key, .. } if key == "shop"), "{clash}");
        assert_eq!(world.store.deployments(&DeploymentQuery::new().name("rival").tenant("")).unwrap().len(), 0);
        let start = StartPoint { definition: second.id, node: NodeIx(1) };
        assert_eq!(world.store.message_start("order", None).unwrap(), Some(start));
    });
}

#[test]
fn deleting_the_latest_version_restores_the_triggers_of_the_one_before() {
    on_every_store(|world| {
        let [first, second] = [(); 2].map(|()| world.deploy(&on_order("shop")));
        let third = world.deploy(&deployment("shop", []));
        let started_by_order = || world.store.message_start("order", None).unwrap().map(|start| start.definition);

        delete(world, &second, Cascade::Keep).unwrap();
        assert_eq!(started_by_order(), None);
        delete(world, &third, Cascade::Keep).unwrap();
        assert_eq!(started_by_order(), Some(first.id));

        let next = world.deploy(&on_order("shop"));
        assert!(next.version == 2 && next.id > third.id);
        assert!(matches!(delete(world, &third, Cascade::Keep), Err(Error::NotFound { .. })));
    });
}

#[test]
fn history_outlives_its_deployment_which_goes_with_the_last_of_it() {
    on_every_store(|world| {
        let mut family = world.start([]);
        assert!(matches!(delete(world, &world.deployed, Cascade::Keep), Err(Error::StillRunning(_))));
        world.run(&mut family, world.end());
        delete(world, &world.deployed, Cascade::Keep).unwrap();

        assert_eq!(definitions(world, DefinitionQuery::new()), []);
        assert_eq!(world.store.instances(&InstanceQuery::new().ended()).unwrap()[0].process, "leave");
        assert!(world.store.source(world.deployed.id).unwrap().is_some());
        world.store.erase(family.state.family()).unwrap();
        assert!(world.store.source(world.deployed.id).unwrap().is_none());
    });
}

#[test]
fn a_cascade_erases_its_own_families_and_spares_their_callers() {
    on_every_store(|world| {
        let (mut caller, leave) = (world.start([world.task(2, None)]), world.deployed.clone());
        world.deployed = world.deploy(&deployment("check", []));
        let own = world.start([world.task(2, None)]);
        world.run(&mut caller, [world.started(LocalId(3), Some(Caller { instance: ROOT, token: TOKEN }))]);
        assert_eq!(world.instances(InstanceQuery::new().parent(id(&caller, 0))), [id(&caller, 3)]);

        let refusal = delete(world, &world.deployed, Cascade::Erase).unwrap_err();
        assert!(matches!(refusal, Error::StillRunning(instance) if instance == id(&caller, 3)), "{refusal}");
        delete(world, &leave, Cascade::Erase).unwrap();
        assert_eq!(world.tasks(TaskQuery::new()), [id(&own, 2)]);
        assert!(world.store.catch_up(caller).unwrap().is_none());
    });
}
