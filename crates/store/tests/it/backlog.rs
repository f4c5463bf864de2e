use agendum_core::{Event, InstanceChange, JobChange, LocalId, Moment, Work};
use agendum_store::*;

use crate::on_every_store;
use crate::world::*;

const US: RunnerId = RunnerId(1);
const THEM: RunnerId = RunnerId(2);

fn lease(world: &World, runner: RunnerId, now: i64) -> Vec<Due> {
    world.store.lease(Moment(now), Lease { runner, until: Moment(now + 100) }, 10).unwrap()
}

fn suspended(suspended: bool) -> Event {
    Event::InstanceChanged { instance: ROOT, change: InstanceChange::Suspended(suspended) }
}

fn schedule(due: i64) -> Schedule {
    Schedule { due: Moment(due), recurrence: None, attempts_left: 3, error: None }
}

#[test]
fn a_job_has_one_holder_until_its_lease_ends_or_is_given_back() {
    on_every_store(|world| {
        let mut family = world.start([world.job(2, Work::Timer(None), 3000), world.job(3, Work::Enter, 2000)]);
        let [late, early] = [2, 3].map(|job| Due::Job(id(&family, job)));
        assert_eq!(world.store.next_due().unwrap(), Some(Moment(2000)));
        assert_eq!(lease(world, US, 1999), []);
        assert_eq!(lease(world, US, 3000), [early.clone(), late.clone()]);
        assert_eq!(lease(world, THEM, 3099), []);

        world.store.renew(&[id(&family, 2)], Lease { runner: US, until: Moment(9000) }).unwrap();
        assert_eq!(lease(world, THEM, 3100), std::slice::from_ref(&early));
        world.store.release(&[late.clone(), early], US).unwrap();
        assert_eq!(lease(world, THEM, 3101), [late]);

        let mut late_result = world.write(&mut family, [set(0, "done", true)]);
        late_result.consumes = Some(Consumed::Job(id(&family, 3), US));
        assert_eq!(rejection(world.commit(late_result)), Rejection::Taken);
    });
}

#[test]
fn a_job_that_is_due_at_once_is_written_leased_to_its_engine() {
    on_every_store(|world| {
        world.lease = Some(Lease { runner: US, until: Moment(1500) });
        let mut family = world.start([]);
        let jobs = [(2, Work::Enter, 1000), (3, Work::Timer(None), 4000), (4, Work::Worker("mail".into()), 1000)];
        let write = world.write(&mut family, jobs.map(|(id, work, due)| world.job(id, work, due)));
        assert_eq!((write.leased_jobs(), write.next_due()), (&[LocalId(2)][..], Some(Moment(4000))));
        world.commit(write).unwrap();

        assert_eq!(lease(world, THEM, 1499), []);
        assert_eq!(lease(world, THEM, 1500), [Due::Job(id(&family, 2))]);
    });
}

#[test]
fn incidents_and_the_jobs_of_suspended_instances_are_not_due() {
    on_every_store(|world| {
        let mut family = world.start([world.job(2, Work::Enter, 1000), world.job(3, Work::Enter, 1000)]);
        let change = JobChange::Failed { error: "no route".into(), attempts_left: 0, due: world.now, cause: None };
        world.run(&mut family, [Event::JobChanged { job: LocalId(2), change }, suspended(true)]);
        assert_eq!(world.store.next_due().unwrap(), None);

        let resume = world.write(&mut family, [suspended(false)]);
        assert_eq!(resume.next_due(), Some(Moment(1000)));
        world.commit(resume).unwrap();
        assert_eq!(lease(world, US, 1000), [Due::Job(id(&family, 3))]);

        let incidents = world.store.jobs(&JobQuery::new().incidents()).unwrap();
        let told: Vec<_> = incidents.iter().map(|job| (job.id, job.error.as_deref(), job.failures)).collect();
        assert_eq!(told, [(id(&family, 2), Some("no route"), 1)]);
        assert_eq!(world.instances(InstanceQuery::new().with_incident()), [id(&family, 0)]);
    });
}

#[test]
fn workers_find_the_due_jobs_of_their_topic_and_tenant_by_priority() {
    on_every_store(|world| {
        let jobs = [(2, "mail", 1000), (3, "mail", 1000), (4, "mail", 1001), (5, "fax", 1000)];
        let family = world.start(jobs.map(|(id, topic, due)| world.job(id, Work::Worker(topic.into()), due)));

        let offered = |query: JobQuery, now| -> Vec<_> {
            let offers = world.store.worker_jobs(&query.topic("mail"), FetchOrder::Priority, Moment(now), 10);
            offers.unwrap().iter().map(|offer| offer.job).collect()
        };
        assert_eq!(offered(JobQuery::new(), 1000), [3, 2].map(|local| id(&family, local)));
        assert_eq!(offered(JobQuery::new(), 1001), [4, 3, 2].map(|local| id(&family, local)));
        assert_eq!(offered(JobQuery::new().tenant("acme"), 1001), []);
        assert_eq!(world.store.next_due().unwrap(), None);
    });
}

#[test]
fn a_start_timer_fires_once_a_turn() {
    on_every_store(|world| {
        world.deploy(&deployment("nightly", [StartTrigger::Timer(schedule(2000))]));
        let [Due::Start(timer)] = &lease(world, US, 2000)[..] else { panic!("the timer is not due") };
        let fire = || {
            let mut write = world.write(&mut world.unstarted(), world.beginning());
            write.consumes = Some(timer.followed_by(Some(schedule(5000))));
            world.commit(write)
        };
        fire().unwrap();
        assert_eq!(rejection(fire()), Rejection::Taken);
        assert_eq!(world.instances(InstanceQuery::new()).len(), 1);
        assert_eq!(world.store.next_due().unwrap(), Some(Moment(5000)));

        world.store.consume(&world.store.start_timers().unwrap()[0].followed_by(None)).unwrap();
        assert_eq!((world.store.next_due().unwrap(), world.store.start_timers().unwrap()), (None, vec![]));
    });
}

#[test]
fn a_new_version_stops_the_start_timer_and_deleting_it_brings_that_back() {
    on_every_store(|world| {
        let first = world.deploy(&deployment("nightly", [StartTrigger::Timer(schedule(2000))]));
        let under_way = world.store.start_timers().unwrap().remove(0);
        let second = world.deploy(&deployment("nightly", []));
        assert_eq!(world.store.next_due().unwrap(), None);
        assert_eq!(rejection(world.store.consume(&under_way.followed_by(Some(schedule(1))))), Rejection::Taken);

        assert_eq!(world.store.predecessors(second.deployment).unwrap(), [first.id]);
        let timers = vec![(under_way.start, schedule(7000))];
        world
            .store
            .delete_deployment(&Removal { deployment: second.deployment, timers, ..Default::default() })
            .unwrap();
        assert_eq!(world.store.next_due().unwrap(), Some(Moment(7000)));
    });
}
