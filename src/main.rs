fn main() -> std::process::ExitCode {
    newsmon::main()
}
