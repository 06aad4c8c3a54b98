//! What a process costs, read from /proc.

use std::fmt;
use std::fs::read_to_string;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

/// Linux reports CPU time in hundredths of a second, whatever the kernel's own tick.
const TICKS_PER_SECOND: f64 = 100.0;
/// The peak is gone once a process ends, so it is read this often while the process runs.
const SAMPLE_EVERY: Duration = Duration::from_millis(2);

/// Seconds and MiB.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub wall: f64,
    pub cpu: f64,
    pub peak: f64,
}

impl Usage {
    /// Runs a command to its end. No other child may be waited for meanwhile.
    pub fn of(command: &mut Command) -> Result<(ExitStatus, Self)> {
        let (began, before) = (Instant::now(), cpu_of_ended_children()?);
        let mut child = command.spawn().with_context(|| format!("cannot start {command:?}"))?;
        let mut peak = 0.0;
        loop {
            if let Some(status) = child.try_wait()? {
                let (wall, cpu) = (began.elapsed().as_secs_f64(), cpu_of_ended_children()? - before);
                return Ok((status, Self { wall, cpu, peak }));
            }
            peak = peak_memory(child.id()).unwrap_or(peak);
            std::thread::sleep(SAMPLE_EVERY);
        }
    }

    /// The mean times, and the highest peak.
    pub fn mean(runs: &[Self]) -> Self {
        let mean = |figure: fn(&Self) -> f64| runs.iter().map(figure).sum::<f64>() / runs.len() as f64;
        let peak = runs.iter().map(|run| run.peak).fold(0.0, f64::max);
        Self { wall: mean(|run| run.wall), cpu: mean(|run| run.cpu), peak }
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:7.3} s CPU {:7.3} s wall {:5.0} MiB", self.cpu, self.wall, self.peak)
    }
}

pub fn resident_memory(process: u32) -> Result<f64> {
    mebibytes(&format!("/proc/{process}/status"), "VmRSS")
}

pub fn peak_memory(process: u32) -> Result<f64> {
    mebibytes(&format!("/proc/{process}/status"), "VmHWM")
}

pub fn cpu(process: u32) -> Result<f64> {
    user_and_system(process, 14)
}

pub fn hardware() -> Result<String> {
    let model = field("/proc/cpuinfo", "model name").unwrap_or_else(|_| std::env::consts::ARCH.into());
    let (cores, memory) = (std::thread::available_parallelism()?, mebibytes("/proc/meminfo", "MemTotal")? / 1024.0);
    Ok(format!("{cores} cores of {model}, {memory:.0} GiB"))
}

fn cpu_of_ended_children() -> Result<f64> {
    user_and_system(std::process::id(), 16)
}

/// Two neighbouring fields of `stat`, numbered as in proc(5).
fn user_and_system(process: u32, first: usize) -> Result<f64> {
    let stat = read_to_string(format!("/proc/{process}/stat"))?;
    // The second field is the program's name, which may hold spaces.
    let (_, from_third) = stat.rsplit_once(')').context("/proc has an unknown format")?;
    let ticks = from_third.split_whitespace().skip(first - 3).take(2).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / TICKS_PER_SECOND)
}

fn mebibytes(file: &str, name: &str) -> Result<f64> {
    Ok(field(file, name)?.trim_end_matches(" kB").parse::<f64>()? / 1024.0)
}

fn field(file: &str, name: &str) -> Result<String> {
    let text = read_to_string(file).with_context(|| format!("cannot read {file}"))?;
    let value = text.lines().find_map(|line| line.strip_prefix(name)?.trim_start().strip_prefix(':'));
    Ok(value.with_context(|| format!("{file} has no {name}"))?.trim().into())
}
