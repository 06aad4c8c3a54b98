//! The rules over time: one situation after another, and then whole simulated weeks.

mod announced;
mod desks;
mod health;
mod replay;
mod rig;
mod simulation;
mod site;
mod sources;
mod timeline;
