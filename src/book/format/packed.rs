//! A book as trees of moves, in which a position costs a move in place of a board.

use std::io::{self, Read, Write};

use super::fields::{
    board_bytes, illegal_move, leaf_bytes, move_byte, parse_move, push, require_version, take, take_board, take_leaf,
    take_value, value_bytes,
};
use crate::board::Board;
use crate::book::entry::{BookEntry, canonical, child};
use crate::book::{BookError, Graph};

pub const MAGIC: &[u8; 16] = b"OUTFLANK-PACKED\0";
const VERSION: u32 = 1;
/// Added to a node's number of subtrees if it has a value that is not its leaf's.
const OWN_VALUE: u8 = 0x80;

pub fn read(input: &mut impl Read) -> Result<Graph, BookError> {
    take::<{ MAGIC.len() }>(input)?;
    require_version("Outflank", u32::from_le_bytes(take(input)?), VERSION)?;
    let (checksum, mut body) = (u32::from_le_bytes(take(input)?), Vec::new());
    input.read_to_end(&mut body)?;
    if checksum != crc32fast::hash(&body) {
        return Err(BookError::damaged("its checksum does not match, so it was cut short or altered"));
    }
    let (mut rest, mut entries) = (&body[..], Vec::new());
    while !rest.is_empty() {
        let root = canonical(take_board(&mut rest)?);
        take_tree(&mut rest, root, &mut entries)?;
    }
    Ok(Graph::new(entries))
}

/// Every move is legal, so the recursion is no deeper than a game is long.
fn take_tree(input: &mut &[u8], board: Board, entries: &mut Vec<BookEntry>) -> Result<(), BookError> {
    let ([shape], leaf) = (take(input)?, take_leaf(input)?);
    let value = if shape & OWN_VALUE == 0 { leaf.map(|leaf| leaf.value) } else { take_value(input)? };
    push(entries, BookEntry::oriented(board, value, leaf).ok_or_else(illegal_move)?)?;
    for _ in 0..shape & !OWN_VALUE {
        let [mv] = take(input)?;
        take_tree(input, child(board, parse_move(mv)?).ok_or_else(illegal_move)?, entries)?;
    }
    Ok(())
}

pub fn write(graph: &Graph, output: &mut impl Write) -> io::Result<()> {
    let (mut body, mut placed) = (Vec::new(), vec![false; graph.len()]);
    for root in graph.parents_first() {
        if !std::mem::replace(&mut placed[root], true) {
            body.extend(board_bytes(graph[root].board));
            put_tree(graph, root, &mut placed, &mut body);
        }
    }
    output.write_all(&[&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes()].concat())?;
    output.write_all(&body)
}

fn put_tree(graph: &Graph, index: usize, placed: &mut [bool], body: &mut Vec<u8>) {
    let BookEntry { value, leaf, .. } = graph[index];
    let links = graph.branches(index).filter_map(|branch| Some((branch.turn, branch.link?)));
    let subtrees: Vec<_> = links.filter(|&(_, link)| !std::mem::replace(&mut placed[link], true)).collect();
    let has_own_value = value != leaf.map(|leaf| leaf.value);
    body.push(subtrees.len() as u8 | if has_own_value { OWN_VALUE } else { 0 });
    body.extend(leaf_bytes(leaf));
    if has_own_value {
        body.extend(value_bytes(value));
    }
    for (mv, link) in subtrees {
        body.push(move_byte(mv));
        put_tree(graph, link, placed, body);
    }
}
