## Trouble with a log

crawls-log-missing = The access log { $path } cannot be opened: there is no such file. Check `access_logs` in the config.
crawls-log-cannot-read = The access log { $path } cannot be read: { $reason }. Check that it is a sound log file and that newsmon's user may read it.
crawls-log-unknown-format = The access log { $path } is in no known format. Copy nginx's `log_format` into the site's config. Its first line has this shape: { $text }
crawls-log-no-agent = The access log { $path } has no User-Agent, so crawlers cannot be told from readers. Switch the server to the "combined" log format, or add that field.
crawls-log-other-hosts = The access log { $path } has only requests for other hosts, such as { $host }. Check that it is this site's log.
crawls-log-stopped = The access log { $path } has not grown since { $since }, so crawler visits are unknown from then on. Check that the server still writes to it.
crawls-log-proxy = The access logs seem to show only a proxy's or CDN's addresses, so real crawlers cannot be told from impostors. Log X-Forwarded-For and list the proxy under `trusted_proxies`, or use the CDN's own log.
crawls-log-unreadable = { $n ->
        [one] 1 log line could not be read. It is line
       *[other] { $n } log lines could not be read. One is line
    } { $line } of { $path }, shown with personal details blanked out: { $text }
