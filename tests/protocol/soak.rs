//! Long runs over UGI, each with a short twin for every day.

use outflank::board::random::{self, generator};
use outflank::notation::parse_move;
use outflank::{Game, Position};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::client::{Client, with_prefix};
use crate::ugi::play_out;

/// What the allocator may add, in megabytes, after every thread count has been used.
const MEMORY_SLACK: usize = 16;

fn fast_games(count: usize) {
    const LIMITS: [&str; 5] = ["depth 2", "depth 5", "nodes 3000", "movetime 1", "p1time 40 p2time 40"];
    let (mut client, mut random) = (Client::start(&["--hash", "1"]), generator(1));
    let mut settled = None;
    for number in 0..count {
        let new_game = if random.random() { "uginewgame" } else { "" };
        client.send(format!("setoption name threads value {}\n{new_game}", number % 8 + 1));
        let go = format!("go {}", LIMITS[number % LIMITS.len()]);
        let game: Game = play_out(&mut client, random::game(&mut random, 52), &go);
        assert!(game.position().is_over());
        if number == (count / 10).max(7) {
            settled = client.peak_megabytes();
        }
    }
    let peak = client.peak_megabytes();
    assert!(peak <= settled.map(|megabytes| megabytes + MEMORY_SLACK), "from {settled:?} MB to {peak:?}");
    assert_eq!(client.close(), [""; 0]);
}

fn interleavings(count: usize) {
    const SEARCHES: [&str; 6] = ["infinite", "depth 60", "depth 3", "nodes 500", "movetime 1", "p1time 900 p2time 900"];
    const OPTIONS: [(&str, usize); 5] = [("threads", 4), ("hash", 2), ("multipv", 3), ("level", 10), ("variety", 2)];
    let (mut client, mut random) = (Client::start(&["--hash", "1"]), generator(2));
    let mut position = Some(Position::START);
    for _ in 0..count {
        let (mut searched, mut probes) = (Vec::new(), 0);
        for _ in 0..random.random_range(1..10) {
            let line = match random.random_range(0..16) {
                0..5 => {
                    searched.push(position);
                    format!("go {}", SEARCHES.choose(&mut random).unwrap())
                }
                5..8 => "stop".to_owned(),
                8..11 => format!(
                    "position fen {}",
                    position.insert(random::position(random.random(), random.random_range(0..60)))
                ),
                11 => {
                    position = None;
                    "position startpos moves a1".to_owned()
                }
                12 => {
                    probes += 1;
                    "isready".to_owned()
                }
                13 => format!("setoption name ponder value {}", random.random::<bool>()),
                _ => {
                    let (name, most) = OPTIONS.choose(&mut random).unwrap();
                    format!("setoption name {name} value {}", random.random_range(1..=*most))
                }
            };
            client.send(line);
            if random.random_ratio(1, 8) {
                std::thread::sleep(std::time::Duration::from_micros(random.random_range(0..500)));
            }
        }
        client.send("stop\nquery p1turn");
        let lines = client.until("response");
        assert_eq!(with_prefix(&lines, "readyok").len(), probes);
        check_answers(&searched, &with_prefix(&lines, "bestmove "));
    }
    assert_eq!(client.close(), [""; 0]);
}

/// Each search, of a position or after a refused one, has exactly one answer, which fits it.
fn check_answers(searched: &[Option<Position>], answers: &[&str]) {
    assert_eq!(answers.len(), searched.len());
    for (position, &answer) in searched.iter().zip(answers) {
        match position.filter(|position| !position.is_over()) {
            Some(position) => assert!(position.play(parse_move(answer).unwrap()).is_ok(), "{answer} in {position}"),
            None => assert_eq!(answer, "none"),
        }
    }
}

#[test]
fn fast_games_are_legal_at_every_thread_count() {
    fast_games(10);
}

#[test]
fn every_go_gets_one_bestmove() {
    interleavings(300);
}

#[test]
#[ignore = "takes many minutes"]
fn soak_fast_games() {
    fast_games(10_000);
}

#[test]
#[ignore = "takes minutes"]
fn soak_interleavings() {
    interleavings(100_000);
}
