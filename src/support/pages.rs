//! Large zeroed arrays, on huge pages where the system has them.
#![allow(unsafe_code)]

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

/// What the items' start is aligned to: a huge page, or where there are none a cache line.
const ALIGNMENT: usize = if cfg!(target_family = "wasm") { 64 } else { 2 << 20 };

/// Zeroed bytes that are reached only through a raw pointer. A pointer taken from a `&[u8]` would not allow
/// writing, which the items' atomics do through shared references.
#[cfg(not(target_family = "wasm"))]
struct Block(memmap2::MmapRaw);

#[cfg(not(target_family = "wasm"))]
impl Block {
    fn zeroed(bytes: usize) -> io::Result<Self> {
        let mapping = memmap2::MmapRaw::from(memmap2::MmapMut::map_anon(bytes)?);
        // Only advice: ordinary pages are just slower.
        #[cfg(target_os = "linux")]
        let _ = mapping.advise(memmap2::Advice::HugePage);
        Ok(Self(mapping))
    }

    #[inline(always)]
    fn start(&self) -> *mut u8 {
        self.0.as_mut_ptr()
    }
}

/// WebAssembly maps no memory. The bytes are atomic so that a shared reference to them allows writing.
#[cfg(target_family = "wasm")]
struct Block(Vec<std::sync::atomic::AtomicU8>);

#[cfg(target_family = "wasm")]
impl Block {
    fn zeroed(bytes: usize) -> io::Result<Self> {
        bytemuck::try_zeroed_vec(bytes).map(Self).map_err(|()| io::ErrorKind::OutOfMemory.into())
    }

    #[inline(always)]
    fn start(&self) -> *mut u8 {
        self.0.as_ptr().cast_mut().cast()
    }
}

/// A value of zeros on the heap, for one too small for [`Pages`]. It too reports a refusal instead of aborting.
pub fn zeroed_box<T: Zeroable>() -> io::Result<Box<T>> {
    bytemuck::try_zeroed_box().map_err(|()| io::ErrorKind::OutOfMemory.into())
}

/// A slice that starts as zeros. Memory is only taken as it is touched, so a big one costs nothing to make.
/// Its items are never dropped.
pub struct Pages<T> {
    block: Block,
    /// Where the items start in the block.
    offset: usize,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    /// Asks the system for `len` items. Unlike a `Vec`, it reports a refusal instead of aborting.
    pub fn zeroed(len: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= ALIGNMENT) };
        let bytes = len.checked_mul(size_of::<T>()).and_then(|bytes| bytes.checked_add(2 * ALIGNMENT));
        let block = Block::zeroed(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?;
        let offset = block.start().addr().wrapping_neg() % ALIGNMENT;
        Ok(Self { block, offset, len, items: PhantomData })
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `zeroed` took `len` items' worth of bytes beyond `offset`, which is aligned for `T`. They began
        // as zeros, a valid `T`, and change only through the slices handed out here. `start` allows writing.
        unsafe { std::slice::from_raw_parts(self.block.start().add(self.offset).cast(), self.len) }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `&mut self` makes this the only reference.
        unsafe { std::slice::from_raw_parts_mut(self.block.start().add(self.offset).cast(), self.len) }
    }
}
