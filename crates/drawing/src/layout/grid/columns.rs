//! Each node's column: to the right of all that lead to it, but for the flows that close a loop.

use std::collections::VecDeque;

use agendum_model::picture::{Event, EventRole, Symbol};

use super::Grid;

pub fn assign(grid: &mut Grid) {
    find_loops(grid);
    let order = rank(grid);
    grid.columns = grid.items.iter().map(|item| item.column + 1).max().unwrap_or(0);
    // The longest way is usually the main one, unless it is a detour that leads back.
    for &at in order.iter().rev() {
        let links = grid.items[at].outgoing.iter().map(|&link| &grid.links[link]);
        let links = links.filter(|link| link.connection.boundary.is_none());
        let ahead = links.clone().filter(|link| !link.is_back).map(|link| grid.items[link.to].promise).max();
        grid.items[at].promise = ahead.unwrap_or(0) + if links.clone().any(|link| link.is_back) { -1 } else { 1 };
    }
}

/// All items: start events first, then those that nothing leads to.
pub fn beginnings(grid: &Grid) -> Vec<usize> {
    let mut is_reached = vec![false; grid.items.len()];
    grid.links.iter().filter(|link| !link.is_back).for_each(|link| is_reached[link.to] = true);
    let is_start = |item: usize| matches!(grid.items[item].symbol, Symbol::Event(Event { role: EventRole::Start, .. }));
    let mut items: Vec<_> = (0..grid.items.len()).collect();
    items.sort_by_key(|&item| (!is_start(item), is_reached[item]));
    items
}

/// A depth-first walk marks the links that lead back to its own path.
fn find_loops(grid: &mut Grid) {
    let (mut is_seen, mut is_on_path) = (vec![false; grid.items.len()], vec![false; grid.items.len()]);
    for first in beginnings(grid) {
        let mut path = if is_seen[first] { Vec::new() } else { vec![(first, 0)] };
        while let Some((item, nth)) = path.pop() {
            is_seen[item] = true;
            is_on_path[item] = nth < grid.items[item].outgoing.len();
            let Some(&link) = grid.items[item].outgoing.get(nth) else { continue };
            let to = grid.links[link].to;
            grid.links[link].is_back = is_on_path[to];
            path.push((item, nth + 1));
            path.extend((!is_seen[to]).then_some((to, 0)));
        }
    }
}

/// A node also waits for those that send it messages, unless all are waiting. Gives the order of ranking.
fn rank(grid: &mut Grid) -> Vec<usize> {
    let count = grid.items.len();
    let (mut flows_due, mut messages_due, mut receivers) = (vec![0; count], vec![0; count], vec![Vec::new(); count]);
    grid.links.iter().filter(|link| !link.is_back).for_each(|link| flows_due[link.to] += 1);
    for &(from, to) in &grid.messages {
        messages_due[to] += 1;
        receivers[from].push(to);
    }
    let mut reached: VecDeque<_> = (0..count).filter(|&item| flows_due[item] == 0).collect();
    let (mut waiting, mut order, mut is_ranked) = (Vec::new(), Vec::new(), vec![false; count]);
    loop {
        let item = match reached.pop_front() {
            Some(item) if messages_due[item] > 0 => {
                waiting.push(item);
                continue;
            }
            Some(item) => item,
            None if waiting.is_empty() => return order,
            None => waiting.remove(waiting.len() - 1),
        };
        if std::mem::replace(&mut is_ranked[item], true) {
            continue;
        }
        order.push(item);
        let column = grid.items[item].column;
        for nth in 0..grid.items[item].outgoing.len() {
            let link = &grid.links[grid.items[item].outgoing[nth]];
            if !link.is_back {
                grid.items[link.to].column = grid.items[link.to].column.max(column + 1);
                flows_due[link.to] -= 1;
                reached.extend((flows_due[link.to] == 0).then_some(link.to));
            }
        }
        for &to in receivers[item].iter().filter(|&&to| !is_ranked[to]) {
            grid.items[to].column = grid.items[to].column.max(column);
            messages_due[to] -= 1;
            reached.extend((messages_due[to] == 0 && flows_due[to] == 0).then_some(to));
        }
    }
}
