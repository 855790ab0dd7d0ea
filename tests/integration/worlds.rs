//! Several worlds in one process.

use crate::support::{Project, assert_has, repository};
use moonseed_assets::{Assets, Cooker};
use moonseed_base::{Files, Layer, Table, Value};
use moonseed_bindings::{Vm, VmOptions};
use std::rc::Rc;

#[test]
fn games_that_run_side_by_side_share_nothing_but_assets() {
    let project = Project::with_main(
        "Main.drops = 0
        function Main:update()
            Main.drops += 1
            local position = { math.random(), Main.drops, 0 }
            world.spawn({ name = 'Drop ' .. Main.drops, position = position, components = { RigidBody = {}, Collider = {} } })
        end",
    );
    let files = Files::new(vec![Layer::folder(repository()), Layer::folder(project.root())]);
    project.write("scripts/conf.lua", "return {}");
    let assets = Rc::new(Assets::new(Cooker::new(files, &moonseed_import::Importers, None)));
    let [first, twin, other] = [1, 1, 2].map(|seed| {
        let vm = Vm::new(assets.clone(), VmOptions::default()).unwrap();
        vm.configure(Some(seed), 0);
        vm.start("main", &Value::Table(Table::new()));
        vm
    });
    for _ in 0..20 {
        first.tick();
        other.tick();
    }
    assert!(first.host().world.find("Drop 20").is_some() && twin.host().world.find("Drop 1").is_none());
    (0..20).for_each(|_| twin.tick());
    assert_eq!(first.state_hash(), twin.state_hash());
    assert_ne!(first.state_hash(), other.state_hash());

    let stranger = first.host().world.find("Drop 1").unwrap();
    assert_has(&twin.host().world.check(stranger).unwrap_err().to_string(), "belongs to another world");
}
