-- A door whose child "Leaf" slides into the wall. Takes the messages use(user), open and close.

properties = {
  is_open = {default = false, doc = "How it starts."},
  key = {default = "", doc = "The item that its user must carry, if any."},
  slide = {default = vec(1.25, 0, 0), unit = "m", doc = "How far the leaf moves to open."},
  seconds = {default = 0.8, min = 0.01, unit = "s", doc = "How long that takes."},
}

local function set_open(self, is_open)
  if is_open ~= self.is_open then self.leaf:play_sound("builtin:door") end
  self.is_open, self.prompt = is_open, is_open and "Close" or "Open"
end

local function place_leaf(self)
  local share = self.share
  self.leaf.position = self.shut + self.slide * share * share * (3 - 2 * share)
end

function start(self)
  self.leaf = assert(self.entity:find("Leaf"), 'a door needs a child named "Leaf"')
  self.shut, self.share = self.leaf.position, self.is_open and 1 or 0
  set_open(self, self.is_open)
  place_leaf(self)
end

function update(self, seconds)
  local share = math.clamp(self.share + (self.is_open and seconds or -seconds) / self.seconds, 0, 1)
  if share == self.share then return end
  self.share = share
  place_leaf(self)
end

function messages.use(self, user)
  local items = user.script and user.script.items or {}
  if self.key == "" or items[self.key] then return set_open(self, not self.is_open) end
  hud.show("notice", "It is locked. You need: " .. self.key, {anchor = "top", seconds = 3, background = 0.5})
  self.leaf:play_sound("builtin:click")
end

function messages.open(self) set_open(self, true) end

function messages.close(self) set_open(self, false) end
