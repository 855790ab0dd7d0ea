local Main = require("engine.behaviour").define()

function Main.attach()
    for _, info in ipairs(require("engine.mods").list()) do
        print(info.name, info.version, info.is_active, info.is_trusted)
    end
    print(require("engine.data").load("data/items.data").items[1].price)
end

return Main
