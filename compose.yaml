# docs/running.md has the steps.
services:
  newsmon:
    build:
      context: .
      dockerfile: Containerfile
    image: newsmon
    restart: unless-stopped
    init: true
    # Time for a mail that is being sent to finish.
    stop_grace_period: 1m
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536
    volumes:
      - ./data:/data
      # - /var/log/nginx:/var/log/nginx:ro
    # The group that may read those logs; 4 is Debian's `adm`.
    # group_add: ["4"]
    # NAME=value lines: the mail password, the dashboard's tokens, proxies.
    env_file:
      - {path: newsmon.env, required: false}
    ports:
      - 127.0.0.1:8490:8490
