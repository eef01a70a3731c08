//! The constants of selective search that `outflank train tune` adjusts together.

/// Defines [`Tuning`] from a list of `name = value, spread;`. The spread is a change that makes a small difference.
macro_rules! tuning {
    ($($(#[$doc:meta])+ $name:ident = $value:literal, $spread:literal;)+) => {
        /// Scores are in hundredths of a disc.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tuning {
            $($(#[$doc])+ pub $name: i32,)+
        }

        impl Tuning {
            /// What the engine plays with.
            pub const SHIPPED: Self = Self { $($name: $value,)+ };

            /// Each constant's name, value and spread.
            pub fn constants(&mut self) -> impl Iterator<Item = (&'static str, &mut i32, i32)> {
                [$((stringify!($name), &mut self.$name, $spread),)+].into_iter()
            }
        }
    };
}

tuning! {
    /// The midgame's margin at the lowest confidence, in percent of a standard deviation.
    margin = 71, 15;
    /// What ten plies of depth add to it. An error costs more near the root, and is averaged with fewer others.
    margin_growth = 67, 12;
    /// What that rises by for every ten plies that the leaves are past the late midgame. As the depth runs out,
    /// care is all that more time can buy.
    late_margin_growth = 23, 15;
    /// How many percent wider the margins are below the window: one good move is enough to undo such a cut.
    low_side_margin = 69, 25;
    /// The evaluation settles a node with no probe if it clears the window by this many percent more.
    estimate_margin = 21, 15;
    /// What ten plies of depth add to that.
    estimate_margin_growth = 2, 20;
    /// No probe is made if the evaluation is this many percent short of where the probe would have to land.
    skip_probe_margin = 14, 25;
    /// A probe's depth, in percent of the node's.
    probe_share = 31, 8;
    /// A move is skipped unseen if its history puts it this much below what would get it pruned.
    history_margin = 580, 120;
    /// How far a move's history follows its latest gain, in percent.
    history_rate = 41, 15;
    /// What ordering adds to the mobility and square weight of a move that has no history.
    unknown_move_bonus = 401, 200;
    /// What ordering takes from an evaluated move for each reply.
    reply_penalty = 58, 30;
    /// Hundredths of a ply that a late move loses for each 4 discs that it seems short, times the depth's logarithm.
    reduction = 91, 25;
    /// How closely the evaluation's margin follows a position's predicted error, in percent.
    estimate_scaling = 51, 30;
    /// How closely a probe's margin follows the predicted error, in percent.
    probe_scaling = 101, 30;
    /// How closely the margin for skipping moves unseen follows the predicted error, in percent.
    history_scaling = 32, 30;
    /// How closely the discs that cost a late move a ply follow the predicted error, in percent.
    reduction_scaling = 30, 30;
    /// How far a midgame window first reaches on either side of the last score. It doubles with each failure.
    aspiration = 285, 80;
}
