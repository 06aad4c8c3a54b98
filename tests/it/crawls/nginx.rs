//! The daemon follows a real nginx through rotations and its own death.

use std::io::Read;
use std::net::TcpStream;
use std::process::Command;

use rustix::process::Signal;

use super::*;
use crate::support::{Run, free_port, wait_for};

fn start_nginx(watch: &Watch, port: u16) -> crate::support::Daemon {
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path tmp;"));
    let config = format!(
        "daemon off; master_process off; pid nginx.pid; events {{}}
         http {{ {} access_log access.log combined; server {{ listen 127.0.0.1:{port}; return 200 ok; }} }}",
        temporary.concat()
    );
    watch.folder.write("nginx.conf", config);
    let program =
        ["/usr/sbin/nginx"].into_iter().find(|path| std::fs::exists(path).unwrap_or(false)).unwrap_or("nginx");
    let mut command = Command::new(program);
    let nginx =
        watch.folder.spawn(command.arg("-p").arg(watch.folder.path("")).args(["-c", "nginx.conf", "-e", "stderr"]));
    wait_for("nginx", || TcpStream::connect(("127.0.0.1", port)).is_ok());
    nginx
}

#[test]
#[ignore = "needs nginx"]
fn every_request_counts_once_through_rename_truncation_compression_and_a_kill() {
    let watch = with_log(Watch::live());
    watch.folder.write("google.json", "127.0.0.1");
    let port = free_port();
    let nginx = start_nginx(&watch, port);
    let path = |name| watch.folder.path(name);
    let sent = std::cell::Cell::new(0);
    let crawl = |count| {
        for _ in 0..count {
            let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
            write!(stream, "GET /뉴스/{} HTTP/1.0\r\nUser-Agent: {GOOGLEBOT}\r\n\r\n", sent.replace(sent.get() + 1))
                .unwrap();
            stream.read_to_end(&mut Vec::new()).unwrap();
        }
    };
    let counted = || watch.folder.run(&["crawls", "--json"]).json()["crawlers"][0]["verified"].as_u64();
    let catch_up = || {
        wait_for("the visits", || counted() >= Some(sent.get()));
        assert_eq!(counted(), Some(sent.get()));
    };
    let daemon = watch.start(&["run"]);
    crawl(20);
    catch_up();

    crawl(15);
    std::fs::rename(path("access.log"), path("access.log.1")).unwrap();
    crawl(10);
    nginx.signal(Signal::USR1);
    wait_for("a new log", || path("access.log").exists());
    crawl(30);
    catch_up();

    crawl(5);
    daemon.signal(Signal::KILL);
    drop(daemon);
    crawl(5);
    std::fs::rename(path("access.log.1"), path("access.log.2")).unwrap();
    Run::of(Command::new("gzip").arg(path("access.log.2"))).ok();
    std::fs::copy(path("access.log"), path("access.log.1")).unwrap();
    std::fs::write(path("access.log"), "").unwrap();
    crawl(60);
    let _daemon = watch.start(&["run"]);
    catch_up();

    watch.folder.run(&["crawls", "import", "--site", "herald", "access.log", "access.log.1", "access.log.2.gz"]).ok();
    crawl(1);
    catch_up();
    assert_eq!(watch.folder.run(&["crawls", "--json"]).json()["unreadable_lines"], 0);
}
