use futures_util::FutureExt;

use super::*;

#[tokio::test]
async fn a_caller_that_is_not_polled_holds_nobody_up() {
    let store = SharedStore::new(Store::in_memory().unwrap());
    let mut parked = Box::pin(store.with(|_| Ok(())));
    assert!(store.blocking(|_| Ok(parked.as_mut().now_or_never().is_none())).unwrap());
    let next = tokio::time::timeout(std::time::Duration::from_secs(60), store.with(|_| Ok(7)));
    assert_eq!(next.await.unwrap().unwrap(), 7);
}

#[tokio::test]
async fn work_that_panics_is_an_error_and_the_next_is_done() {
    let store = SharedStore::new(Store::in_memory().unwrap());
    assert!(store.with::<()>(|_| panic!("on purpose")).await.is_err());
    assert_eq!(store.with(|_| Ok(7)).await.unwrap(), 7);
}

#[test]
fn many_sites_are_read_in_their_order() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(&folder.path().join("newsmon.db")).unwrap();
    let names: Vec<_> = (0..100).map(|number| format!("site{number}")).collect();
    let enrol = |name: &String| store.enrol_site(name, &format!("https://{name}.example/"), &[]).map(Some);
    let ids: Vec<_> = store.write(|| names.iter().map(enrol).collect()).unwrap();
    assert_eq!(store.read_each(&names, |store, name| store.site_id(name)).unwrap(), ids);
}
