-- The title screen, before a view that drifts round the islet.

properties = {
  first_level = {type = "prefab"},
}

function start(self)
  store.set("has_title", true)
  sound.music("builtin:wind")
  local saved = store.get("saved")
  menu.open{title = game.title, name = "title", anchor = "left", pauses = false, back = false, background = 0.6,
    "The beacon is out,\nand the boats are still at sea.",
    saved and menu.button("Continue", function() game.load(saved.level, saved.carried) end),
    menu.button("New game", function() game.load(self.first_level) end),
    menu.button("Options", menu.options),
    menu.button("Quit", game.quit)}
end

function update(self, seconds)
  self.entity:rotate(vec(0, 1, 0), 0.8 * seconds)
end
