//! Runs the real binary, as a user does.

mod approvals;
mod bench;
mod checking;
mod configuration;
mod diagnosis;
mod drawing;
mod durability;
mod faults;
mod importing;
mod jpdl;
mod light;
mod manual;
mod moving;
mod operating;
mod outbound;
mod output;
mod postgres;
mod scenarios;
mod serving;
mod shell;
mod stored;
mod support;
mod typing;
mod walking;
