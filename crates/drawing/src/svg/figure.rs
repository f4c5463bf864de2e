//! The shapes of figures. The outline of each has the class `shape`.

use agendum_model::picture::{Activity, Border, Bounds, Data, Event, EventRole, EventSign, Symbol};

use super::canvas::{Canvas, Escaped, Short, put};
use super::icons::{self, Shade};
use super::palette::{FRAME, HEADER, Paint, Palette, class_of};
use super::placed::Placed;
use super::{badges, captions};
use crate::geometry::point;
use crate::{Mark, Stage};

const RADIUS: f32 = 9.0;

pub fn draw(canvas: &mut Canvas, placed: &Placed, mark: Option<&Mark>, palette: Palette) {
    let &Placed { figure, bounds, .. } = placed;
    let (family, element) = (family(figure.symbol), figure.element.replace(char::is_whitespace, "-"));
    put!(canvas, r#"<g data-id="{}" class="{family} {}{}">"#, Escaped(&figure.id), Escaped(&element), class_of(mark));
    let paint = palette.figure(figure.symbol, mark);
    let is_current = mark.is_some_and(|mark| matches!(mark.stage, Some(Stage::Live | Stage::Failed)));
    let mut pen = Pen { canvas, bounds, paint, weight: if is_current { 2.4 } else { 1.4 } };
    pen.canvas.cover(bounds);
    match figure.symbol {
        Symbol::Event(event) => pen.event(event),
        Symbol::Activity(activity) => pen.activity(activity),
        Symbol::Gateway(gateway) => {
            let (x, y, across, down) =
                (Short(bounds.x), Short(bounds.centre().y), bounds.width / 2.0, bounds.height / 2.0);
            pen.outline(&format!("M{x} {y}l{across} -{down} {across} {down} -{across} {down}z"), paint.fill);
            let (icon, shade) = icons::of_gateway(gateway);
            icon.draw(pen.canvas, bounds.centre(), bounds.width.min(bounds.height) / 50.0, paint, shade);
        }
        Symbol::Pool(_) | Symbol::Lane(_) => {
            let header = captions::header(placed);
            pen.canvas.rect(header, 0.0, format_args!(r#"fill="{HEADER}""#));
            pen.canvas.rect(
                bounds,
                0.0,
                format_args!(r#"class="shape" fill="none" stroke="{FRAME}" stroke-width="1.2""#),
            );
        }
        Symbol::Group => {
            let stroke = format!(r#"stroke="{}" stroke-width="1.2" stroke-dasharray="9 5 1 5""#, paint.stroke);
            pen.canvas.rect(bounds, RADIUS, format_args!(r#"class="shape" fill="none" {stroke}"#));
        }
        Symbol::Annotation => {
            pen.canvas.rect(bounds, 0.0, r##"class="shape" fill="#fffdf3""##);
            pen.strokes(&format!("M{} {}h-10v{}h10", Short(bounds.x + 10.0), Short(bounds.y), Short(bounds.height)));
        }
        Symbol::Data(data) => pen.data(data),
        Symbol::Store => pen.store(),
    }
    captions::write(canvas, placed);
    mark.into_iter().for_each(|mark| badges::draw(canvas, mark, figure.symbol, bounds));
    put!(canvas, "</g>\n");
}

fn family(symbol: Symbol) -> &'static str {
    match symbol {
        Symbol::Event(_) => "node event",
        Symbol::Gateway(_) => "node gateway",
        Symbol::Activity(_) if symbol.is_expanded() => "node activity expanded",
        Symbol::Activity(_) => "node activity",
        Symbol::Pool(_) | Symbol::Lane(_) => "band",
        Symbol::Data(_) | Symbol::Store | Symbol::Annotation | Symbol::Group => "artifact",
    }
}

struct Pen<'a> {
    canvas: &'a mut Canvas,
    bounds: Bounds,
    paint: Paint,
    weight: f32,
}

impl Pen<'_> {
    fn event(&mut self, event: Event) {
        let (centre, radius) = (self.bounds.centre(), self.bounds.width.min(self.bounds.height) / 2.0);
        let (x, y, Paint { fill, stroke }) = (Short(centre.x), Short(centre.y), self.paint);
        let dashes = if event.interrupts { "" } else { r#" stroke-dasharray="5 4""# };
        let weight = if event.role == EventRole::End { 3.6 } else { self.weight };
        let mut ring = |radius: f32, class: &str, weight: f32| {
            let paint = format!(r#"fill="{fill}" stroke="{stroke}" stroke-width="{weight}"{dashes}"#);
            put!(self.canvas, r#"<circle{class} cx="{x}" cy="{y}" r="{}" {paint}/>"#, Short(radius));
        };
        ring(radius, r#" class="shape""#, weight);
        if let EventRole::Catch | EventRole::Throw = event.role {
            ring(radius * 0.82, "", 1.1);
        }
        if let Some(sign) = event.sign {
            let throws = matches!(event.role, EventRole::Throw | EventRole::End) && sign != EventSign::Timer;
            let shade = if throws { Shade::Filled } else { Shade::Hollow };
            icons::of_event(sign).draw(self.canvas, centre, radius / 18.0, self.paint, shade);
        }
    }

    fn activity(&mut self, activity: Activity) {
        let (bounds, Paint { fill, stroke }) = (self.bounds, self.paint);
        let weight = if activity.border == Border::Call { 3.4 } else { self.weight };
        let dashes = if activity.border == Border::Event { r#" stroke-dasharray="1.5 4""# } else { "" };
        let paint = format!(r#"class="shape" fill="{fill}" stroke="{stroke}" stroke-width="{weight}"{dashes}"#);
        self.canvas.rect(bounds, RADIUS, paint);
        if activity.border == Border::Transaction {
            self.canvas.rect(bounds.grown(-3.5), RADIUS - 3.0, format_args!(r#"fill="none" stroke="{stroke}""#));
        }
        if let Some((icon, shade)) = activity.sign.map(icons::of_task) {
            icon.draw(self.canvas, point(bounds.x + 13.0, bounds.y + 12.5), 0.76, self.paint, shade);
        }
        let markers = icons::markers(activity);
        let first = bounds.centre().x - (markers.len() as f32 - 1.0) * 8.5;
        for (nth, marker) in markers.into_iter().enumerate() {
            marker.draw(
                self.canvas,
                point(first + nth as f32 * 17.0, bounds.bottom() - 10.5),
                0.74,
                self.paint,
                Shade::Hollow,
            );
        }
    }

    fn data(&mut self, data: Data) {
        let Bounds { x, y, width, height } = self.bounds;
        let fold = (width.min(height) * 0.3).round();
        self.outline(&format!("M{x} {y}h{}l{fold} {fold}v{}H{x}z", width - fold, height - fold), self.paint.fill);
        self.strokes(&format!("M{} {y}v{fold}h{fold}", x + width - fold));
        let (icon, centre, shade) = match data {
            Data::Object => return,
            Data::Collection => (icons::BARS, point(x + width / 2.0, y + height - 9.0), Shade::Hollow),
            Data::Input => (icons::ARROW, point(x + 10.0, y + 10.0), Shade::Hollow),
            Data::Output => (icons::ARROW, point(x + 10.0, y + 10.0), Shade::Filled),
        };
        icon.draw(self.canvas, centre, 0.7, self.paint, shade);
    }

    fn store(&mut self) {
        let Bounds { x, y, width, height } = self.bounds;
        let lid = (height / 8.0).round();
        let (arc, side) = (format!("a{} {lid} 0 0 0", width / 2.0), height - 2.0 * lid);
        self.outline(&format!("M{x} {}v{side}{arc} {width} 0v-{side}{arc} -{width} 0z", y + lid), self.paint.fill);
        self.strokes(&[1.0, 1.8, 2.6].map(|rim| format!("M{x} {}{arc} {width} 0", Short(y + lid * rim))).concat());
    }

    fn outline(&mut self, path: &str, fill: &str) {
        let (stroke, weight) = (self.paint.stroke, self.weight);
        put!(
            self.canvas,
            r#"<path class="shape" d="{path}" fill="{fill}" stroke="{stroke}" stroke-width="{weight}"/>"#
        );
    }

    fn strokes(&mut self, path: &str) {
        put!(self.canvas, r#"<path d="{path}" fill="none" stroke="{}" stroke-width="1.2"/>"#, self.paint.stroke);
    }
}
