use agendum_core::{Broadcast, Event, LocalId, Topic};
use agendum_expr::vars;
use agendum_model::NodeIx;
use agendum_store::*;

use crate::on_every_store;
use crate::world::*;

fn alarm() -> Broadcast {
    Broadcast { signal: "alarm".into(), variables: vars! { "floor": 3 }, tenant: None, business_key: None }
}

fn listens(world: &World, id: u32) -> Event {
    world.subscription(id, Topic::Signal("alarm".into()))
}

#[test]
fn a_signal_goes_to_those_in_its_tenant_who_listened_when_it_was_sent() {
    on_every_store(|world| {
        let listener = world.start([listens(world, 2), listens(world, 3)]);
        let mut sender = world.start([listens(world, 2)]);
        world.start([world.subscription(2, Topic::InstanceSignal("alarm".into()))]);
        let starts_on_alarm = deployment("drill", [StartTrigger::Signal("alarm".into())]);
        let drill = world.deploy(&starts_on_alarm);
        let elsewhere = world.deploy(&NewDeployment { tenant: Some("acme".into()), ..starts_on_alarm });
        let home = std::mem::replace(&mut world.deployed, elsewhere);
        world.start([listens(world, 2)]);
        world.deployed = home;

        let mut write = world.write(&mut sender, [Event::Broadcast(alarm().into())]);
        write.hops = 4;
        let deliveries = world.commit(write).unwrap().deliveries;
        world.start([listens(world, 2)]);

        let receivers: Vec<_> = deliveries.iter().map(|delivery| delivery.receiver.clone()).collect();
        let start = StartPoint { definition: drill.id, node: NodeIx(1) };
        assert_eq!(
            receivers,
            [Receiver::Family(listener.state.family(), vec![LocalId(2), LocalId(3)]), Receiver::Start(start)]
        );
        assert_eq!((deliveries[0].hops, &*deliveries[0].broadcast), (4, &alarm()));
        assert_eq!(world.store.outbox(10).unwrap(), deliveries);
    });
}

#[test]
fn a_delivery_is_applied_once_and_outlasts_a_rejected_write() {
    on_every_store(|world| {
        let mut listener = world.start([listens(world, 2)]);
        let mut stale = listener.clone();
        world.start([listens(world, 2)]);
        world.run(&mut listener, [set(0, "a", 1)]);
        let deliveries = world.store.broadcast(&alarm(), None, world.now).unwrap();
        let deliver = |family: &mut Family| {
            let mut write = world.write(family, [set(0, "floor", 3)]);
            write.consumes = Some(Consumed::Delivery(deliveries[0].id));
            world.commit(write)
        };

        assert_eq!(rejection(deliver(&mut stale)), Rejection::Revision);
        deliver(&mut listener).unwrap();
        assert_eq!(rejection(deliver(&mut listener)), Rejection::Taken);
        assert_eq!(world.store.outbox(10).unwrap(), deliveries[1..]);
    });
}

#[test]
fn a_signal_from_outside_is_sent_once_under_its_request_key() {
    on_every_store(|world| {
        world.start([listens(world, 2)]);
        let request =
            Request { key: "k".into(), fingerprint: vec![], reply: vec![], expires: agendum_core::Moment(9000) };
        let send = |request| world.store.broadcast(&alarm(), request, world.now);
        send(Some(&request)).unwrap();
        assert!(matches!(rejection(send(Some(&request))), Rejection::RequestTaken(_)));
        send(None).unwrap();
        assert_eq!(world.store.outbox(10).unwrap().len(), 2);
    });
}
