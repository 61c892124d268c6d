//! The long run. `cargo xtask chaos` builds and starts it.

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
struct Arguments {
    /// The first seed
    #[arg(long, default_value = "0")]
    seed: u64,
    /// How many seeds to play
    #[arg(long, default_value = "100000")]
    runs: u64,
}

fn main() -> ExitCode {
    let Arguments { seed, runs } = Arguments::parse();
    let mut writes = 0;
    for seed in seed..seed.saturating_add(runs) {
        match batchguard_simulation::run(seed, true) {
            Ok(count) => writes += count,
            Err(failure) => {
                println!("Seed {seed}: {}. It takes only these steps:", failure.broken);
                failure.steps.iter().for_each(|step| println!("  {step:?}"));
                println!("To replay it: cargo run --bin batchguard-simulation -- --seed {seed} --runs 1");
                return ExitCode::FAILURE;
            }
        }
    }
    println!("{runs} interleavings kept every invariant through {writes} writes, and converged");
    ExitCode::SUCCESS
}
