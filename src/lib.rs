//! A discovery monitor for news sites. The product is the `newsmon` command, so this library
//! exposes its entrance and nothing else. `docs/architecture.md` describes the layout.

mod audit;
mod cli;
mod clock;
mod config;
mod demo;
mod discover;
mod engines;
mod fetch;
mod files;
mod gather;
mod gzip;
mod history;
mod incident;
mod job;
mod judge;
mod logs;
mod model;
mod monitor;
mod notify;
mod read;
mod report;
mod sending;
mod store;
mod text;
mod web;

pub use cli::main;
