//! The weights file. `docs/training.md` gives its layout.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::calibration::{Calibration, TERMS};
use super::network::Network;
use super::patterns::ROWS;
use super::tables::Tables;

const MAGIC: &[u8; 16] = b"OUTFLANK-WEIGHTS";
const VERSION: u32 = 1;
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
    #[error("weights format version {0} is not supported; this release reads version {VERSION}")]
    Version(u32),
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
}

/// All that a weights file holds.
pub struct Weights {
    /// The evaluation.
    pub model: Model,
    /// How its searches differ from depth to depth.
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

/// The checksum in the header of a file that is known to be sound.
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
        if version != VERSION {
            return Err(WeightsError::Version(version));
        }
        let checksum = take_word(&mut bytes)?;
        if checksum != crc32fast::hash(bytes) {
            return Err(WeightsError::Damaged("its checksum does not match, so it was cut short or altered"));
        }
        let kind = take_word(&mut bytes)?;
        let mut calibration = [[0f32; TERMS]; 2];
        fill(&mut calibration, &mut bytes)?;
        if !calibration.as_flattened().iter().all(|coefficient| coefficient.abs() < 1e6) {
            return Err(WeightsError::Damaged("its calibration is out of range"));
        }
        let model = match kind {
            TABLES_KIND => {
                let mut tables = Tables::zeroed()?;
                fill(&mut tables.0, &mut bytes)?;
                Model::Tables(tables)
            }
            NETWORK_KIND => {
                let mut network = Network::zeroed()?;
                fill(&mut network.heads[..], &mut bytes)?;
                fill(&mut network.rows[..ROWS], &mut bytes)?;
                Model::Network(network)
            }
            _ => return Err(WeightsError::Damaged("its kind of model is unknown")),
        };
        if !bytes.is_empty() {
            return Err(WeightsError::Damaged("it is too long"));
        }
        Ok((Self { model, calibration: Calibration { midgame: calibration[0], endgame: calibration[1] } }, checksum))
    }

    /// The contents of a file that holds these weights.
    pub fn to_bytes(&self) -> Vec<u8> {
        use bytemuck::cast_slice as bytes;
        let (kind, arrays) = match &self.model {
            Model::Tables(tables) => (TABLES_KIND, [bytes(&tables.0), &[]]),
            Model::Network(network) => (NETWORK_KIND, [bytes(&network.heads[..]), bytes(&network.rows[..ROWS])]),
        };
        let body = [
            &kind.to_le_bytes(),
            bytes(&self.calibration.midgame),
            bytes(&self.calibration.endgame),
            arrays[0],
            arrays[1],
        ]
        .concat();
        [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }
}
