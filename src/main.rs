fn main() -> std::process::ExitCode {
    corrige::cli::main()
}
