-- Saves the game as a level begins, and says what there is to do.

properties = {
  task = {default = "", doc = "Shown as the level begins."},
  is_last = {default = false, doc = "Its goal ends the game, so there is then nothing to continue."},
}

function start(self)
  store.set("saved", {level = game.level, carried = game.carried})
  hud.show("notice", self.task, {anchor = "top", seconds = 7, background = 0.5})
end

function messages.goal_reached(self)
  if self.is_last then store.set("saved", nil) end
end
