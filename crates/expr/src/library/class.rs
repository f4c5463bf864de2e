//! Every class that a script can name.

use std::{collections::BTreeMap, sync::LazyLock};

use super::exception;
use crate::{eval::Item, number::Width};

pub(crate) struct Class {
    /// With its package.
    pub name: &'static str,
    pub kind: Kind,
    /// The static methods and constants, separated by spaces.
    statics: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// Holds anything.
    Object,
    /// Has only static members.
    Utility,
    Boolean,
    Number,
    Short,
    Numeric(Width),
    String,
    StringBuilder,
    Collection,
    List,
    Set,
    Map,
    Entry,
    Closure,
    Pattern,
    Matcher,
    Date,
    Instant,
    LocalDate,
    LocalDateTime,
    Calendar,
    DateFormat,
    Zone,
    JsonParser,
    /// With the name of its superclass.
    Exception(&'static str),
}

impl Kind {
    pub fn has_constructor(self) -> bool {
        use Kind::*;
        !matches!(
            self,
            Object
                | Utility
                | Number
                | Collection
                | Entry
                | Closure
                | Pattern
                | Matcher
                | LocalDate
                | LocalDateTime
                | Calendar
                | Zone
        )
    }
}

const fn class(name: &'static str, kind: Kind) -> Class {
    Class { name, kind, statics: "" }
}

const fn with(name: &'static str, kind: Kind, statics: &'static str) -> Class {
    Class { name, kind, statics }
}

const fn exception(name: &'static str, parent: &'static str) -> Class {
    class(name, Kind::Exception(parent))
}

/// Stands for the `delegate` package of every engine.
const DELEGATE_PACKAGE: &str = "org.activiti.engine.delegate";

const OTHER_DELEGATE_PACKAGES: [&str; 5] = [
    "org.flowable.engine.delegate",
    "org.flowable.task.service.delegate",
    "org.camunda.bpm.engine.delegate",
    "org.operaton.bpm.engine.delegate",
    "org.cibseven.bpm.engine.delegate",
];

static CLASSES: &[Class] = &[
    class("boolean", Kind::Boolean),
    class("byte", Kind::Short),
    class("short", Kind::Short),
    class("int", Kind::Numeric(Width::Int)),
    class("long", Kind::Numeric(Width::Long)),
    class("float", Kind::Numeric(Width::Double)),
    class("double", Kind::Numeric(Width::Double)),
    class("char", Kind::String),
    class("java.lang.Object", Kind::Object),
    class("java.lang.Number", Kind::Number),
    with("java.lang.Boolean", Kind::Boolean, "valueOf parseBoolean toString TRUE FALSE"),
    with("java.lang.Short", Kind::Short, "valueOf parseShort toString"),
    with(
        "java.lang.Integer",
        Kind::Numeric(Width::Int),
        "valueOf parseInt toString compare max min MAX_VALUE MIN_VALUE",
    ),
    with(
        "java.lang.Long",
        Kind::Numeric(Width::Long),
        "valueOf parseLong toString compare max min MAX_VALUE MIN_VALUE",
    ),
    with("java.lang.Float", Kind::Numeric(Width::Double), "valueOf parseFloat toString compare"),
    with("java.lang.Double", Kind::Numeric(Width::Double), "valueOf parseDouble toString compare max min MAX_VALUE"),
    with("java.math.BigInteger", Kind::Numeric(Width::BigInteger), "valueOf ZERO ONE TEN"),
    with(
        "java.math.BigDecimal",
        Kind::Numeric(Width::Decimal),
        "valueOf ZERO ONE TEN ROUND_UP ROUND_DOWN ROUND_CEILING ROUND_FLOOR ROUND_HALF_UP ROUND_HALF_DOWN ROUND_HALF_EVEN",
    ),
    with("java.math.RoundingMode", Kind::Utility, "UP DOWN CEILING FLOOR HALF_UP HALF_DOWN HALF_EVEN"),
    with(
        "java.lang.Math",
        Kind::Utility,
        "random abs max min round floor ceil rint pow sqrt cbrt exp log log10 sin cos tan signum floorDiv floorMod PI E",
    ),
    with("java.lang.System", Kind::Utility, "out err currentTimeMillis lineSeparator"),
    with("java.lang.String", Kind::String, "valueOf format join"),
    class("java.lang.CharSequence", Kind::String),
    class("groovy.lang.GString", Kind::String),
    class("java.lang.StringBuilder", Kind::StringBuilder),
    class("java.lang.StringBuffer", Kind::StringBuilder),
    class("groovy.lang.Closure", Kind::Closure),
    class("java.lang.Iterable", Kind::Collection),
    class("java.util.Collection", Kind::Collection),
    with("java.util.List", Kind::List, "of"),
    class("java.util.ArrayList", Kind::List),
    class("java.util.LinkedList", Kind::List),
    with("java.util.Set", Kind::Set, "of"),
    class("java.util.HashSet", Kind::Set),
    class("java.util.LinkedHashSet", Kind::Set),
    with("java.util.Map", Kind::Map, "of"),
    class("java.util.HashMap", Kind::Map),
    class("java.util.LinkedHashMap", Kind::Map),
    class("java.util.Map.Entry", Kind::Entry),
    with("java.util.UUID", Kind::Object, "randomUUID"),
    with("java.util.Arrays", Kind::Utility, "asList toString"),
    with("java.util.Collections", Kind::Utility, "emptyList emptyMap singletonList singletonMap sort reverse max min"),
    with("java.util.Objects", Kind::Utility, "equals isNull nonNull toString"),
    with("java.util.stream.Collectors", Kind::Utility, "toList toSet joining"),
    with("java.util.regex.Pattern", Kind::Pattern, "compile matches quote"),
    class("java.util.regex.Matcher", Kind::Matcher),
    with("java.util.Date", Kind::Date, "parse from"),
    with(
        "java.util.Calendar",
        Kind::Calendar,
        "getInstance instance YEAR MONTH WEEK_OF_YEAR DATE DAY_OF_MONTH DAY_OF_YEAR DAY_OF_WEEK HOUR HOUR_OF_DAY MINUTE SECOND MILLISECOND SUNDAY MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY",
    ),
    with("java.util.TimeZone", Kind::Zone, "getTimeZone getDefault default"),
    class("java.text.DateFormat", Kind::DateFormat),
    class("java.text.SimpleDateFormat", Kind::DateFormat),
    with("java.time.Instant", Kind::Instant, "now parse ofEpochMilli"),
    with("java.time.LocalDate", Kind::LocalDate, "now parse of"),
    with("java.time.LocalDateTime", Kind::LocalDateTime, "now parse of"),
    with("java.time.ZoneId", Kind::Zone, "of systemDefault"),
    with("java.time.format.DateTimeFormatter", Kind::DateFormat, "ofPattern"),
    with("java.time.temporal.ChronoUnit", Kind::Utility, "YEARS MONTHS WEEKS DAYS HOURS MINUTES SECONDS MILLIS"),
    with("org.joda.time.DateTime", Kind::Instant, "now parse"),
    class("groovy.json.JsonSlurper", Kind::JsonParser),
    class("groovy.json.JsonSlurperClassic", Kind::JsonParser),
    with("groovy.json.JsonOutput", Kind::Utility, "toJson prettyPrint"),
    with("org.camunda.spin.Spin", Kind::Utility, "S JSON"),
    class("org.camunda.spin.json.SpinJsonNode", Kind::Object),
    class("org.activiti.engine.delegate.DelegateExecution", Kind::Object),
    class("org.activiti.engine.delegate.DelegateTask", Kind::Object),
    exception(exception::THROWABLE, ""),
    exception("java.lang.Error", exception::THROWABLE),
    exception(exception::ASSERTION, "java.lang.Error"),
    exception(exception::EXCEPTION, exception::THROWABLE),
    exception("java.io.IOException", exception::EXCEPTION),
    exception(exception::PARSE, exception::EXCEPTION),
    exception(exception::RUNTIME, exception::EXCEPTION),
    exception(exception::BPMN_ERROR, exception::RUNTIME),
    exception(exception::ARITHMETIC, exception::RUNTIME),
    exception(exception::CLASS_CAST, exception::RUNTIME),
    exception(exception::ILLEGAL_ARGUMENT, exception::RUNTIME),
    exception(exception::NUMBER_FORMAT, exception::ILLEGAL_ARGUMENT),
    exception(exception::ILLEGAL_STATE, exception::RUNTIME),
    exception(exception::INDEX_OUT_OF_BOUNDS, exception::RUNTIME),
    exception(exception::NULL_POINTER, exception::RUNTIME),
    exception(exception::NO_SUCH_ELEMENT, exception::RUNTIME),
    exception(exception::MISSING_METHOD, exception::RUNTIME),
    exception(exception::MISSING_PROPERTY, exception::RUNTIME),
    exception(exception::JSON, exception::RUNTIME),
    exception("java.lang.UnsupportedOperationException", exception::RUNTIME),
    exception("org.activiti.engine.ActivitiException", exception::RUNTIME),
    exception("org.flowable.common.engine.api.FlowableException", exception::RUNTIME),
    exception(
        "org.flowable.common.engine.api.FlowableIllegalArgumentException",
        "org.flowable.common.engine.api.FlowableException",
    ),
    exception("org.camunda.bpm.engine.ProcessEngineException", exception::RUNTIME),
];

static BY_SIMPLE_NAME: LazyLock<BTreeMap<&str, &Class>> =
    LazyLock::new(|| CLASSES.iter().map(|class| (class.simple_name(), class)).collect());

impl Class {
    /// Finds a class by its name, with or without the package.
    pub fn named(name: &str) -> Option<&'static Self> {
        let (package, simple_name) = split(name);
        BY_SIMPLE_NAME.get(simple_name).copied().filter(|class| package.is_empty() || class.is_in(package))
    }

    pub fn is_package(package: &str) -> bool {
        CLASSES.iter().any(|class| class.is_in(package))
    }

    fn is_in(&self, package: &str) -> bool {
        let own = split(self.name).0;
        own == package
            || (own == DELEGATE_PACKAGE && OTHER_DELEGATE_PACKAGES.contains(&package))
            || (self.kind == Kind::Entry && package == "Map")
    }

    pub fn simple_name(&self) -> &'static str {
        split(self.name).1
    }

    pub fn has_static(&self, member: &str) -> bool {
        self.statics.split(' ').any(|known| known == member)
    }

    pub fn is_primitive(&self) -> bool {
        !self.name.contains('.')
    }

    /// What a local of this class holds before anything is assigned to it.
    pub fn default_value(&self) -> Item {
        match self.kind {
            Kind::Boolean if self.is_primitive() => false.into(),
            Kind::Short | Kind::Numeric(_) if self.is_primitive() => 0.into(),
            _ => Item::NULL,
        }
    }
}

/// The package and the simple name.
fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or(("", name))
}
