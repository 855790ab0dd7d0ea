//! The committed definitions and reference are what the schema gives now.

use crate::support::{Project, repository};
use moonseed_base::{Files, Layer};

#[test]
fn the_committed_output_is_fresh() {
    let folder = Project::empty();
    folder.run("api --out generated").succeeds();
    let [fresh, committed] = [folder.root(), &repository().join("bindings")].map(|root| {
        let files = Files::new(vec![Layer::folder(root)]);
        files.list("generated").into_iter().map(|path| (files.read(&path).unwrap(), path)).collect::<Vec<_>>()
    });
    assert!(fresh.len() > 5);
    assert!(fresh == committed, "bindings/generated is stale; `./dev api` writes it anew");
}
