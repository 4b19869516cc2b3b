-- The end of a level. As the player reaches it, all scripts get the message "goal_reached".

local menus = require "library.menus"

properties = {
  next_level = {type = "prefab", doc = "The level that follows. With none, the game is won."},
  delay = {default = 0, min = 0, unit = "s", doc = "From reaching it to either."},
  text = {default = "", doc = "What the winner is told."},
}

function on_trigger_enter(self, other)
  if other ~= player.entity or self.is_reached then return end
  self.is_reached = true
  scene.broadcast("goal_reached")
  wait(self.delay)
  if not self.next_level then return menus.win(self.text) end
  game.load(self.next_level, {health = other.script and other.script.health})
end
