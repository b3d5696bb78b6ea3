//! `btc`, the behavior tree compiler's command line.

fn main() -> std::process::ExitCode {
    bt_cli::commands::run()
}
