//! robots.txt rules, matched as Google does.
