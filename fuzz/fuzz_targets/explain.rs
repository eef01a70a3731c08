//! Trees written as nested lists, searched in every order and written in every format.

#![no_main]

use std::io;

use libfuzzer_sys::fuzz_target;
use outflank::explain::{Format, Lesson, Order, Player, Trace, Tree};

fuzz_target!(|bytes: &[u8]| {
    for first in [Player::Max, Player::Min] {
        let Ok(tree) = Tree::parse(&String::from_utf8_lossy(bytes), first) else { return };
        let fewest_leaves = Trace::record(&tree, Order::Best).leaves_visited();
        for &order in Order::all_for(&tree) {
            let trace = Trace::record(&tree, order);
            assert_eq!(trace.value, tree.root().value);
            assert!(trace.leaves_visited() >= fewest_leaves);
            let lesson = Lesson::new(tree.clone(), order).unwrap();
            for format in [Format::Text, Format::Json, Format::Dot, Format::Html] {
                lesson.write(format, &mut io::sink()).unwrap();
            }
        }
    }
});
