//! The `lastcookie` binary.

fn main() -> std::process::ExitCode {
    lastcookie_cli::run(std::env::args_os()).into()
}
