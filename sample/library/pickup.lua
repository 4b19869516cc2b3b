-- Something to pick up. Sends give(item, amount, giver) to what stands in it, and goes on the answer "taken".

properties = {
  item = {default = "health", doc = "Health heals. The player carries any other, such as a door's key."},
  amount = {default = 35, min = 0},
}

local function offer(self)
  if self.visitor and self.visitor.exists then self.visitor:send("give", self.item, self.amount, self.entity) end
end

function start(self)
  self.gem = self.entity:find("Gem")
  self.rest = self.gem and self.gem.position
  every(0.25, function() offer(self) end) -- One who stands in it may come to want it.
end

function update(self, seconds)
  if not self.gem then return end
  self.gem:rotate(vec(0, 1, 0), 90 * seconds)
  self.gem.position = self.rest + vec(0, 0.06 * math.sin(2 * scene.time), 0)
end

function on_trigger_enter(self, other)
  self.visitor = other
  offer(self)
end

function on_trigger_exit(self, other)
  if other == self.visitor then self.visitor = nil end
end

function messages.taken(self)
  sound.play("builtin:pickup")
  if self.item ~= "health" then hud.show("notice", self.item, {anchor = "top", seconds = 2, background = 0.5}) end
  self.entity:destroy()
end
