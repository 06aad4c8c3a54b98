# Every setting of newsmon. Only `sites` is required; `newsmon init URL` writes that part for you.
# To use a setting, remove the "# " before it. Check the file with `newsmon check-config`.
# Lengths of time look like 400ms, 5 min or 8d. Relative paths start at this file's folder.

sites:
  - url: https://herald.example/
    name: herald                       # Default: the host
    categories:                        # Relative addresses start at `url`
      - /politics
      - url: /books
        name: Books                    # Default: the path
        # stale_after: 8d              # A fixed limit for this source alone
        # selector: "main a"           # Only if `newsmon links URL` picks the wrong links
    feeds: [/rss.xml]
    sitemaps: [/news-sitemap.xml]
    # interval: 2m                     # Between polls; 1s at least
    # timezone: Asia/Seoul             # Default: the top-level `timezone`
    # to: [desk@herald.example]        # Replaces email.to for this site
    # language: en                     # Of its alerts and pages. Default: the top-level `language`
    # maintenance:                     # What begins and ends inside a window is not mailed
    #   - {schedule: "0 3 * * *", for: 30m}
    # headers: {X-Monitor-Key: abc}    # Sent to this site's hosts only
    # allow_private_addresses: false   # True if its public names lead to private addresses here
    # article_pattern: '/news/\d+'     # Only if `newsmon links URL` picks the wrong links
    # alerts: {late_after: 1h}         # Overrides `alerts` below for this site
    # access_logs: [/var/log/nginx/herald.log]
    # log_format: '$remote_addr [$time_local] "$request" $status "$http_referer" "$http_user_agent"'
    # trusted_proxies: [10.0.0.0/8]    # Load balancers that stand in the log in place of the visitor
    # trap: /crawlers-only             # A path that no person would visit
    # discover: suggest                # Sources that this file lacks: suggest, watch or off
    # ignore: [/contents]              # Never found or suggested, nor is what lies under it
    # cms: {wordpress: /wp-json/, token_env: HERALD_CMS_TOKEN}   # The CMS says what it has published: docs/sources.md
    # property: sc-domain:herald.example   # In Search Console. Default: the best match
    # indexnow: {key: 5f2b7c0e9a414d6c8b3e1a7d90c4f628, url: "https://api.indexnow.org/indexnow"}

# database: newsmon.db
# timezone: Asia/Seoul                 # Default: the system's
# language: en                         # Or ko
# retention: 400d

# email:
#   from: newsmon@herald.example
#   to:
#     - seo@herald.example
#     - {address: on-call@herald.example, level: critical}   # Told of no warning
#   folder: mail                       # Mail is written here as .eml files while smtp is absent
#   smtp:
#     host: smtp.herald.example
#     port: 587
#     tls: starttls                    # Or implicit, or none
#     timeout: 30s                     # One whole delivery
#     username: newsmon
#     password_env: SMTP_PASSWORD      # The name of an environment variable
#     password_file: smtp-password     # Instead of password_env
#     ca_file: company-ca.pem          # If a private authority signed the server's certificate
#     hello_name: monitor.herald.example   # Default: this machine's full name, or its address
#     oauth:                           # For Microsoft 365, instead of a password
#       token_url: https://login.microsoftonline.com/YOUR-TENANT-ID/oauth2/v2.0/token
#       client_id: YOUR-APPLICATION-ID
#       client_secret_env: SMTP_CLIENT_SECRET
#       client_secret_file: smtp-secret    # Instead of client_secret_env
#       scope: https://outlook.office365.com/.default

# webhooks:
#   - url: https://chat.example/hook
#     format: json                     # Or slack, teams, google-chat, discord, telegram, jandi, dooray
#     level: warning                   # Or critical: the least that it is told of
#     sites: [herald]                  # Default: all
#   - url: https://api.telegram.org/botYOUR-TOKEN/sendMessage
#     chat_id: "-1001"                 # For Telegram alone

# search_console:
#   key_file: account.json             # A service account's JSON key
#   inspections_per_day: 1500          # For each property; Google allows 2000
#   api_url: https://searchconsole.googleapis.com/

# Fetched after passes, so that an outside service notices when newsmon stops.
# heartbeat: https://ping.example/newsmon

# digest:
#   schedule: "0 9 * * MON"            # Minute, hour, day, month, weekday; or off
#   to: [editor@herald.example]        # Default: whoever gets the alerts

# alerts:
#   failures: 3                        # Failed polls in a row that open an incident
#   stale_after: auto                  # Or a fixed time without a fresh link
#   missing_after: 10m                 # When an article that other channels show is overdue
#   late_after: 30m                    # Median delay from publication to listing
#   slow_after: 3s                     # Median response time
#   remind_after: 24h                  # Or off
#   accept:                            # Findings that are meant. Default: none
#     - sitemap-old-news               # A bare code never hides a source or a whole section
#     - {code: noindex, under: /sponsored/}
#     - {code: other-canonical, section: Wire}
#     - {code: login-wall, url: /members}

# http:
#   user_agent: newsmon/0.1.0          # Default: newsmon and its version
#   timeout: 30s                       # The whole request, body included
#   per_host_rate: 4                   # Requests a second; 0 is no limit

# Without `listen`, `newsmon run` serves no dashboard.
# web:
#   listen: 127.0.0.1:8490
#   token_env: NEWSMON_TOKEN           # Required off loopback; Bearer, or the Basic password
#   edit_token_env: NEWSMON_EDIT_TOKEN   # Turns the buttons on; it lets one read too
#   public_url: https://monitor.herald.example/   # Alerts link to their pages there

# browser: auto                        # Or off, or the path of Chromium

# crawlers:
#   watch: [Googlebot, Yeti, bingbot, Daum]
#   dns: true                          # Verify crawlers by reverse and forward lookup
#   dns_servers: [10.0.0.2]            # Default: the system's
#   ranges:                            # Files or URLs; replaces the built-in list URLs
#     Googlebot: googlebot.json
