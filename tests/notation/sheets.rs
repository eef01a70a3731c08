//! Score sheets, and diagrams with marks.

use outflank::board::random;
use outflank::notation::transcript;
use outflank::{Color, Game, Move, Position, Square};

use crate::{only, read, refusal};

fn rows(cell: impl Fn(Square) -> String, line: impl Fn(usize, Vec<String>) -> String) -> String {
    let row = |row| Square::all().filter(|square| square.row() == row).map(&cell).collect();
    (0..8).map(|index| line(index + 1, row(index)) + "\n").collect()
}

fn sheet(game: &Game, [black, white, empty]: [&str; 3], line: impl Fn(usize, Vec<String>) -> String) -> String {
    let squares: Vec<Square> = game.moves().iter().filter_map(|mv| mv.square()).collect();
    let cell = |square| match (squares.iter().position(|&played| played == square), Position::START.disc_at(square)) {
        (Some(index), _) => (index + 1).to_string(),
        (_, Some(color)) => [black, white][color as usize].to_owned(),
        _ => empty.to_owned(),
    };
    rows(cell, line)
}

#[test]
fn a_score_sheet_is_a_game() {
    let mut generator = random::generator(6);
    for empties in [0, 0, 0, 20, 55] {
        let game = random::game(&mut generator, empties);
        let files = [
            "   a  b  c  d  e  f  g  h\n".to_owned()
                + &sheet(&game, ["x", "o", "."], |row, cells| format!("{row} {} {row}", cells.join(" "))),
            sheet(&game, ["●", "○", "-"], |_, cells| cells.join("  ")),
            sheet(&game, ["", "", "."], |row, cells| format!("{row} {}", cells.join(" "))),
            sheet(&game, ["X", "O", ""], |row, cells| format!("+--+--+--+--+\n{row} |{}|", cells.join("|"))),
            ",a,b,c,d,e,f,g,h\n".to_owned()
                + &sheet(&game, ["", "", ""], |row, cells| format!("{row},{}", cells.join(","))),
        ];
        for file in files {
            assert_eq!(read(format!("{file}\n{file}")), [transcript(&game), transcript(&game)], "{file}");
        }
    }
    let whole =
        sheet(&random::game(&mut generator, 0), ["x", "o", "."], |row, cells| format!("{row} {} ", cells.join(" ")));
    assert!(refusal(whole.replace(" 12 ", " 11 ")).contains("move 11: it is on both"));
    assert!(refusal(whole.replace(" 12 ", " . ")).contains("move 12: it is not on the score sheet"));
    assert!(refusal(whole.replace(" 54 ", " S4 ")).contains("the score sheet has no move number on"));
}

#[test]
fn other_symbols_mark_the_legal_moves_or_the_last_disc() {
    let game = random::game(&mut random::generator(7), 10);
    let played: Vec<_> = game.turns().collect();
    for pair in played.windows(2) {
        let [(before, Move::Play(last)), (position, Move::Play(_))] = *pair else { continue };
        let draw = |legal: &str, stars: Option<[&str; 2]>| {
            let cell = |square| match (position.disc_at(square), stars) {
                (Some(color), Some(stars)) if square == last => stars[color as usize],
                (Some(color), _) => ["●", "○"][color as usize],
                _ if position.legal_moves().contains(square) => legal,
                _ => "┼",
            };
            rows(|square| cell(square).to_owned(), |row, cells| format!("{row} {}", cells.join("─")))
        };
        for file in [
            draw("×", None),
            draw("☆", None),
            draw("★", None),
            draw("┼", Some(["★", "☆"])),
            draw("×", Some(["◆", "◇"])),
        ] {
            assert_eq!(only(&file).game.position(), position, "{file}");
        }
        let words = if before.side_to_move() == Color::Black { "白番" } else { "黒番" };
        assert_eq!(only(draw("┼", Some(["★", "★"])) + words).game.position(), position);
        assert!(refusal(draw("×", None).replacen('┼', "×", 1)).contains("marks neither"));
    }
}
