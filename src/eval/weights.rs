//! The weights file. `docs/training.md` gives its layout.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use super::calibration::{Calibration, MAX_STRETCH, TERMS};
use super::network::{HEADS, HIDDEN, LANES, Network};
use super::patterns::{FIRST_TABLES, TABLE_STARTS, TABLES};
use super::pooling::Pooling;
use super::tables::{PHASES, Tables};

const MAGIC: &[u8; 16] = b"OUTFLANK-WEIGHTS";
/// The dimensions came with version 2, the stretch with 3, a network's predicted error with 4, and its pooling with 5.
const VERSION: u32 = 5;
const TABLES_KIND: u32 = 1;
const NETWORK_KIND: u32 = 2;
/// Far above any real file, so that a wrong path cannot fill the memory.
const MAX_FILE_BYTES: u64 = 64 << 20;

// The arrays of weights are copied as they lie in the file.
const _: () = assert!(cfg!(target_endian = "little"), "weights files are little-endian");

/// Why a weights file was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("not an Outflank weights file")]
    Foreign,
    /// It has this format version, which this release does not know.
    #[error("weights format version {0} is not supported; this release reads versions 1 to {VERSION}")]
    Version(u32),
    /// It holds a model of a size that this release cannot run, as the text says.
    #[error("the weights have other dimensions than this release runs: {0}")]
    Dimensions(String),
    /// It was cut short or altered, as the text says.
    #[error("the weights file is damaged: {0}")]
    Damaged(&'static str),
}

/// One of the kinds of learned model.
pub enum Model {
    /// Linear pattern tables.
    Tables(Tables),
    /// A network over the same patterns.
    Network(Network),
}

impl Model {
    /// `tables` or `network`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Tables(_) => "tables",
            Self::Network(_) => "network",
        }
    }

    /// How it combines its views, if it is a network.
    pub fn pooling(&self) -> Option<Pooling> {
        match self {
            Self::Tables(_) => None,
            Self::Network(network) => Some(network.pooling),
        }
    }

    /// The lanes of a row, the hidden units, and the heads or phases.
    fn dimensions(&self) -> [u32; 3] {
        match self {
            Self::Tables(_) => [1, 0, PHASES as u32],
            Self::Network(_) => [LANES, HIDDEN, HEADS].map(|count| count as u32),
        }
    }

    /// The weights of a range of rows, in the order of the file.
    fn bytes_of(&self, rows: Range<usize>) -> Vec<&[u8]> {
        match self {
            Self::Tables(tables) => tables.0.iter().map(|phase| bytemuck::cast_slice(&phase[rows.clone()])).collect(),
            Self::Network(network) => vec![bytemuck::cast_slice(&network.rows[rows])],
        }
    }

    /// How many tables it has, not counting any at the end that are all zeros.
    pub fn tables(&self) -> usize {
        let is_used = |&table: &usize| {
            self.bytes_of(TABLE_STARTS[table]..TABLE_STARTS[table + 1]).concat().iter().any(|&byte| byte != 0)
        };
        (FIRST_TABLES..TABLES).rfind(is_used).map_or(FIRST_TABLES, |last| last + 1)
    }

    /// The rows of those tables, as they are stored.
    pub fn row_bytes(&self) -> Vec<u8> {
        self.bytes_of(0..TABLE_STARTS[self.tables()]).concat()
    }
}

/// All that a weights file holds.
pub struct Weights {
    /// The evaluation.
    pub model: Model,
    /// Its stretch, and how its searches differ from depth to depth.
    pub calibration: Calibration,
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8], WeightsError> {
    bytes.split_off(..count).ok_or(WeightsError::Damaged("it is too short"))
}

fn take_word(bytes: &mut &[u8]) -> Result<u32, WeightsError> {
    take(bytes, 4).map(bytemuck::pod_read_unaligned)
}

fn fill<T: bytemuck::Pod>(items: &mut [T], bytes: &mut &[u8]) -> Result<(), WeightsError> {
    let source = take(bytes, size_of_val(items))?;
    bytemuck::cast_slice_mut(items).copy_from_slice(source);
    Ok(())
}

/// Reads the dimensions, which must be the model's, and returns the number of tables.
fn take_dimensions(bytes: &mut &[u8], model: &Model) -> Result<usize, WeightsError> {
    let mut stated = [0u32; 4];
    fill(&mut stated, bytes)?;
    let ([tables, others @ ..], own) = (stated, model.dimensions());
    if others != own || !(FIRST_TABLES..=TABLES).contains(&(tables as usize)) {
        let text = |[lanes, units, heads]: [u32; 3]| format!("{lanes} lanes, {units} hidden units and {heads} phases");
        return Err(WeightsError::Dimensions(format!(
            "{tables} tables, {}, and not {FIRST_TABLES} to {TABLES} tables, {}",
            text(others),
            text(own)
        )));
    }
    Ok(tables as usize)
}

/// Whether a file that starts with these bytes is meant to hold weights.
pub fn is_weights(header: &[u8]) -> bool {
    header.starts_with(MAGIC)
}

/// The checksum in the header of a file that is known to be valid.
pub fn stated_checksum(file: &[u8]) -> u32 {
    bytemuck::pod_read_unaligned(&file[MAGIC.len() + 4..][..4])
}

impl Weights {
    /// Reads a file. The number is its checksum, which serves as its name.
    pub fn read(path: &Path) -> Result<(Self, u32), WeightsError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Like [`read`](Self::read), from memory.
    pub fn from_bytes(file: &[u8]) -> Result<(Self, u32), WeightsError> {
        let mut bytes = file.strip_prefix(MAGIC).ok_or(WeightsError::Foreign)?;
        let version = take_word(&mut bytes)?;
        if !(1..=VERSION).contains(&version) {
            return Err(WeightsError::Version(version));
        }
        let checksum = take_word(&mut bytes)?;
        if checksum != crc32fast::hash(bytes) {
            return Err(WeightsError::Damaged("its checksum does not match, so it was cut short or altered"));
        }
        let kind = take_word(&mut bytes)?;
        let mut calibration = [[0f32; TERMS]; 2];
        fill(&mut calibration, &mut bytes)?;
        let stretch = if version < 3 { 0 } else { take_word(&mut bytes)? };
        if stretch > MAX_STRETCH || !calibration.as_flattened().iter().all(|coefficient| coefficient.abs() < 1e6) {
            return Err(WeightsError::Damaged("its calibration is out of range"));
        }
        let mut model = match kind {
            TABLES_KIND => Model::Tables(Tables::zeroed()?),
            NETWORK_KIND => Model::Network(Network::zeroed(Pooling::Corners)?),
            _ => return Err(WeightsError::Damaged("its kind of model is unknown")),
        };
        let rows = TABLE_STARTS[if version == 1 { FIRST_TABLES } else { take_dimensions(&mut bytes, &model)? }];
        match &mut model {
            Model::Tables(tables) => tables.0.iter_mut().try_for_each(|phase| fill(&mut phase[..rows], &mut bytes))?,
            Model::Network(network) => {
                if version >= 5 {
                    let pooling = Pooling::numbered(take_word(&mut bytes)?);
                    network.pooling = pooling.ok_or(WeightsError::Damaged("its kind of pooling is unknown"))?;
                }
                fill(&mut network.heads[..], &mut bytes)?;
                if version >= 4 {
                    fill(&mut network.errors[..], &mut bytes)?;
                }
                fill(&mut network.rows[..rows], &mut bytes)?;
            }
        }
        if !bytes.is_empty() {
            return Err(WeightsError::Damaged("it is too long"));
        }
        let [midgame, endgame] = calibration;
        Ok((Self { model, calibration: Calibration { midgame, endgame, stretch } }, checksum))
    }

    /// The contents of a file that holds these weights.
    pub fn to_bytes(&self) -> Vec<u8> {
        use bytemuck::cast_slice as bytes;
        let (kind, heads) = match &self.model {
            Model::Tables(_) => (TABLES_KIND, Vec::new()),
            Model::Network(network) => {
                let pooling = (network.pooling as u32).to_le_bytes();
                (NETWORK_KIND, [&pooling, bytes(&network.heads[..]), bytes(&network.errors[..])].concat())
            }
        };
        let body = [
            &kind.to_le_bytes(),
            bytes(&self.calibration.midgame),
            bytes(&self.calibration.endgame),
            &self.calibration.stretch.to_le_bytes(),
            &(self.model.tables() as u32).to_le_bytes(),
            bytes(&self.model.dimensions()),
            &heads,
            &self.model.row_bytes(),
        ]
        .concat();
        [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }
}
