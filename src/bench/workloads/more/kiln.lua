-- kiln: floats in locals, in a list and in records.
local clays = {red = {soak = 0.75, limit = 900.0}, white = {soak = 0.5, limit = 1200.0}}
local Kiln = {}

function Kiln:fire(draught, minutes)
  local gained = 0.0
  for _ = 1, minutes do
    local burnt = self.fuel * draught / 50
    self.fuel = self.fuel - burnt
    gained = gained + (burnt * 30.5 - (self.heat + gained - 20) * 0.02)
  end
  self.heat = self.heat + gained
  if self.fuel < 5 then self.fuel = self.fuel + 40 end
end

local function main()
  Kiln.heat, Kiln.fuel = 20.0, 50.0
  local shelves, cracked = {20.0, 20.0, 20.0, 20.0}, 0
  for hour = 1, 40000 do
    Kiln:fire(0.5 + hour % 5 * 0.25, 6)
    local clay = clays[hour % 3 == 0 and "red" or "white"]
    for i = 1, 4 do
      shelves[i] = shelves[i] + (Kiln.heat - shelves[i]) * clay.soak / i
      if shelves[i] * 2 > clay.limit then cracked = cracked + 1 end
    end
  end
  return cracked + math.floor(shelves[4] * 100)
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
