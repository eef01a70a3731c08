//! A model in finer numbers, with its optimiser's memory, and its conversion from and to the quantised form.

use std::io;
use std::mem::offset_of;

use rand::Rng;

use super::Kind;
use super::heads::{Dense, UNIT, table_blend};
use super::vector::{FineRow, dot};
use crate::eval::network::{ERROR_ONE, HEADS, HIDDEN, HIDDEN_ONE, LANES, Network, ROW_ONE};
use crate::eval::patterns::{ROWS, TABLE_STARTS};
use crate::eval::pooling::Pooling;
use crate::eval::tables::{PHASES, Tables};
use crate::eval::weights::Model;
use crate::support::pages::Pages;

/// The network adds rows in pairs as bytes, so each may use only half of a byte's range.
const MAX_ROW_WEIGHT: f32 = 63.0;

pub struct Parameters {
    pub kind: Kind,
    /// A network keeps that of the weights or the checkpoint that it starts from.
    pub pooling: Pooling,
    pub rows: Pages<FineRow>,
    /// For each row, a decaying sum of its squared gradients.
    pub row_energy: Vec<f32>,
    /// The heads, then Adam's mean gradient for each, then its mean squared gradient. Tables leave them at zero.
    pub heads: Box<[[Dense; HEADS]; 3]>,
}

impl Parameters {
    fn zeroed(kind: Kind) -> io::Result<Self> {
        let (rows, row_energy) = (Pages::zeroed(ROWS)?, vec![0.0; ROWS]);
        Ok(Self { kind, pooling: Pooling::CornersAndEdges, rows, row_energy, heads: bytemuck::zeroed_box() })
    }

    /// A model that knows nothing.
    pub fn fresh(kind: Kind, generator: &mut impl Rng) -> io::Result<Self> {
        let mut fresh = Self::zeroed(kind)?;
        if kind == Kind::Network {
            for row in fresh.rows.iter_mut() {
                *row = FineRow::from_floats(std::array::from_fn(|_| generator.random_range(-0.01..0.01)));
            }
            let mut scatter =
                |values: &mut [f32], reach: f32| values.fill_with(|| generator.random_range(-reach..reach));
            // The heads start alike, so that from the outset they ask the same of the rows that they share.
            let head = &mut fresh.heads[0][0];
            scatter(head.hidden.as_flattened_mut(), 0.15);
            scatter(&mut head.output, 0.3);
            head.bias.fill(0.1);
            fresh.heads[0] = [*head; HEADS];
        }
        Ok(fresh)
    }

    /// The rows of tables hold only corrections, which [`quantised`](Self::quantised) adds to the tables they began from.
    pub fn from_model(model: &Model) -> io::Result<Self> {
        let Model::Network(network) = model else { return Self::zeroed(Kind::Tables) };
        let mut parameters = Self { pooling: network.pooling, ..Self::zeroed(Kind::Network)? };
        for (row, stored) in parameters.rows.iter_mut().zip(network.rows.iter()) {
            *row = FineRow::from_floats(stored.0.map(|weight| f32::from(weight) / ROW_ONE));
        }
        for ((head, mut stored), errors) in parameters.heads[0].iter_mut().zip(*network.heads).zip(*network.errors) {
            head.error = errors.map(|weight| weight as f32 / ERROR_ONE);
            for unit in 0..HIDDEN {
                (0..LANES).for_each(|lane| {
                    head.hidden[lane][unit] = f32::from(*stored.hidden_weight(lane, unit)) / HIDDEN_ONE
                });
                head.bias[unit] = stored.hidden_bias.as_flattened()[unit] as f32 / (ROW_ONE * HIDDEN_ONE);
                head.output[unit] = stored.output.as_flattened()[unit] as f32 / UNIT;
            }
        }
        Ok(parameters)
    }

    pub fn quantised(&self, base: Option<&Tables>) -> io::Result<Model> {
        match self.kind {
            Kind::Tables => self.tables(base).map(Model::Tables),
            Kind::Network => self.network().map(Model::Network),
        }
    }

    fn tables(&self, base: Option<&Tables>) -> io::Result<Tables> {
        let mut tables = Tables::zeroed()?;
        for phase in 0..PHASES {
            let blends = [table_blend(2 * phase), table_blend(2 * phase + 1)];
            for (index, row) in self.rows.iter().map(FineRow::floats).enumerate() {
                let correction = UNIT * (dot(&row, &blends[0].0) + dot(&row, &blends[1].0)) / 2.0;
                tables.0[phase][index] =
                    base.map_or(0, |base| base.0[phase][index]).saturating_add(correction.round() as i16);
            }
        }
        Ok(tables)
    }

    fn network(&self) -> io::Result<Network> {
        let mut network = Network::zeroed(self.pooling)?;
        for (stored, row) in network.rows.iter_mut().zip(self.rows.iter()) {
            stored.0 =
                row.floats().map(|weight| (weight * ROW_ONE).round().clamp(-MAX_ROW_WEIGHT, MAX_ROW_WEIGHT) as i8);
        }
        for (stored, head) in network.heads.iter_mut().zip(&self.heads[0]) {
            for unit in 0..HIDDEN {
                (0..LANES).for_each(|lane| {
                    *stored.hidden_weight(lane, unit) = (head.hidden[lane][unit] * HIDDEN_ONE).round() as i16
                });
                stored.hidden_bias.as_flattened_mut()[unit] = (head.bias[unit] * ROW_ONE * HIDDEN_ONE).round() as i32;
                stored.output.as_flattened_mut()[unit] = (head.output[unit] * UNIT).round() as i32;
            }
        }
        *network.errors = self.heads[0].map(|head| head.error.map(|weight| (weight * ERROR_ONE).round() as i32));
        Ok(network)
    }

    /// Every number: the rows, their energies, the heads, then the pooling.
    pub fn numbers(&self) -> Vec<f32> {
        let mut numbers: Vec<f32> = self.rows.iter().flat_map(FineRow::floats).collect();
        numbers.extend(self.row_energy.iter().chain(bytemuck::cast_slice(&self.heads[..])));
        numbers.push(f32::from(self.pooling as u8));
        numbers
    }

    /// Takes the [`numbers`](Self::numbers) of a model, if that is what they are. Those of version 0.1 may have fewer
    /// tables, and have no predicted error and no pooling.
    pub fn set_numbers(&mut self, numbers: &[f32]) -> bool {
        let heads = self.heads.as_flattened_mut();
        let [whole, narrow] = [size_of::<Dense>(), offset_of!(Dense, error)].map(|bytes| bytes / size_of::<f32>());
        let length = |rows: usize, width: usize| rows * (LANES + 1) + width * heads.len();
        let layout = match numbers.split_at_checked(length(ROWS, whole)) {
            Some((_, [pooling])) => Pooling::numbered(pooling.round() as u32).map(|pooling| (ROWS, whole, pooling)),
            _ => (TABLE_STARTS.into_iter().find(|&rows| length(rows, narrow) == numbers.len()))
                .map(|rows| (rows, narrow, Pooling::Corners)),
        };
        let Some((count, width, pooling)) = layout else { return false };
        self.pooling = pooling;
        let (rows, rest) = numbers.split_at(count * LANES);
        let mut rows = rows.as_chunks().0.iter();
        self.rows.fill_with(|| FineRow::from_floats(rows.next().copied().unwrap_or([0.0; LANES])));
        self.row_energy[..count].copy_from_slice(&rest[..count]);
        for (head, stored) in heads.iter_mut().zip(rest[count..].chunks(width)) {
            head.numbers()[..width].copy_from_slice(stored);
        }
        true
    }
}
