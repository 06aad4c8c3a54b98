demo-paper = 한빛일보
demo-desk-politics = 정치
demo-desk-economy = 경제
demo-desk-society = 사회
demo-desk-sports = 스포츠
demo-desk-photos = 포토

demo-intro = { $origin } 에서 작은 뉴스 사이트가 빠른 시계로 돌아가고 있습니다. newsmon이 기본 알림 설정으로 이 사이트를 지켜보며, 아래 내용은 모두 실제 출력입니다.
demo-begin = 편집국이 일을 시작합니다. newsmon은 감시 대상 { $sources }곳을 { $interval }마다 확인하고 접속 로그를 읽습니다.
demo-freeze = 기사 { $stories }건이 나간 뒤, CDN이 정치면의 옛 사본만 내보내기 시작합니다. 응답은 여전히 200이고 겉보기에는 멀쩡합니다.
demo-fail = RSS 피드가 503 오류를 내기 시작합니다.
demo-status = 담당자가 `newsmon status`를 실행합니다.
demo-crawls = 담당자가 `newsmon crawls`를 실행합니다.
demo-mend = 캐시를 비우고 피드를 복구합니다.
demo-lose-stories = 배포에 문제가 생겼습니다. 새 기사가 목록에는 실리지만 기사 페이지는 404로 응답합니다.
demo-mend-stories = 배포를 되돌립니다.
demo-redesign = 개편한 디자인을 배포합니다. 겉보기에는 멀쩡하지만 템플릿에서 canonical이 빠졌고 스니펫이 금지됐습니다.
demo-mend-redesign = 템플릿을 고칩니다.
demo-path = 오늘 나온 기사 한 건이 거쳐 온 과정입니다. 대시보드에서 기사마다 볼 수 있습니다.
demo-mail = { $waited } 뒤, newsmon이 메일을 보냅니다.
demo-next = `newsmon demo --serve --language ko`로 2주 치 기록이 담긴 대시보드를 보거나, `newsmon run https://your-paper.example`로 우리 사이트 모니터링을 시작해 보세요.
demo-rehearsing = 가상의 지난 기록을 만드는 중
demo-serving = 대시보드 주소: { $url } (Ctrl-C로 종료)
demo-config = 다른 명령도 써 볼 수 있습니다: newsmon --config { $path } status

demo-headline = { $who }, { $what }
demo-politics-who =
    국회
    여당
    야당 대표
    예결위
    국무총리
    시의회
    정부
demo-politics-what =
    밤샘 협상 끝에 연금 개혁안 합의
    주택법 개정안 처리 연기
    철도 사업 진상 조사 촉구
    선거구 조정 논의 재개
    추가 예산안에 난색
    규제 완화 방안 발표
    수해 대응 놓고 공방
demo-economy-who =
    중앙은행
    경제 부처
    수출 업계
    국책 연구원
    반도체 업계
    유통 업계
demo-economy-what =
    내년 성장률 전망 상향
    가계 부채 증가세 경고
    "물가 봄부터 안정될 것"
    해외 수주 사상 최대 기대
    금리 인상에 신중론
    "고용 석 달째 회복세"
demo-society-who =
    수도권
    남부 지역
    항구 도시
    강북 자치구
    섬 지역
    대학가
demo-society-what =
    심야 버스 12개 노선 신설
    24시간 어린이 병원 첫 개원
    주말 집중 호우 대비 비상
    무상 급식 대상 확대
    새 분리배출 기준 시범 운영
    폐교를 도서관으로 새 단장
demo-sports-who =
    항구 FC
    국가대표팀
    리그 선두
    수도 유나이티드
    디펜딩 챔피언
    북부 스타즈
demo-sports-what =
    종료 직전 결승골로 더비 승리
    10대 공격수 깜짝 발탁
    9경기 연속 무패 행진
    감독과 전격 결별
    연장 접전 끝에 결승 진출
    주장 무릎 부상에 비상
demo-photos-who =
    사진으로 보는 오늘
    렌즈에 담은 도시
demo-photos-what =
    새벽을 여는 수산 시장
    막차 뒤의 지하철 청소
    골목의 마지막 책방
    등불 축제에 몰린 인파
