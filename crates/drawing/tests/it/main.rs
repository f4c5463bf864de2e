mod files;
mod generated;
mod inspection;
mod interchange;
mod labels;
mod support;
