## What stories' pages have lost

changed-feature =
    { $feature ->
        [text] 본문
        [title] 기사별 페이지 제목(title)
        [snippet] 스니펫 허용
        [canonical] canonical
        [structured-data] 구조화된 데이터
        [headline] 제목(h1)
        [image] 대표 이미지
        [own-image] 기사별 이미지
        [preview] 이미지 미리보기 허용
       *[large-preview] 큰 이미지 미리보기 허용
    }
changed-cost =
    { $feature ->
        [text] 본문을 HTML에 다시 넣거나, 유료 기사라면 구조화된 데이터에 표시하세요.
        [title] title 태그에 기사 제목을 넣으세요. 검색 결과에 그대로 나옵니다.
        [snippet] nosnippet이나 max-snippet:0을 빼세요. 검색 결과에 설명이 나오지 않습니다.
        [canonical] canonical 링크를 다시 넣으세요. 없으면 같은 기사의 다른 주소와 경쟁합니다.
        [structured-data] 올바른 NewsArticle 구조화된 데이터를 다시 넣으세요. 구글 뉴스가 날짜, 기자, 이미지를 여기서 읽습니다.
        [headline] 기사 제목을 h1에 다시 넣으세요.
        [image] og:image를 다시 넣으세요. 디스커버와 네이버가 이 이미지를 씁니다.
        [own-image] og:image에 공통 이미지가 아닌 기사 사진을 지정하세요.
        [preview] noimageindex나 max-image-preview:none을 빼세요. 검색 결과에 이미지가 나오지 않습니다.
       *[large-preview] max-image-preview:large를 다시 넣으세요. 디스커버의 큰 이미지에 필요합니다.
    }
changed-summary = 새 기사에서 다음이 사라졌습니다: { $what }.
changed-cause = 기사 템플릿이 바뀐 것으로 보입니다. 마지막 배포 담당자에게 전달하세요.
changed-fact = { $what }: { $since }부터 { $count }건. 이전: { $before }. 현재: { $after }.
changed-before = 변경 전 기사: { $url }
changed-letters = { $length }자
changed-none = 없음
changed-no-limit = 제한 없음
changed-accepted = { $feature } 없는 기사
changed-usual = 다시 갖출 때까지 평소 상태로 봄

## robots.txt

robots-changed-subject = robots.txt 변경
robots-changed = { $since }에 이 파일의 규칙이 바뀐 것을 확인했습니다.
robots-changed-advice = 의도한 변경이라면 할 일은 없습니다. 아니라면 이전 파일로 되돌리세요.
robots-disagree-subject = 서버마다 robots.txt가 다름
robots-disagree = { $since }부터 일부 응답에서 이 파일의 규칙이 다릅니다. 검색 로봇이 어느 쪽을 받을지 알 수 없습니다.
robots-disagree-advice = 모든 서버에 같은 파일을 두고 캐시를 비우세요. 이 알림은 한 번만 보냅니다.
robots-meaning = robots.txt 변경의 영향
robots-other-meaning = 다른 버전의 영향
robots-emptied = 지금은 규칙이 하나도 없습니다. 파일이 비었거나, 없어졌거나, 웹 페이지가 대신 나옵니다.
robots-lines = 바뀐 줄
robots-no-effect = newsmon이 아는 로봇 가운데 감시 중인 섹션, 피드, 사이트맵, 최근 기사의 수집 권한이 달라진 것은 없습니다.
robots-lost = { $crawlers } 수집 금지: { $what }
robots-gained = { $crawlers } 수집 허용: { $what }
robots-everything = 감시 대상과 최근 기사 전체
robots-some-stories = 최근 기사 { $all }건 중 { $count }건
robots-purpose =
    { $purpose ->
        [search] 검색
        [ai-search] AI 검색
        [ai-training] AI 학습
       *[other] 기타
    }
robots-who = 로봇별 수집 권한
robots-column-purpose = 용도
robots-column-verdict = robots.txt
robots-open = 허용
robots-shut = 금지
robots-closed = 금지: { $what }
robots-not-known = (newsmon이 모르는 이름)
robots-not-confirmed = (미확인)
robots-as-read = { $at }의 robots.txt로 감시 대상과 최근 기사를 판정했습니다.
robots-versions = robots.txt 변경 이력
robots-first-version = 기록에 있는 첫 버전입니다.

## compare

compare-heading = { $test } ↔ { $live }
compare-extent = 감시 대상 { $sources }개, 기사 { $stories }건(그중 { $twins }건은 운영 사이트의 같은 기사와 대조)을 비교했습니다.
compare-left-out = 다른 호스트에 있어 비교하지 않음: { $sources }
compare-locked = 테스트 서버는 잠겨 있습니다(정상): { $locks }. 이 설정이 운영 사이트로 넘어가면 안 됩니다.
compare-lock =
    { $lock ->
        [login] 로그인
        [robots] robots.txt의 Disallow: /
        [header] X-Robots-Tag 헤더의 noindex
       *[wordpress] 워드프레스의 ‘검색 엔진 차단’ 설정
    }
compare-lost = 누락
compare-loss = { $what } — 기사 { $of }건 중 { $count }건
compare-live = 운영:
compare-test = 테스트:
compare-robots = robots.txt가 바뀝니다
compare-loses = 이대로 배포하면 운영 사이트에 있는 것을 잃습니다.
compare-passes = 확인한 범위에서는 이 배포로 잃는 것이 없습니다.
compare-which-site = 어느 사이트의 테스트 서버인지 --site로 지정하세요. 사이트: { $sites }
compare-is-live = 운영 사이트의 주소입니다. 테스트 서버의 주소를 넣으세요
compare-other-paths = 경로 없이 테스트 서버의 주소만 넣으세요. 경로는 운영 사이트와 같아야 합니다
compare-no-answer = 테스트 서버에 연결할 수 없습니다: { $error }. 주소가 맞는지, 이 컴퓨터에서 열리는지 확인하세요
compare-leaves = 테스트 서버가 { $url } 주소로 넘깁니다. 그곳이 테스트 서버라면 그 주소를 넣고, 아니라면 테스트 CMS의 사이트 주소 설정을 고치세요
compare-login = 테스트 서버에 들어갈 수 없습니다. https://user:password@host/ 형식이나 --header로 올바른 로그인 정보를 넣으세요
compare-down = 테스트 서버가 { $status } 응답을 보냅니다. 서버가 올라온 뒤 다시 해 보세요
compare-firewall = { $challenge } 비밀 헤더로 newsmon을 통과시키세요. 테스트 서버는 --header, 운영 사이트는 설정 파일의 `headers`를 씁니다
compare-throttled = 서버가 429(요청 과다)로 응답했습니다. http.per_host_rate를 낮추고 다시 해 보세요
compare-no-live-stories = 운영 사이트에서 읽은 기사가 없어 비교할 수 없습니다. 원인은 `newsmon audit`으로 확인하세요
compare-no-test-stories = 테스트 서버에서 읽을 수 있는 기사가 없습니다. 기사를 몇 건 발행한 뒤 다시 해 보세요
