//! `--threads`, and the pools that it sizes.

use clap::{Args, value_parser};

#[derive(Args, Default)]
pub struct Workers {
    /// The size of the worker pool [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Workers {
    /// Physics and animation use rayon's global pool, and assets have threads of their own. The calling thread is one of
    /// the pool, so that a tick neither sleeps nor allocates to hand out work; a pool of one must be free to work behind it.
    pub fn start(&self) -> anyhow::Result<()> {
        self.threads.inspect(|&threads| moonseed_assets::Workers::set_count(threads.into()));
        let threads =
            self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        Ok(if threads > 1 { pool.use_current_thread() } else { pool }.build_global()?)
    }
}
