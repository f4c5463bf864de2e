//! The history of instances, tasks, activities and variables.

mod activities;
mod instances;
mod survey;
mod tasks;
mod variables;

use super::lists;
use crate::web::Route;

pub(super) fn routes() -> Vec<Route> {
    let tasks = lists::searchable::<tasks::Tasks>("/history/task", "/history/task/count");
    [instances::routes(), tasks, activities::routes(), variables::routes()].into_iter().flatten().collect()
}
