//! The nodes that are not tasks.

use super::{Choosing, Kind, Last, Node, Onward};

/// Chooses among its lines. If none fits, the command fails.
pub type Decision = Node<kind::Decision>;
/// Leaves by all its lines at once.
pub type Fork = Node<kind::Fork>;
/// Makes one of several branches.
pub type Join = Node<kind::Join>;
/// Calls the host's code.
pub type Custom = Node<kind::Custom>;
/// Runs another process, in any format, and waits for its end.
pub type Subprocess = Node<kind::Subprocess>;
/// Ends the instance, and closes its advisory tasks.
pub type End = Node<kind::End>;

mod kind {
    #[derive(Clone, Debug)]
    pub enum Decision {}
    #[derive(Clone, Debug)]
    pub enum Fork {}
    #[derive(Clone, Debug)]
    pub enum Join {}
    #[derive(Clone, Debug)]
    pub enum Custom {}
    #[derive(Clone, Debug)]
    pub enum Subprocess {}
    #[derive(Clone, Debug)]
    pub enum End {}
}

impl Kind for kind::Decision {
    type Exit = Choosing;
}

impl Decision {
    /// Goes by the [conditions](super::Process::when) of its lines.
    pub fn new(id: impl Into<String>) -> Self {
        Self::of("decision", id)
    }

    /// Goes by the [answer](super::Process::on) of an expression, such as `#verdict`.
    pub fn by_expression(id: impl Into<String>, expression: &str) -> Self {
        Self::new(id).with("expr", expression)
    }

    /// Goes by the [result](crate::Call::set_result) of a handler.
    pub fn by_handler(id: impl Into<String>, handler: &str) -> Self {
        Self::new(id).with("handleClass", handler)
    }
}

impl Kind for kind::Fork {
    type Exit = Onward;
}

impl Fork {
    /// A fork with this id.
    pub fn new(id: impl Into<String>) -> Self {
        Self::of("fork", id)
    }
}

impl Kind for kind::Join {
    type Exit = Onward;
}

impl Join {
    /// Fires when nothing more can come.
    pub fn new(id: impl Into<String>) -> Self {
        Self::of("join", id)
    }

    /// Fires when as many tokens have come as it has incoming lines.
    pub fn counting(id: impl Into<String>) -> Self {
        Self::new(id).with("joinMode", "count")
    }
}

impl Kind for kind::Custom {
    type Exit = Onward;
}

impl Custom {
    /// Calls what is bound to the name `handler`.
    pub fn new(id: impl Into<String>, handler: &str) -> Self {
        Self::of("custom", id).with("clazz", handler)
    }

    /// Hands it the values of these variables, as its field `args`.
    pub fn arguments(self, variables: impl IntoIterator<Item: Into<String>>) -> Self {
        self.listing("args", variables)
    }

    /// Keeps its result in this variable.
    pub fn result(self, variable: &str) -> Self {
        self.with("val", variable)
    }
}

impl Kind for kind::Subprocess {
    type Exit = Onward;
}

impl Subprocess {
    /// Starts the latest version of the process with this key.
    pub fn new(id: impl Into<String>, process: &str) -> Self {
        Self::of("subprocess", id).with("processName", process).with("version", "latest")
    }

    /// Starts this version instead, counted from 1 as the engine does.
    pub fn version(self, version: u32) -> Self {
        self.with("version", i64::from(version) - 1)
    }
}

impl Kind for kind::End {
    type Exit = Last;
}

impl End {
    /// An end with this id.
    pub fn new(id: impl Into<String>) -> Self {
        Self::of("end", id)
    }
}
