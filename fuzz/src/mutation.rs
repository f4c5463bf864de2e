//! Changing bytes at random nearly always breaks XML, JSON and YAML before our own readers see them. So half of the
//! changes are to whole lines and quoted values.

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;

/// Changes the first `size` bytes, and gives their new size.
pub fn mutate(bytes: &mut [u8], size: usize, room: usize, seed: u32) -> usize {
    let mut random = Rng::with_seed(seed.into());
    let changed = match random.u8(..4) {
        0 => with_lines_changed(&bytes[..size], &mut random),
        1 => with_value_changed(&bytes[..size], &mut random),
        _ => None,
    };
    let Some(changed) = changed.filter(|changed| changed.len() <= room) else {
        return fuzzer_mutate(bytes, size, room);
    };
    bytes[..changed.len()].copy_from_slice(&changed);
    changed.len()
}

fn with_lines_changed(text: &[u8], random: &mut Rng) -> Option<Vec<u8>> {
    let mut lines: Vec<_> = text.split_inclusive(|&byte| byte == b'\n').collect();
    let (one, other) = (random.choice(1..lines.len())?, random.choice(1..lines.len())?);
    match random.u8(..3) {
        0 => _ = lines.remove(one),
        1 => lines.insert(one, lines[other]),
        _ => lines.swap(one, other),
    }
    Some(lines.concat())
}

fn with_value_changed(text: &[u8], random: &mut Rng) -> Option<Vec<u8>> {
    let mut pieces: Vec<_> = text.split(|&byte| byte == b'"').collect();
    let mut quoted = || random.choice(0..pieces.len() / 2).map(|index| 2 * index + 1);
    let (one, other) = (quoted()?, quoted()?);
    let (mut value, size) = (pieces[other].to_vec(), pieces[other].len());
    if random.bool() {
        value.resize(size + 32, 0);
        let size = fuzzer_mutate(&mut value, size, size + 32);
        value.truncate(size);
    }
    pieces[one] = &value;
    Some(pieces.join(&b'"'))
}
