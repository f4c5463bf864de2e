//! The small signs in events, gateways and tasks. Each lies in a square of 20 around (0, 0).

use agendum_model::Point;
use agendum_model::picture::{Activity, EventSign, Gateway, Inside, Repetition, TaskSign};

use super::canvas::{Canvas, Short, put};
use super::palette::Paint;

/// The path of a body, which can be filled, and that of the strokes on it.
#[derive(Clone, Copy)]
pub struct Icon(&'static str, &'static str);

const ENVELOPE: Icon = Icon("M-8.5-6h17v12h-17z", "M-8.5-6L0 1l8.5-7");
const REWIND: Icon = Icon("M-1.5-6v12L-9 0zM6.5-6v12L-1 0z", "");
const PENTAGON: &str = "M0-8.5L8.1-2.6 5 6.9H-5L-8.1-2.6z";
pub const BARS: Icon = Icon("", "M-5-7V7M0-7V7M5-7V7");
pub const ARROW: Icon = Icon("M-8-3H1V-7.5L9 0 1 7.5V3H-8z", "");

#[derive(Clone, Copy, PartialEq)]
pub enum Shade {
    Hollow,
    Filled,
}

impl Icon {
    pub fn draw(self, canvas: &mut Canvas, centre: Point, scale: f32, paint: Paint, shade: Shade) {
        let (body, strokes) =
            if shade == Shade::Filled { (paint.stroke, paint.fill) } else { (paint.fill, paint.stroke) };
        put!(
            canvas,
            r#"<g transform="translate({} {}) scale({scale:.2})" stroke-width="1.4">"#,
            Short(centre.x),
            Short(centre.y)
        );
        for (path, fill, stroke) in [(self.0, body, paint.stroke), (self.1, "none", strokes)] {
            if !path.is_empty() {
                put!(canvas, r#"<path d="{path}" fill="{fill}" stroke="{stroke}"/>"#);
            }
        }
        put!(canvas, "</g>");
    }
}

pub fn of_event(sign: EventSign) -> Icon {
    match sign {
        EventSign::Message => ENVELOPE,
        EventSign::Timer => {
            Icon("M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0z", "M2-6L0 0h4.5M0-10v2M10 0H8M0 10V8M-10 0h2")
        }
        EventSign::Error => Icon("M-8 8L-3.5-7.5 2.5 1 8-8 3.5 7.5-2.5-1z", ""),
        EventSign::Escalation => Icon("M0-9L6.5 8 0 2-6.5 8z", ""),
        EventSign::Cancel => Icon("M-8-5l3-3 5 5 5-5 3 3-5 5 5 5-3 3-5-5-5 5-3-3 5-5z", ""),
        EventSign::Compensation => REWIND,
        EventSign::Condition => Icon("M-6.5-8h13V8h-13z", "M-4-4.5h8M-4-1.5h8M-4 1.5h8M-4 4.5h8"),
        EventSign::Link => ARROW,
        EventSign::Signal => Icon("M0-9.5L8.5 5.5h-17z", ""),
        EventSign::Terminate => Icon("M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0z", ""),
        EventSign::AnyOfSeveral => Icon(PENTAGON, ""),
        EventSign::AllOfSeveral => Icon("M-2.5-9h5v6.5H9v5H2.5V9h-5V2.5H-9v-5h6.5z", ""),
    }
}

pub fn of_gateway(gateway: Gateway) -> (Icon, Shade) {
    const CROSS: &str = "M-7.5-6L-6-7.5 0-1.5 6-7.5 7.5-6 1.5 0 7.5 6 6 7.5 0 1.5-6 7.5-7.5 6-1.5 0z";
    const STAR: &str = "M-.7-11h1.4v9.3l6.6-6.6 1 1L1.7-.7H11V.7H1.7l6.6 6.6-1 1L.7 1.7V11H-.7V1.7\
        l-6.6 6.6-1-1L-1.7.7H-11V-.7h9.3L-8.3-7.3l1-1L-.7-1.7z";
    const RINGS: &str = "M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0zM-10.2 0a10.2 10.2 0 1 0 20.4 0\
        a10.2 10.2 0 1 0-20.4 0z";
    const RING: &str = "M-11 0a11 11 0 1 0 22 0a11 11 0 1 0-22 0zM-9.5 0a9.5 9.5 0 1 1 19 0a9.5 9.5 0 1 1-19 0z";
    match gateway {
        Gateway::Exclusive => (Icon(CROSS, ""), Shade::Filled),
        Gateway::Parallel => (Icon("M-1-11h2V-1H11V1H1V11H-1V1H-11V-1H-1z", ""), Shade::Filled),
        Gateway::Inclusive => (Icon(RING, ""), Shade::Filled),
        Gateway::Complex => (Icon(STAR, ""), Shade::Filled),
        Gateway::EventBased => (Icon(RINGS, "M0-6.5L6.2-2 3.8 5.3H-3.8L-6.2-2z"), Shade::Hollow),
    }
}

pub fn of_task(sign: TaskSign) -> (Icon, Shade) {
    const GEAR: &str = "M-1.7-9h3.4l.5 2.6 2.2 1.3 2.5-.9 1.8 3-2.1 1.7v2.6L8.7 3 6.9 6l-2.5-.9\
        -2.2 1.3L1.7 9h-3.4l-.5-2.6-2.2-1.3-2.5.9-1.8-3 2.1-1.7v-2.6L-8.7-3l1.8-3 2.5.9 \
        2.2-1.3z";
    const HAND: &str = "M-9-2L-4-7h4l-2 3H8a1.4 1.4 0 0 1 0 2.8a1.4 1.4 0 0 1-1 2.8a1.4 1.4 0 0 1-1 2.7\
        a1.4 1.4 0 0 1-1 2.7H-9z";
    let icon = match sign {
        TaskSign::User => Icon("M-4-4.5a4 4 0 1 0 8 0a4 4 0 1 0-8 0zM-8 8.5C-8 4-4.5 2 0 2S8 4 8 8.5z", ""),
        TaskSign::Manual => Icon(HAND, "M1-1.2H8M1 1.6H7M1 4.3H6"),
        TaskSign::Service => Icon(GEAR, "M-2.8 0a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0z"),
        TaskSign::Script => Icon("M-4-8.5H8C0-3 11 3 4 8.5H-8C-1 3-12-3-4-8.5z", "M-3.5-4h5M-2.5 0h5M-2.5 4h5"),
        TaskSign::Rule => Icon("M-9-7H9V7H-9z", "M-9-2.5H9M-9 2.2H9M-3.5-2.5V7"),
        TaskSign::Send | TaskSign::Receive => ENVELOPE,
    };
    (icon, if sign == TaskSign::Send { Shade::Filled } else { Shade::Hollow })
}

/// Those at the foot of an activity, from left to right.
pub fn markers(activity: Activity) -> Vec<Icon> {
    let repetition = activity.repetition.map(|repetition| match repetition {
        Repetition::Loop => Icon("", "M3.5 6.5A7.2 7.2 0 1 0-5 5.5M-9 6h4.5V1.5"),
        Repetition::Parallel => BARS,
        Repetition::Sequential => Icon("", "M-7-5H7M-7 0H7M-7 5H7"),
    });
    let others = [
        (activity.compensates, REWIND),
        (activity.inside == Inside::Hidden, Icon("M-8-8H8V8H-8z", "M-4.5 0h9M0-4.5v9")),
        (activity.is_ad_hoc, Icon("", "M-8 2C-5-6-2-2 0 0S5 6 8-2")),
    ];
    repetition.into_iter().chain(others.into_iter().filter(|&(is_shown, _)| is_shown).map(|(_, icon)| icon)).collect()
}
