# Example alert rules for newsmon's /metrics. They expect the scrape job to be named "newsmon".
groups:
  - name: newsmon
    rules:
      - alert: NewsmonDown
        expr: up{job="newsmon"} == 0 or absent(up{job="newsmon"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: newsmon does not answer, so no site is being watched.

      - alert: NewsmonSiteNotPolled
        expr: newsmon_site_state{state="unknown"} == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.site }} is not being polled."

      - alert: NewsmonNoticesStuck
        expr: newsmon_undelivered_notices > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: newsmon cannot deliver its notices. `newsmon status` says why.

      # newsmon has already waited before opening an incident, so this needs no `for`.
      - alert: NewsmonIncident
        expr: newsmon_open_incidents{muted="false"} > 0
        labels: {severity: "{{ $labels.level }}"}
        annotations:
          summary: "{{ $labels.site }} has {{ $value }} open {{ $labels.kind }} incidents."

      - alert: NewsmonStoriesNeverListed
        expr: |
          newsmon_channel_never_listed_articles{channel!="feed"}
            / (newsmon_channel_never_listed_articles + newsmon_channel_listed_articles) > 0.1
          and newsmon_channel_never_listed_articles >= 5
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the new stories on {{ $labels.site }} reached no {{ $labels.channel }}."
