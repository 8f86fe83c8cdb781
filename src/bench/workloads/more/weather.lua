-- weather: heat spreads and clouds drift over a map, and fall as rain or snow.
local Dice = { seed = 1 }

function Dice:reset(start) self.seed = start end

-- A number from 1 to sides.
function Dice:roll(sides)
  self.seed = self.seed * 48271 % 2147483647
  return self.seed % sides + 1
end

local COLUMNS, ROWS = 24, 16

local function grid(low, step)
  local cells = {}
  for y = 1, ROWS do
    local row = {}
    for x = 1, COLUMNS do row[x] = low + step * Dice:roll(100) end
    cells[y] = row
  end
  return cells
end

-- The mean of the four cells around one. The map wraps at its edges.
local function around(cells, x, y)
  local west, east = x == 1 and COLUMNS or x - 1, x % COLUMNS + 1
  local north, south = y == 1 and ROWS or y - 1, y % ROWS + 1
  return (cells[y][west] + cells[y][east] + cells[north][x] + cells[south][x]) / 4.0
end

local Weather = {}

function Weather:advance(hour)
  local sun, wind = 16.0 - math.abs(hour % 24 - 12) * 1.5, Dice:roll(50) / 100.0
  local height, heat, cloud = self.height, self.heat, self.cloud
  local new_heat, new_cloud = {}, {}
  for y = 1, ROWS do
    local heat_row, cloud_row = {}, {}
    for x = 1, COLUMNS do
      local warmth = heat[y][x] * 0.6 + around(heat, x, y) * 0.2 + (sun - height[y][x] * 8.0) * 0.2
      local damp = cloud[y][x] * (1.0 - wind) + cloud[y][x == 1 and COLUMNS or x - 1] * wind
      if height[y][x] < 0.0 then damp = damp + 0.08 end
      local excess = damp - math.max(0.3, 0.6 + warmth * 0.02)
      if excess > 0.0 then
        self.fallen = self.fallen + excess * 0.5
        damp = damp - excess * 0.5
      end
      heat_row[x], cloud_row[x] = warmth, damp
    end
    new_heat[y], new_cloud[y] = heat_row, cloud_row
  end
  self.heat, self.cloud = new_heat, new_cloud
end

function Weather:sky(x, y)
  if self.cloud[y][x] > 0.7 then return self.heat[y][x] < 0.0 and "snow" or "rain" end
  return self.cloud[y][x] > 0.55 and "overcast" or "clear"
end

local function main()
  Dice:reset(88)
  Weather.height = grid(-0.5, 0.02)
  Weather.heat = grid(-5.0, 0.2)
  Weather.cloud = grid(0.0, 0.008)
  Weather.fallen = 0.0
  local seen = { snow = 0, rain = 0, overcast = 0, clear = 0 }
  for hour = 1, 120 do
    Weather:advance(hour)
    for _ = 1, 40 do
      local sky = Weather:sky(Dice:roll(COLUMNS), Dice:roll(ROWS))
      seen[sky] = seen[sky] + 1
    end
  end
  return math.floor(Weather.fallen * 1000.0) + seen.snow * 7 + seen.rain * 3 + seen.overcast
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
