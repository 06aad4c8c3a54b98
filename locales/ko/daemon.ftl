trouble-subject = newsmon이 점검 결과를 기록하지 못합니다
trouble-opened = newsmon이 데이터베이스에 쓰지 못하고 있습니다. 지금은 사이트 점검이 이뤄지지 않으며 다른 알림도 가지 않습니다.
trouble-next = 서버 담당자에게 이 메일을 전달해 주세요. newsmon은 계속 다시 시도하며, 복구되면 알려 드립니다.
trouble-resolved-subject = newsmon이 점검 결과를 다시 기록합니다
trouble-resolved = 데이터베이스에 다시 쓸 수 있게 되어 사이트 점검을 재개했습니다. 중단된 시간은 점검하지 않은 시간으로 집계됩니다.
