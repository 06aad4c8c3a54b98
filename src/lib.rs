//! A discovery monitor for news sites. The product is the `newsmon` command, so this library
//! exposes its entrance and nothing else. `docs/dev/architecture.md` describes the layout.

mod alerts;
mod audit;
mod cli;
mod clock;
mod cms;
mod config;
mod core;
mod demo;
mod discovery;
mod document;
mod engines;
mod fetch;
mod files;
mod follows;
mod freshness;
mod gzip;
mod job;
mod logs;
mod monitor;
mod read;
mod report;
mod sending;
mod sources;
mod staff;
mod steps;
mod store;
mod stories;
mod text;
mod urls;
mod web;

pub use cli::main;
