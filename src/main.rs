/// A build makes millions of small allocations on several threads, where this allocator is the faster.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    skillbook::cli::run()
}
