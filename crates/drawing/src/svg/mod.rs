//! Writing a picture as SVG, with presentation attributes only.

mod badges;
mod canvas;
mod captions;
mod figure;
mod icons;
mod line;
mod palette;
mod placed;

use agendum_model::picture::{Bounds, Picture, Sheet};

use self::canvas::{Anchor, Canvas, Escaped, put};
use self::palette::Palette;
use self::placed::Placed;
use crate::Marks;
use crate::text::Block;

const MARGIN: f32 = 20.0;
const FONTS: &str =
    "Helvetica, Arial, 'Liberation Sans', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";

pub struct Svg {
    pub markup: String,
    #[cfg_attr(not(feature = "png"), expect(dead_code))]
    pub width: f32,
    #[cfg_attr(not(feature = "png"), expect(dead_code))]
    pub height: f32,
}

/// The sheets go under one another.
pub fn write(picture: &Picture, marks: &Marks) -> Svg {
    let sheets: Vec<_> = picture
        .sheets
        .iter()
        .map(|sheet| (sheet, draw(sheet, marks)))
        .filter(|(_, canvas)| canvas.extent.is_some())
        .collect();
    let mut page = Canvas::default();
    let mut top = MARGIN;
    for (sheet, canvas) in &sheets {
        if sheets.len() > 1 {
            let title = Block::wrap(&sheet.title, 800.0, 15.0);
            page.text(
                &title,
                Bounds { x: MARGIN, y: top, width: title.width, height: title.height() },
                Anchor::Start,
                palette::MUTED,
            );
            top += title.height().ceil() + 10.0;
        }
        let extent = canvas.extent.unwrap_or_default();
        let (x, y) = ((MARGIN - extent.x).round(), (top - extent.y).round());
        put!(page, r#"<g class="sheet" data-subject="{}" transform="translate({x} {y})">"#, Escaped(&sheet.subject));
        put!(page, "\n{}</g>\n", canvas.markup);
        page.cover(Bounds { x: MARGIN, y: top, ..extent });
        top += extent.height.ceil() + 2.0 * MARGIN;
    }
    marks.scale.iter().for_each(|scale| badges::scale(&mut page, scale, MARGIN, top - MARGIN));

    let extent = page.extent.unwrap_or_default();
    let (width, height) = ((extent.right() + MARGIN).ceil(), (extent.bottom() + MARGIN).ceil());
    let title = Escaped(picture.sheets.first().map_or("", |sheet| &sheet.title));
    let markup = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         aria-label=\"{title}\" font-family=\"{FONTS}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <rect class=\"paper\" width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
        page.markup
    );
    Svg { markup, width, height }
}

/// From back to front: what holds others, then lines, then the rest.
fn draw(sheet: &Sheet, marks: &Marks) -> Canvas {
    let (mut canvas, palette) = (Canvas::default(), Palette::of(marks));
    let figures = Placed::all(sheet);
    let (back, front) = figures.split_at(figures.partition_point(Placed::is_backdrop));
    let draw_figures = |canvas: &mut Canvas, figures: &[Placed]| {
        figures
            .iter()
            .for_each(|placed| figure::draw(canvas, placed, marks.nodes.get(placed.figure.id.as_str()), palette));
    };
    draw_figures(&mut canvas, back);

    // Flows share pieces, on which one that was taken must show.
    let source = |source: Option<usize>| source.map(|source| sheet.figures[source].id.to_string()).unwrap_or_default();
    let mut lines: Vec<_> =
        sheet.lines.iter().map(|line| (line, marks.flows.get(&(source(line.source), line.id.to_string())))).collect();
    lines.sort_by_key(|(_, mark)| mark.map(|mark| mark.heat.as_ref().map_or(0, |heat| (heat.share * 1000.0) as u32)));
    lines.into_iter().for_each(|(line, mark)| line::draw(&mut canvas, line, mark, palette));
    draw_figures(&mut canvas, front);
    canvas
}
