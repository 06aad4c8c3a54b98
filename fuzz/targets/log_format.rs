#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| newsmon_fuzz::log_format(bytes));
