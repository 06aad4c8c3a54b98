unit-millis = { $n } ms
unit-seconds = { $n } s
unit-minutes = { $n } min
unit-hours = { $n } h
unit-days = { $n } d

channel-category = category
channel-feed = feed
channel-sitemap = sitemap
