//! The real binary against servers on loopback. One test program, to link once.

mod audit;
mod crawls;
mod delivery;
mod demo;
mod engines;
mod freshness;
mod history;
mod layers;
mod manual;
mod monitor;
mod publishing;
mod reading;
mod releases;
mod reports;
mod settings;
mod snapshots;
mod sources;
mod staff;
mod support;
mod wordpress;
