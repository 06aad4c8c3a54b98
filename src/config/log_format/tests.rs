use super::*;

#[test]
fn a_pasted_directive_is_its_format() {
    let plain = r#"$remote_addr [$time_local] "$request" ${status} "$http_user_agent""#;
    let pasted = "log_format main escape=default '$remote_addr [$time_local] \"$request\" '\n   \"$status \\\"$http_user_agent\\\"\";";
    assert_eq!(pasted.parse::<LogFormat>().unwrap(), plain.parse().unwrap());
}

#[test]
fn a_format_that_cannot_serve_says_why() {
    let error = |text: &str| text.parse::<LogFormat>().unwrap_err();
    assert!(error("$remote_addr $msec $request_uri $status").contains("lacks $http_user_agent"));
    assert!(error("$remote_addr $status$msec").contains("nothing separates $msec"));
    assert!(error("%h %l %u %t").contains("lacks $remote_addr"));
}
