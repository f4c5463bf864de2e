//! The vocabulary of a picture.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Event(Event),
    Gateway(Gateway),
    Activity(Activity),
    Pool(Orientation),
    Lane(Orientation),
    Data(Data),
    Store,
    Annotation,
    Group,
}

impl Symbol {
    /// Whether a token can be there.
    pub fn is_node(self) -> bool {
        matches!(self, Self::Event(_) | Self::Gateway(_) | Self::Activity(_))
    }

    /// Whether it is a pool or a lane.
    pub fn is_band(self) -> bool {
        matches!(self, Self::Pool(_) | Self::Lane(_))
    }

    /// Whether it is a subprocess that shows its inside.
    pub fn is_expanded(self) -> bool {
        matches!(self, Self::Activity(Activity { inside: Inside::Shown, .. }))
    }

    /// Whether lines must keep out of it, unless they end inside.
    pub fn is_solid(self) -> bool {
        !self.is_band() && self != Self::Group
    }

    /// Whether its label stands beside it and not within.
    pub fn has_label_outside(self) -> bool {
        matches!(self, Self::Event(_) | Self::Gateway(_) | Self::Data(_) | Self::Store)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub role: EventRole,
    pub sign: Option<EventSign>,
    pub interrupts: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventRole {
    Start,
    Catch,
    Throw,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventSign {
    Message,
    Timer,
    Error,
    Escalation,
    Cancel,
    Compensation,
    Condition,
    Link,
    Signal,
    Terminate,
    AnyOfSeveral,
    AllOfSeveral,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gateway {
    Exclusive,
    Parallel,
    Inclusive,
    Complex,
    EventBased,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Activity {
    pub sign: Option<TaskSign>,
    pub border: Border,
    pub inside: Inside,
    pub repetition: Option<Repetition>,
    pub compensates: bool,
    pub is_ad_hoc: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskSign {
    User,
    Manual,
    Service,
    Script,
    Rule,
    Send,
    Receive,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Border {
    #[default]
    Plain,
    Call,
    Transaction,
    /// Of an event subprocess.
    Event,
}

/// What there is to see of the steps in an activity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inside {
    #[default]
    Nothing,
    Hidden,
    Shown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repetition {
    Loop,
    Parallel,
    Sequential,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    Horizontal,
    Vertical,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Data {
    Object,
    Collection,
    Input,
    Output,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineKind {
    #[default]
    Sequence,
    /// A sequence flow with a condition, from an activity.
    Conditional,
    /// The sequence flow that is taken if no other is.
    Default,
    Message,
    Association,
    /// An association with an arrow, such as that of data.
    Directed,
}

impl LineKind {
    /// Whether tokens go along it.
    pub fn is_sequence(self) -> bool {
        matches!(self, Self::Sequence | Self::Conditional | Self::Default)
    }
}
