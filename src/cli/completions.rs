//! `newsmon completions`, and the manual page

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::{Cli, output};

#[derive(clap::Args)]
pub struct CompletionsArgs {
    /// The shell to complete in
    shell: Shell,
}

/// The sections that clap knows nothing of.
const CLOSING: [(&str, &[(&str, &str)]); 4] = [
    (
        "EXIT STATUS",
        &[
            ("0", "The command did its job. For status: all is well."),
            ("1", "status: a warning is open. audit: a finding is an error. robots: the URL is disallowed."),
            ("2", "The command could not do its job. For status: a critical incident is open."),
            ("3", "status: the state is unknown, or it could not be read."),
        ],
    ),
    (
        "SIGNALS",
        &[("SIGHUP", "run rereads its config, and keeps the old one if it is wrong."), ("SIGTERM", "run ends.")],
    ),
    (
        "ENVIRONMENT",
        &[
            ("NEWSMON_CONFIG", "The configuration file, when --config is not given."),
            ("HTTP_PROXY, HTTPS_PROXY, ALL_PROXY, NO_PROXY", "Proxies for web requests."),
            ("SSL_CERT_FILE, SSL_CERT_DIR", "Certificate authorities to trust instead of the system's."),
            ("NO_COLOR", "Turns colour off."),
        ],
    ),
    (
        "FILES",
        &[
            ("/etc/newsmon/newsmon.yaml", "The service's configuration."),
            ("/var/lib/newsmon/", "The service's database and mail folder."),
            ("/usr/share/doc/newsmon/", "The manual, and a configuration with every key."),
        ],
    ),
];

pub fn run(args: CompletionsArgs) -> Result<ExitCode> {
    // clap_complete panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "newsmon", &mut script);
    output::write(|out| out.write_all(&script))?;
    Ok(ExitCode::SUCCESS)
}

/// One page for all the commands.
pub fn man() -> Result<ExitCode> {
    output::write(|out| write_page(out))?;
    Ok(ExitCode::SUCCESS)
}

fn write_page(out: &mut dyn Write) -> io::Result<()> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    let mut rest = Roff::new();
    rest.control("SH", ["COMMANDS"]);
    describe_commands(&command, &mut rest);
    for (title, entries) in CLOSING {
        rest.control("SH", [title]);
        for (name, meaning) in entries {
            rest.control("TP", []).text([bold(*name)]).text([roman(*meaning)]);
        }
    }
    rest.to_writer(out)
}

fn describe_commands(parent: &Command, page: &mut Roff) {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        page.control("TP", []).text([bold(command.get_bin_name().unwrap_or_default())]).text([roman(about)]);
        page.control("RS", []);
        for argument in
            command.get_arguments().filter(|one| !one.is_global_set() && !one.is_hide_set() && one.get_id() != "help")
        {
            let help = argument.get_help().map(ToString::to_string).unwrap_or_default();
            page.control("TP", []).text([bold(argument.to_string())]).text([roman(help)]);
        }
        page.control("RE", []);
        describe_commands(command, page);
    }
}
