unit-millis = { $n }ms
unit-seconds = { $n }초
unit-minutes = { $n }분
unit-hours = { $n }시간
unit-days = { $n }일

channel-category = 섹션 페이지
channel-feed = 피드
channel-sitemap = 사이트맵
