## The week

markup-section = 기사 마크업
markup-column-cause = 진단 결과
markup-column-share = 기사 비율
markup-sound = 확인한 기사 { $checked }건에서 고칠 점을 찾지 못했습니다.
markup-legend = 기사 { $checked }건을 확인했습니다. 검색 노출을 막는 문제는 아니지만 구글 뉴스, 디스커버, 네이버에 보이는 모양에 영향을 줍니다. 예시와 해결 방법은 `newsmon audit`에서 볼 수 있습니다.

## Findings

finding-markup-broken = 기사의 구조화 데이터가 올바른 JSON이 아님
finding-markup-broken-fix = 구글은 이 블록 전체를 무시합니다. 흔한 원인은 제목 속 따옴표나 줄바꿈입니다. 템플릿이 JSON 인코더로 JSON-LD를 출력하게 하세요.
finding-article-date-unreadable = 마크업의 날짜가 ISO 8601 형식이 아님
finding-article-date-unreadable-fix = 2026-03-03T09:00:00+09:00처럼 적으세요. 그렇지 않으면 구글이 다른 날짜를 표시할 수 있습니다.
finding-article-date-no-zone = 마크업의 날짜에 시간대가 없음
finding-article-date-no-zone-fix = 2026-03-03T09:00:00+09:00처럼 시간대를 붙이세요. 없으면 구글이 크롤러의 시간대로 해석해 한국 시각이 16~17시간 늦게 읽힐 수 있습니다.
finding-article-date-future = 마크업의 날짜가 미래임
finding-article-date-future-fix = 대개 현지 시각에 Z나 +00:00을 붙인 경우입니다. 실제 시간대를 적고 서버 시계도 확인하세요.
finding-article-date-at-odds = 페이지의 날짜가 피드나 사이트맵과 다름
finding-article-date-at-odds-fix = 페이지, 피드, 사이트맵이 같은 발행 시각 값을 쓰게 하세요. 정확히 몇 시간씩 차이 난다면 어느 한쪽의 시간대가 틀린 것입니다.
finding-image-fails = 기사 대표 이미지가 열리지 않음
finding-image-fails-fix = `image`나 `og:image`의 주소를 바로잡고, 이미지 서버가 리퍼러 없는 요청에도 응답하게 하세요.
finding-image-disallowed = robots.txt가 기사 대표 이미지를 막음
finding-image-disallowed-fix = robots.txt에서 이미지 폴더를 허용하세요. 그렇지 않으면 기사가 사진 없이 노출됩니다.
finding-no-markup = NewsArticle 마크업이 없음
finding-no-markup-fix = 필수는 아닙니다. headline, image, datePublished, author를 담은 JSON-LD NewsArticle을 넣으면 구글이 제목, 사진, 시각을 정확히 보여 주는 데 도움이 됩니다.
finding-markup-no-headline = 마크업에 제목이 없음
finding-markup-no-headline-fix = `headline`에 기사 제목을 넣으세요.
finding-markup-no-author = 마크업에 작성자가 없음
finding-markup-no-author-fix = `author`에 작성자마다 Person이나 Organization을 하나씩 넣고 `name`과 `url`을 적으세요.
finding-markup-author-title = 작성자 이름에 이름 외의 내용이 있음
finding-markup-author-title-fix = 구글은 `author.name`에 이름만 적도록 권합니다. '기자' 같은 직함은 `jobTitle`로 옮기고 이메일 주소는 빼세요.
finding-no-open-graph = 네이버가 읽는 오픈 그래프 태그가 빠짐
finding-no-open-graph-fix = 기사마다 og:type, og:title, og:description, og:image, og:url을 넣으세요.
finding-article-no-date = 마크업에 발행 시각이 없음
finding-article-no-date-fix = `datePublished`에 2026-03-03T09:00:00+09:00처럼 날짜, 시각, 시간대를 적으세요.
finding-no-image = 마크업에 대표 이미지가 없음
finding-no-image-fix = `image`와 `og:image`에 기사 사진을 지정하세요. 없으면 검색엔진이 임의로 고르거나 사진 없이 노출합니다.
finding-image-small = 대표 이미지의 너비가 1,200px 미만임
finding-image-small-fix = 디스커버의 큰 카드에는 너비 1,200px 이상이 필요합니다. `image`와 `og:image`에 섬네일 대신 원본을 지정하세요.
finding-image-unfit-for-naver = og:image가 네이버 기준에 맞지 않음
finding-image-unfit-for-naver-fix = 네이버는 150×150px 초과, 5,000바이트 이상, 가로세로 비율 3:1 이하의 이미지를 권합니다.
finding-image-shared = 대부분의 기사가 같은 og:image를 씀
finding-image-shared-fix = 기사마다 고유한 사진을 쓰세요. 네이버는 여러 페이지에 반복되는 이미지를 쓰지 않으며, 구글도 로고 사용을 권하지 않습니다.
finding-small-preview = 큰 이미지 미리보기가 허용되지 않음
finding-small-preview-fix = 기사 템플릿에 <meta name="robots" content="max-image-preview:large">를 넣으세요. 없으면 디스커버에 작은 섬네일만 나옵니다.
