use once_cell::sync::Lazy;
pub static T: Lazy<[i32; 64]> = Lazy::new(|| {
    let mut t = [i32::MIN; 64];
    for kv in std::env::var("T").unwrap_or_default().split(',').filter(|s| !s.is_empty()) {
        let (k, v) = kv.split_once('=').unwrap();
        t[k.parse::<usize>().unwrap()] = v.parse().unwrap();
    }
    t
});
#[inline(always)]
pub fn t(i: usize, default: i32) -> i32 {
    let v = T[i];
    if v == i32::MIN { default } else { v }
}
