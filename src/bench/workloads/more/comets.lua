-- comets: floats in object variables, parameters and locals.
local Comet = {drag = 0.0001}
Comet.__index = Comet

function Comet:launch(start, speed)
  self.x, self.y, self.vx, self.vy = start, 0.0, 0.0, speed
end

function Comet:distance() return math.sqrt(self.x * self.x + self.y * self.y) end

function Comet:step(dt, pull)
  local r = self:distance()
  local force = -pull / (r * r * r)
  self.vx = self.vx + force * self.x * dt
  self.vy = self.vy + force * self.y * dt
  self.vx = self.vx * (1 - self.drag * dt)
  self.vy = self.vy * (1 - self.drag * dt)
  self.x = self.x + self.vx * dt
  self.y = self.y + self.vy * dt
  return r < 2.5 and math.min(r, 2.0) or math.abs(self.vx) / 2
end

local function main()
  local sky = {}
  for i = 1, 5 do
    sky[i] = setmetatable({}, Comet)
    sky[i]:launch(1 + i / 2.0, 0.9 - i * 0.05)
  end
  local glow = 0.0
  for _ = 1, 30000 do
    for _, comet in ipairs(sky) do
      glow = glow * 0.999 + comet:step(0.01, 1.25) + comet.x * 0.125
    end
  end
  return math.floor(glow * 1000)
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
