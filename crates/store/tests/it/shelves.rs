use agendum_store::*;

use crate::on_every_store;

fn add_one(counter: &mut Option<u32>) -> Result<()> {
    *counter.get_or_insert(0) += 1;
    Ok(())
}

#[test]
fn no_change_is_lost_when_many_update_one_record() {
    on_every_store(|world| {
        let counters = Shelf::new(world.store.clone(), "counters");
        std::thread::scope(|threads| {
            for _ in 0..4 {
                threads.spawn(|| (0..10).for_each(|_| counters.update("hits", add_one).unwrap()));
            }
        });
        assert_eq!(counters.get("hits").unwrap(), Some(40));
    });
}

#[test]
fn a_shelf_lists_its_own_records_by_key_and_forgets_removed_ones() {
    on_every_store(|world| {
        let (counters, others) = (Shelf::new(world.store.clone(), "counters"), Shelf::new(world.store.clone(), "x"));
        ["b", "a", "b", "c", "c", "c"].iter().for_each(|key| counters.update(key, add_one).unwrap());
        others.update("a", add_one).unwrap();
        assert_eq!(counters.page("a", 1).unwrap(), [2]);

        assert_eq!(counters.update("b", |counter| Ok::<_, Error>(counter.take())).unwrap(), Some(2));
        assert_eq!(counters.all().unwrap(), [1, 3]);
    });
}
