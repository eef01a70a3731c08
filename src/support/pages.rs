//! Large zeroed arrays, on huge pages where the system has them.
#![allow(unsafe_code)]

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
use memmap2::MmapMut;

const HUGE_PAGE_BYTES: usize = 2 << 20;

/// A slice that starts as zeros. Memory is only taken as it is touched, so a big one costs nothing to make.
/// Its items are never dropped.
pub struct Pages<T> {
    mapping: MmapMut,
    /// Where the items start in the mapping: on a huge-page boundary.
    offset: usize,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    /// Asks the system for `len` items. Unlike a `Vec`, it reports a refusal instead of aborting.
    pub fn zeroed(len: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= HUGE_PAGE_BYTES) };
        let bytes = len.checked_mul(size_of::<T>()).and_then(|bytes| bytes.checked_add(2 * HUGE_PAGE_BYTES));
        let mapping = MmapMut::map_anon(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?;
        // Only advice: ordinary pages are just slower.
        #[cfg(target_os = "linux")]
        let _ = mapping.advise(memmap2::Advice::HugePage);
        let offset = mapping.as_ptr().addr().wrapping_neg() % HUGE_PAGE_BYTES;
        Ok(Self { mapping, offset, len, items: PhantomData })
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `zeroed` mapped `len` items' worth of bytes beyond `offset`, which is aligned for `T`.
        // They began as zeros, a valid `T`, and change only through the slices handed out here.
        unsafe { std::slice::from_raw_parts(self.mapping.as_ptr().add(self.offset).cast(), self.len) }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `&mut self` makes this the only reference.
        unsafe { std::slice::from_raw_parts_mut(self.mapping.as_mut_ptr().add(self.offset).cast(), self.len) }
    }
}
