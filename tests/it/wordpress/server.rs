//! Debian's WordPress in a scratch folder, served by PHP's own server, with a MariaDB that has no port.

use std::net::TcpStream;
use std::process::Command;

use chrono::{DateTime, Utc};
use serde_json::json;

use crate::support::{Daemon, Folder, Run, free_port, wait_for};

/// Keeps WordPress from calling anybody, and loads the test's plugin.
const SETTINGS: &str = r#"<?php
define('DB_HOST', 'localhost:' . dirname(__DIR__) . '/mariadb.sock');
define('DB_NAME', 'test');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('WP_HOME', getenv('ADDRESS'));
define('WP_SITEURL', WP_HOME);
define('WP_DEFAULT_THEME', 'twentytwentyone');
define('DISABLE_WP_CRON', true);
$_SERVER['HTTP_HOST'] ??= substr(WP_HOME, strlen('http://'));
$table_prefix = 'wp_';
require ABSPATH . 'wp-includes/plugin.php';
add_filter('pre_http_request', fn() => new WP_Error('offline'));
add_filter('pre_wp_mail', fn() => true);
require dirname(__DIR__) . '/plugin.php';
require ABSPATH . 'wp-settings.php';
"#;

const INSTALL: &str = r#"
define('WP_INSTALLING', true);
require 'site/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('The Herald', 'desk', 'desk@herald.example', true);
foreach (get_posts(['post_type' => ['post', 'page']]) as $sample) wp_delete_post($sample->ID, true);
update_option('permalink_structure', '/%year%/%monthnum%/%postname%/');
delete_option('rewrite_rules');
"#;

const PUBLISH: &str = r#"
require 'site/wp-load.php';
require ABSPATH . 'wp-admin/includes/taxonomy.php';
[$sections, $times] = json_decode($argv[1]);
foreach ($times as $time) foreach ($sections as $section) {
    $number = wp_count_posts()->publish + 1;
    wp_insert_post([
        'post_title' => "$section desk files report number $number",
        'post_content' => str_repeat('<p>The committee met on Tuesday, and will decide next week.</p>', 15),
        'post_category' => [wp_create_category($section)],
        'post_status' => 'publish', 'post_author' => 1, 'post_date' => $time,
    ]);
}
"#;

pub struct WordPress {
    pub address: String,
    /// They end before their folder goes.
    servers: Vec<Daemon>,
    folder: Folder,
}

impl WordPress {
    pub fn start() -> Self {
        let (folder, host) = (Folder::new(), format!("127.0.0.1:{}", free_port()));
        let mut site = Self { address: format!("http://{host}"), servers: Vec::new(), folder };
        // Debian links parts of it to other packages, some of which are optional.
        Run::of(site.command("cp").args(["-rL", "/usr/share/wordpress", "site"]));
        site.folder.write("site/wp-config.php", SETTINGS);
        site.set_plugin("");

        let user = format!("--user={}", Run::of(site.command("id").arg("-un")).ok().trim());
        let data = format!("--datadir={}", site.folder.path("data").display());
        let socket = site.folder.path("mariadb.sock");
        let options = ["--no-defaults", &user, &data, "--innodb-log-file-size=4M"];
        Run::of(site.command("mariadb-install-db").args(options)).ok();
        let mut database = site.command("mariadbd");
        database.args(options).args(["--skip-networking", "--skip-grant-tables", "--socket"]).arg(&socket);
        site.servers.push(site.folder.spawn(&mut database));
        wait_for("MariaDB", || socket.exists());

        Run::of(site.command("php").args(["-r", INSTALL])).ok();
        let mut server = site.command("php");
        site.servers.push(site.folder.spawn(server.args(["-S", &host, "-t", "site", "site/index.php"])));
        wait_for("PHP", || TcpStream::connect(&host).is_ok());
        site
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let path = format!("{}:/usr/sbin", std::env::var("PATH").unwrap_or_default());
        command.current_dir(self.folder.path("")).env("PATH", path).env("ADDRESS", &self.address);
        if program == "php" {
            // A changed plugin must count at once.
            command.args(["-d", "opcache.revalidate_freq=0"]);
        }
        command
    }

    /// One story in each section at each time.
    pub fn publish(&self, sections: &[&str], times: &[DateTime<Utc>]) {
        let times: Vec<_> = times.iter().map(|time| time.format("%F %T").to_string()).collect();
        Run::of(self.command("php").args(["-r", PUBLISH, &json!([sections, times]).to_string()])).ok();
    }

    pub fn last_id(&self) -> String {
        let code = "require 'site/wp-load.php'; echo $wpdb->get_var('SELECT max(ID) FROM wp_posts');";
        Run::of(self.command("php").args(["-r", code])).ok()
    }

    pub fn set_plugin(&self, code: &str) {
        self.folder.write("plugin.php", format!("<?php {code}"));
    }
}
