-- Lets the day pass, and tells all scripts of "dusk" and "dawn".

properties = {
  day_seconds = {default = 1200, min = 1, unit = "s", doc = "How long 24 hours take."},
  night_pace = {default = 3, min = 0, doc = "How many times faster the night passes."},
  dawn = {default = 6.2, min = 0, max = 24, unit = "h"},
  dusk = {default = 17.8, min = 0, max = 24, unit = "h"},
}

input.bind("wind_clock", "right_bracket", "left_bracket*-1", "pad_right", "pad_left*-1")
input.bind("stop_clock", "p")

function start(self)
  self.hour = scene.settings.day.hour
end

function update(self, seconds)
  if input.pressed("stop_clock") then self.is_stopped = not self.is_stopped end
  local is_night = self.hour < self.dawn or self.hour > self.dusk
  local pace = self.is_stopped and 0 or (is_night and self.night_pace or 1) * 24 / self.day_seconds
  self.hour = (self.hour + (pace + 1.5 * input.value("wind_clock")) * seconds) % 24
  scene.settings.day.hour = self.hour
  if is_night ~= self.is_night then scene.broadcast(is_night and "dusk" or "dawn") end
  self.is_night = is_night
  hud.show("clock", ("%02d:%02d"):format(self.hour // 1, self.hour % 1 * 60 // 1), {anchor = "top", size = 18})
end
