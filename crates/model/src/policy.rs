//! Approval policy: what a file's lines do not say about its human steps. Users write it as YAML.

use std::collections::BTreeMap;
use std::str::FromStr;

use agendum_expr::{Expression, Text, Variables};
use minicbor::{Decode, Encode};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

/// For a process as a whole.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Policy {
    /// The pattern of serial numbers, such as `LV{yyyyMMdd}-{000}`.
    pub serial: Option<Text>,
    pub cancel: CancelWindow,
    /// An ISO period that must pass between two urges.
    pub urge_every: Option<Text>,
    /// Variables whose change voids the approvals given so far.
    pub material: Vec<Text>,
    pub copy_at_start: Vec<Approvers>,
    pub copy_at_end: Vec<Approvers>,
}

/// Until when the starter may cancel or recall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CancelWindow {
    #[default]
    UntilEnd,
    UntilFirstApproval,
    Never,
}

/// For one node. All but `irreversible`, `returnable` and `reject` are about human steps.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct StepPolicy {
    /// This is the starter's own step, where "return to the starter" leads.
    pub starter: bool,
    /// Each person found gets a seat. Without any, the model's assignee and candidates are the approvers.
    pub approvers: Vec<Approvers>,
    pub mode: Option<Mode>,
    /// For a vote.
    pub threshold: Option<Threshold>,
    /// A vote must exceed its threshold, and not just reach it.
    pub strict: bool,
    /// Any-sign fails only when all reject; all-sign hears everyone before it fails.
    pub hear_all: bool,
    /// By user; others weigh 1.
    pub weights: BTreeMap<Text, u32>,
    /// The users who must approve, whatever the mode.
    pub veto: Vec<Text>,

    pub if_starter: IfStarter,
    pub if_nobody: IfNobody,
    pub duplicates: Duplicates,

    /// What a failed step does. With `onReject` it follows the model's lines, and otherwise ends the instance.
    pub reject: Option<Rejection>,
    /// Variables set when the step passes.
    pub on_approve: Variables,
    pub on_reject: Variables,
    /// How a return from here is resubmitted. Without it the returner picks.
    pub resubmit: Option<Resubmission>,
    /// A return to here finds approvers anew, and does not go to those who acted.
    pub resolve_afresh: bool,
    /// Once this node has done its work, no return or withdrawal passes back over it.
    pub irreversible: bool,
    /// On a call activity: steps of the called process may return to the caller's.
    pub returnable: bool,

    /// If there are any, other variables can be read here but not written.
    pub fields: BTreeMap<Text, FieldPolicy>,
    pub disabled: Vec<OperationKind>,
    pub needs_comment: Vec<OperationKind>,
    pub timeouts: Vec<Timeout>,
    /// Who gets a copy when the step passes.
    pub copy: Vec<Approvers>,
}

impl StepPolicy {
    /// Whether the policy, and not the model, says who sits at the step.
    pub fn seats_people(&self) -> bool {
        self.starter || self.mode.is_some() || !self.approvers.is_empty()
    }

    /// The field `*` stands for the variables that are not named.
    pub fn access(&self, name: &str) -> Access {
        let unnamed = if self.fields.is_empty() { Access::Edit } else { Access::Read };
        self.fields.get(name).or_else(|| self.fields.get("*")).map_or(unnamed, |field| field.access)
    }

    pub fn rejection(&self) -> &Rejection {
        self.reject.as_ref().unwrap_or(if self.on_reject.is_empty() { &Rejection::End } else { &Rejection::Follow })
    }
}

/// A source of people.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub enum Approvers {
    Users(Vec<Text>),
    /// The members of a group, which serves for a role too.
    #[serde(alias = "group")]
    Role(Text),
    Post(Text),
    /// The members of a department.
    Department(Text),
    /// The head of a department.
    Head(Text),
    /// The head of the starter's department.
    StarterHead,
    Starter,
    /// The starter's manager at this level, counted from 1.
    Manager(u32),
    /// The starter's managers up to this level, nearest first.
    Managers(u32),
    /// Those that a variable names.
    Field(Text),
    /// Those that the starter or an earlier approver put in a variable, who must be among these.
    Chosen {
        field: Text,
        among: Vec<Approvers>,
    },
    Expression(#[serde(deserialize_with = "expression")] Expression),
}

fn expression<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Expression, D::Error> {
    Expression::parse(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

/// How seats decide a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode, Serialize, Deserialize, JsonSchema)]
#[cbor(index_only)]
#[serde(rename_all = "lowercase")]
#[rustfmt::skip]
pub enum Mode {
    /// 或签: the first answer decides.
    #[n(0)] #[default] Any,
    /// 会签: all must approve.
    #[n(1)] All,
    /// 依次: all must approve, one at a time.
    #[n(2)] Sequential,
    /// 票签: the approving weight must reach a threshold.
    #[n(3)] Vote,
}

/// Written `2`, `2/3` or `67%`. Fractions are exact: two of three meet `2/3` and not `67%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(flat)]
#[rustfmt::skip]
pub enum Threshold {
    #[n(0)] Weight(#[n(0)] u32),
    #[n(1)] Share(#[n(0)] u32, #[n(1)] u32),
}

impl FromStr for Threshold {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |digits: &str| digits.trim().parse::<u32>().ok().filter(|&number| number > 0);
        let share = |part, whole| Some(Self::Share(part, whole)).filter(|_| part <= whole);
        let threshold = match (text.split_once('/'), text.trim().strip_suffix('%')) {
            (Some((part, whole)), _) => number(part).zip(number(whole)).and_then(|(part, whole)| share(part, whole)),
            (_, Some(percent)) => number(percent).and_then(|percent| share(percent, 100)),
            _ => number(text).map(Self::Weight),
        };
        threshold
            .ok_or_else(|| format!("`{text}` is no threshold; write a count such as 2, or a share such as 2/3 or 60%"))
    }
}

impl<'de> Deserialize<'de> for Threshold {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        agendum_expr::Value::deserialize(deserializer)?.to_string().parse().map_err(serde::de::Error::custom)
    }
}

/// What happens to a seat that would go to the starter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum IfStarter {
    #[default]
    Keep,
    Skip,
    Manager,
}

/// What happens when no approver is found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum IfNobody {
    /// The step waits for an administrator.
    #[default]
    Incident,
    Users(Vec<Text>),
    Approve,
    Reject,
}

/// Where an earlier approval by the same person stands for this step's too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Duplicates {
    #[default]
    Off,
    Adjacent,
    Anywhere,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rejection {
    /// The instance ends as rejected.
    End,
    /// The token leaves by the model's own lines.
    Follow,
    /// To the step with this id, or to `starter`.
    Return(Text),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Resubmission {
    /// Walk forward from the target, deciding routes anew.
    #[default]
    Replay,
    /// Go straight back to the step that returned.
    Continue,
}

/// A variable at one step. In YAML, the bare access will do: `amount: read`.
#[derive(Clone, Debug, Default)]
pub struct FieldPolicy {
    pub access: Access,
    pub label: Option<Text>,
    /// A form field's type, for a step whose file declares no form.
    pub kind: Option<Text>,
}

impl<'de> Deserialize<'de> for FieldPolicy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(
            untagged,
            deny_unknown_fields,
            expecting = "hidden, read, edit, required, or a map of access, label and type"
        )]
        enum Written {
            Bare(Access),
            Full {
                #[serde(default)]
                access: Access,
                label: Option<Text>,
                #[serde(rename = "type")]
                kind: Option<Text>,
            },
        }
        Ok(match Written::deserialize(deserializer)? {
            Written::Bare(access) => Self { access, ..Self::default() },
            Written::Full { access, label, kind } => Self { access, label, kind },
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Access {
    Hidden,
    Read,
    #[default]
    Edit,
    Required,
}

/// Something that the engine does when a seat has been open for a while.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Timeout {
    /// An ISO period or, with `working`, an amount of the working calendar's time.
    pub after: Text,
    #[serde(default)]
    pub working: bool,
    pub action: TimeoutAction,
    /// How often a reminder is sent in all, each `after` the last.
    pub times: Option<u32>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TimeoutAction {
    Remind,
    Approve,
    Reject,
    /// To the step with this id, or to `starter` or `previous`.
    Return(Text),
    /// To the first person found or, with no source, to the holder's manager.
    Escalate(Vec<Approvers>),
}

/// What people can ask for, and what the engine does by rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode, Serialize, Deserialize, JsonSchema)]
#[cbor(index_only)]
#[serde(rename_all = "camelCase")]
#[rustfmt::skip]
pub enum OperationKind {
    #[n(0)] Approve,
    #[n(1)] Reject,
    #[n(2)] Abstain,
    #[n(3)] Return,
    #[n(4)] Resubmit,
    #[n(5)] Withdraw,
    #[n(6)] Cancel,
    #[n(7)] Recall,
    #[n(8)] AddSign,
    #[n(9)] RemoveSign,
    #[n(10)] Transfer,
    #[n(11)] Delegate,
    #[n(12)] Resolve,
    #[n(13)] Copy,
    #[n(14)] Urge,
    #[n(15)] Assign,
    #[n(16)] Remind,
    #[n(17)] Escalate,
    #[n(18)] Skip,
}

impl OperationKind {
    /// As a policy writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Approve => "approve",
            Self::Reject => "reject",
            Self::Abstain => "abstain",
            Self::Return => "return",
            Self::Resubmit => "resubmit",
            Self::Withdraw => "withdraw",
            Self::Cancel => "cancel",
            Self::Recall => "recall",
            Self::AddSign => "addSign",
            Self::RemoveSign => "removeSign",
            Self::Transfer => "transfer",
            Self::Delegate => "delegate",
            Self::Resolve => "resolve",
            Self::Copy => "copy",
            Self::Urge => "urge",
            Self::Assign => "assign",
            Self::Remind => "remind",
            Self::Escalate => "escalate",
            Self::Skip => "skip",
        }
    }
}

impl Resubmission {
    pub fn name(self) -> &'static str {
        match self {
            Self::Replay => "replay",
            Self::Continue => "continue",
        }
    }
}
