//! Pictures of the board in text.

use outflank::board::random;
use outflank::notation::{Format, Reader, diagram};
use outflank::{Color, Position, Square};

use crate::{after_pass, only, read, refusal};

/// The rows of a board in four symbols: Black's, White's, an empty square and a legal move. `line` gets each row's
/// number and cells.
fn drawn(position: Position, symbols: &str, line: impl Fn(usize, Vec<String>) -> String) -> String {
    let symbols: Vec<char> = symbols.chars().collect();
    let cell = |square| match position.disc_at(square) {
        Some(color) => symbols[color as usize],
        None => symbols[2 + usize::from(position.legal_moves().contains(square))],
    };
    let row = |row| Square::all().filter(|square| square.row() == row).map(|square| cell(square).to_string()).collect();
    (0..8).map(|index| line(index + 1, row(index)) + "\n").collect()
}

fn numbered(number: usize, cells: Vec<String>) -> String {
    format!("{number} {}", cells.join(" "))
}

/// Positions from every stage of random games, with passes before them and ahead of them.
fn positions() -> Vec<Position> {
    let mut generator = random::generator(4);
    (0..2)
        .flat_map(|_| random::game(&mut generator, 0).turns().map(|(position, _)| position).collect::<Vec<_>>())
        .collect()
}

#[test]
fn frames_coordinates_and_panels_are_seen_through() {
    for position in positions() {
        let (side, columns) = (position.side_to_move(), "A B C D E F G H");
        let disc = if side == Color::Black { '*' } else { 'O' };
        let panel = |number, cells: Vec<String>| {
            let beside = if number == 5 { format!("{side}'s turn ({disc})") } else { "12 discs   3 moves".to_owned() };
            format!("{} {number}   {beside}   {number} |  |##| 3|()|  |  |  |  | {number}", numbered(number, cells))
        };
        let rule = "  +---+---+---+---+---+---+---+---+\n";
        let boxed = |number, cells: Vec<String>| format!("{rule}{number} | {} |", cells.join(" | "));
        let logged = |number, cells| format!("| {} {number} ", numbered(number, cells));
        let falling = drawn(position, "XO..", numbered).lines().rev().collect::<Vec<_>>().join("\n");
        let files = [
            format!("  {columns}    BLACK\n{}  {columns}    WHITE\n\n>", drawn(position, "*O-.", panel)),
            format!(
                "/os: update\n|  2: F5//0.1\n|\n|   {columns}\n{}|   {columns}\n|\n|{disc} to move",
                drawn(position, "*O--", logged)
            ),
            format!("{side} to play\n{}{rule}", drawn(position, "XO  ", boxed)),
            format!("Problem 4\n\n{}\nNext player: {side}", drawn(position, "xo.*", numbered)),
            format!("{falling}\n  a b c d e f g h\nTurn: {side}"),
            format!(
                "  0 1 2 3 4 5 6 7\n{}{side} to move",
                drawn(position, "BW..", |number, cells| numbered(number - 1, cells))
            ),
            format!(
                "┌─────────────────┐\n{}└─────────────────┘\n{side} to move",
                drawn(position, "●○··", |_, cells| format!("│ {} │", cells.join(" ")))
            ),
            format!(
                "{}{}番",
                drawn(position, "●○＋＋", |_, cells| cells.concat()),
                if side == Color::Black { '黒' } else { '白' }
            ),
            format!("{side} to move\n{}", drawn(position, "●○・・", |_, cells| cells.concat())),
            format!("{}{side} plays and wins", drawn(position, "●○┼┼", |_, cells| cells.concat())),
            format!(
                "{}●8 ○7\n{side} is to move",
                drawn(position, "黒白口口", |_, cells| cells.concat() + "\n").trim_end().to_owned() + "\n"
            ),
            format!(
                "{side} moves\n{}",
                drawn(position, "●○╋╋", |number, cells| format!("{number} {}", cells.join("━")))
            ),
            format!("{}{columns}\n{side} next", drawn(position, "XO..", |_, cells| cells.join(" "))),
            format!(
                "{}{side} to move",
                drawn(position, "XO--", |number, cells| format!("{} {number}", cells.join(" ")))
            ),
            format!(
                "> {side} to move\n{}",
                drawn(position, "XO--", |number, cells| format!("> {}", numbered(number, cells)))
            ),
            format!("{}\n{position}", diagram(position)),
            format!("{}{side}", drawn(position, "XO--", numbered)),
            Format::Diagram.write(&position.into()),
        ];
        for file in files {
            assert_eq!(read(&file), [position.to_string()], "{file}");
            assert_eq!(read(format!("{file}\n\n{file}")), [position.to_string(), position.to_string()], "{file}");
        }
    }
}

#[test]
fn marks_tell_the_side_where_parity_would_not() {
    let position = after_pass();
    let bare = |_, cells: Vec<String>| cells.concat();
    for file in [diagram(position), drawn(position, "XO.*", numbered), drawn(position, "XO-+", bare)] {
        let record = only(&file);
        assert_eq!((record.game.position(), record.notes.len()), (position, 0), "{file}");
    }
    let last_marked =
        drawn(position, "XO..", |number, cells| format!("{number}  {}", cells.join("  "))).replacen(" O ", "[O]", 1);
    assert_eq!(only(last_marked).game.position(), position);
    assert!(refusal(drawn(position, "XO..", numbered)).contains("--side"));
    // With no other symbol for Black, these are its discs.
    assert_eq!(only(drawn(position, "+O__", bare) + "X").game.position(), position);
}

#[test]
fn a_grid_has_its_own_symbols_at_the_edges() {
    let rows = ["┌┬┬┬┬┬┬┐", "├┼┼┼┼┼┼┤", "├┼┼┼┼┼┼┤", "├┼┼○●┼┼┤", "├┼┼●○┼┼┤", "├┼┼┼┼┼┼┤", "├┼┼┼┼┼┼┤", "└┴┴┴┴┴┴┘"];
    for turn in ["白先", "○の番", "手番：白番"] {
        assert_eq!(read(format!("{}\n{turn}", rows.join("\n"))), [format!("{} O", &crate::START[..64])]);
    }
    assert_eq!(read(format!("{}\n● f5d6", rows.join("\n"))), ["f5d6"]);
}

#[test]
fn a_move_that_was_played_is_not_the_side_to_move() {
    for caption in ["Black plays e7", "Black moves: 4"] {
        assert!(refusal(format!("{}{caption}", drawn(after_pass(), "XO..", numbered))).contains("--side"));
    }
}

#[test]
fn a_damaged_diagram_is_one_error() {
    let good = diagram(after_pass());
    let row = good.lines().nth(3).unwrap();
    for spoilt in [&row[..15], &format!("{row} -"), &row.replace('X', "0"), &format!("{}    X to move", &row[..15])] {
        assert!(
            refusal(good.replace(row, spoilt)).starts_with("line 4: row 3 of the diagram is not 8 squares"),
            "{spoilt}"
        );
    }
    assert!(refusal(good.replace(&format!("{row}\n"), "")).contains("has 7 rows"));
    assert!(refusal(good.replace("\n3", "\n2")).contains("not numbered from 1 to 8"));
    assert!(refusal(good.replace(['X', 'O'], "●") + "\nBlack  ●  5   White  ●  8").contains("colours were lost"));
    assert_eq!(Reader::new(format!("{}\n\n{good}", good.replace(row, "3 ?")).as_bytes()).flatten().count(), 1);
}

#[test]
fn a_board_that_is_turned_round_is_read_by_its_coordinates() {
    let turned = drawn(after_pass(), "XO--", |number, cells| numbered(number, cells.into_iter().rev().collect()));
    let rows: Vec<&str> = turned.lines().rev().collect();
    assert_eq!(read(format!("  h g f e d c b a\n{}\nX", rows.join("\n"))), [after_pass().to_string()]);
}
