//! Pictures of a position, and of a game with numbered discs.

use crate::board::{Color, Game, Square};
use crate::notation::moves::transcript;
use crate::notation::record::Record;
use crate::notation::text::one_line;
use crate::support::html::escape;

/// The side of a square, in pixels.
const CELL: usize = 40;
/// The room for the coordinates, above the board and to its left.
const MARGIN: usize = 24;
const BOARD: usize = 8 * CELL;
const WIDTH: usize = MARGIN + BOARD + 8;
const CAPTION_HEIGHT: usize = 20;
/// As many characters as fit under the board.
const CAPTION_CHARACTERS: usize = 44;

/// An SVG picture, which can stand alone or inside a page.
///
/// A game with no moves is drawn as its position, with a dot on each legal move. Any other is drawn as it is
/// printed in books: each disc in the colour of the side that played it, with its number. Passes have no number.
///
/// ```
/// let picture = outflank::notation::svg(&outflank::notation::parse_game("f5d6")?);
/// assert!(picture.starts_with("<svg"));
/// # Ok::<(), outflank::notation::NotationError>(())
/// ```
pub fn svg(game: &Game) -> String {
    write(&game.clone().into())
}

pub fn write(record: &Record) -> String {
    let captions = captions(record);
    let height = WIDTH + CAPTION_HEIGHT * captions.len();
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
         role=\"img\" font-family=\"sans-serif\" font-size=\"14\" text-anchor=\"middle\">\n\
         <title>{}</title>\n<rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#fff\"/>\n",
        escape(&captions.join(". "))
    );
    text += &grid();
    let start = record.game.start();
    text.extend(Square::all().filter_map(|square| Some(disc(square, start.disc_at(square)?))));
    let placed = record.game.turns().filter_map(|(position, mv)| Some((mv.square()?, position.side_to_move())));
    for (number, (square, color)) in (1..).zip(placed) {
        text += &disc(square, color);
        text += &label(centre(square), ink(!color), &format!("{number}"));
    }
    if transcript(&record.game).is_empty() {
        for (x, y) in record.game.position().legal_moves().map(centre) {
            text += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"4\" fill=\"#ffc933\"/>\n");
        }
    }
    for (line, caption) in captions.iter().enumerate() {
        text += &label((MARGIN + BOARD / 2, WIDTH + CAPTION_HEIGHT * line + 6), ink(Color::Black), &shortened(caption));
    }
    text + "</svg>"
}

/// The title, the players, and the result or whose turn it is.
fn captions(record: &Record) -> Vec<String> {
    let player = |color, name: &Option<String>| name.as_ref().map(|name| format!("{color}: {name}"));
    let to_move = format!("{} to move", record.game.position().side_to_move());
    let state = record.outcome().map_or(to_move, |outcome| outcome.to_string());
    let lines =
        [record.title.clone(), player(Color::Black, &record.black), player(Color::White, &record.white), Some(state)];
    // XML has no way to write these two.
    lines.iter().flatten().map(|line| one_line(line).replace(['\u{fffe}', '\u{ffff}'], " ")).collect()
}

fn shortened(caption: &str) -> String {
    let end = caption.char_indices().nth(CAPTION_CHARACTERS);
    end.map_or(caption.to_owned(), |(end, _)| format!("{}…", &caption[..end]))
}

fn grid() -> String {
    let edges = (0..=8).map(|line| MARGIN + line * CELL);
    let lines: String = edges.map(|at| format!("M{at} {MARGIN}v{BOARD}M{MARGIN} {at}h{BOARD}")).collect();
    let mut text = format!(
        "<rect x=\"{MARGIN}\" y=\"{MARGIN}\" width=\"{BOARD}\" height=\"{BOARD}\" fill=\"#26794a\"/>\n\
         <path d=\"{lines}\" stroke=\"#123d25\"/>\n"
    );
    for (index, (column, row)) in ('a'..='h').zip('1'..='8').enumerate() {
        let middle = MARGIN + index * CELL + CELL / 2;
        text += &label((middle, MARGIN / 2), ink(Color::Black), &column.to_string());
        text += &label((MARGIN / 2, middle), ink(Color::Black), &row.to_string());
    }
    text
}

fn centre(square: Square) -> (usize, usize) {
    (MARGIN + square.column() * CELL + CELL / 2, MARGIN + square.row() * CELL + CELL / 2)
}

fn ink(color: Color) -> &'static str {
    if color == Color::Black { "#111" } else { "#f7f7f2" }
}

fn disc(square: Square, color: Color) -> String {
    let (x, y) = centre(square);
    format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"17\" fill=\"{}\"/>\n", ink(color))
}

/// Text centred on a point. Not every viewer knows `dominant-baseline`, so the baseline is moved by hand.
fn label((x, y): (usize, usize), ink: &str, text: &str) -> String {
    format!("<text x=\"{x}\" y=\"{}\" fill=\"{ink}\">{}</text>\n", y + 5, escape(text))
}
