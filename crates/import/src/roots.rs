//! The rows that families begin with: root instances, and tasks outside any process.

use agendum::{Moment, Text};

use crate::source::Source;
use crate::{Finding, Report, Tally};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Instance,
    Task,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Phase {
    Open,
    Ended,
}

pub(crate) struct Root {
    pub kind: Kind,
    pub phase: Phase,
    pub id: Text,
    /// The source's id of its definition.
    pub process: Option<Text>,
    /// Activiti 5 and Camunda know this of an instance only if they keep history.
    pub began: Option<Moment>,
}

/// Where some roots are found.
pub(crate) struct Selection {
    pub table: &'static str,
    pub columns: String,
    pub condition: String,
}

impl Kind {
    pub fn table(self, phase: Phase) -> &'static str {
        match (self, phase) {
            (Self::Instance, Phase::Open) => "ru_execution",
            (Self::Instance, Phase::Ended) => "hi_procinst",
            (Self::Task, Phase::Open) => "ru_task",
            (Self::Task, Phase::Ended) => "hi_taskinst",
        }
    }

    pub fn selection(self, phase: Phase, source: &Source) -> Selection {
        let table = self.table(phase);
        let own_time = ["start_time", "create_time"].into_iter().find(|column| source.has(table, column));
        let own_time = own_time.map_or("NULL".into(), |column| format!("t.{column}_"));
        let began = match source.name("hi_procinst").filter(|_| table == "ru_execution") {
            Some(history) => {
                format!("coalesce((SELECT h.start_time_ FROM {history} h WHERE h.id_ = t.id_), {own_time})")
            }
            None => own_time,
        };
        let process = if source.has(table, "proc_def_id") { ", t.proc_def_id_" } else { "" };
        let mut conditions = vec![match (self, phase) {
            (Self::Instance, Phase::Open) => "parent_id_ IS NULL AND super_exec_ IS NULL".into(),
            // One whose caller's history does not mention it stands for itself.
            (Self::Instance, Phase::Ended) => {
                let call = "c.proc_inst_id_ = t.super_process_instance_id_ AND c.call_proc_inst_id_ = t.id_";
                let visits = source.name("hi_actinst").unwrap_or_default();
                format!("(t.super_process_instance_id_ IS NULL OR NOT EXISTS (SELECT 1 FROM {visits} c WHERE {call}))")
            }
            (Self::Task, _) => "execution_id_ IS NULL".into(),
        }];
        conditions.extend((phase == Phase::Ended).then(|| "t.end_time_ IS NOT NULL".into()));
        let of_cases =
            ["scope_id", "case_inst_id"].into_iter().filter(|it| self == Self::Task && source.has(table, it));
        conditions.extend(of_cases.map(|column| format!("{column}_ IS NULL")));
        Selection { table, columns: format!("t.id_, {began} AS began_{process}"), condition: conditions.join(" AND ") }
    }
}

impl Root {
    pub fn finding(&self, reason: String) -> Finding {
        let what = if self.kind == Kind::Task { "task" } else { "instance" };
        Finding::new(what, &self.id, self.process.as_deref(), reason)
    }

    pub fn tally<'r>(&self, report: &'r mut Report) -> &'r mut Tally {
        match (self.kind, self.phase) {
            (Kind::Instance, Phase::Open) => &mut report.running,
            (Kind::Instance, Phase::Ended) => &mut report.ended,
            (Kind::Task, _) => &mut report.standalone_tasks,
        }
    }
}
