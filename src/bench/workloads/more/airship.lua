-- airship: each turn stokes the boiler, trims the height and logs the miles.
local function child(parent, fields)
  local o = setmetatable(fields, parent)
  o.__index = o
  return o
end

local Airship = child(nil, {bunker = 900, ceiling = 400, drag = 6, route = 5000})

function Airship:refit()
  self.coal = self.bunker
  self.altitude, self.voyages, self.heat, self.pressure = 0, 0, 0, 0
  self.speed, self.distance, self.wear, self.repairs = 0, 0, 0, 0
  self.phase = "moored"
end

function Airship:stoke()
  if self.pressure < 120 and self.coal >= 3 then
    self.coal = self.coal - 3
    self.heat = self.heat + 25
  end
  self.heat = self.heat - self.heat // 8
  self.pressure = self.pressure + self.heat // 10
  if self.pressure > 150 then
    self.pressure = self.pressure - 30
    self.wear = self.wear + 2
  end
end

function Airship:fly(gust)
  local steam = self.pressure // 10
  self.pressure = self.pressure - steam
  if self.phase == "moored" then
    self.coal = self.bunker
    self.distance = 0
    if self.wear > 200 then
      self.wear = 0
      self.repairs = self.repairs + 1
    end
    self.phase = "aloft"
  elseif self.phase == "aloft" then
    self.altitude = math.min(self.ceiling, self.altitude + steam)
    self.speed = self.speed + steam - self.speed // self.drag
    self.distance = self.distance + self.speed + gust
    self.wear = self.wear + gust // 5
    if self.distance >= self.route or self.coal < 3 then self.phase = "landing" end
  else
    self.speed = self.speed // 2
    self.altitude = math.max(0, self.altitude - 35)
    if self.altitude == 0 then
      self.voyages = self.voyages + 1
      self.phase = "moored"
    end
  end
end

function Airship:logbook()
  return self.coal + self.heat + self.pressure + self.distance + self.wear + self.repairs * 100
end

local packet = child(Airship, {drag = 9})
local freighter = child(Airship, {bunker = 1500, drag = 4, route = 8000})
local yacht = child(packet, {ceiling = 650, bunker = 120})
local collier = child(freighter, {ceiling = 200})
local fleet = {packet, freighter, yacht, collier}

local function main()
  for _, ship in ipairs(fleet) do ship:refit() end
  local total = 0
  for turn = 1, 45000 do
    local gust = turn * 7 % 11
    for _, ship in ipairs(fleet) do
      ship:stoke()
      ship:fly(gust)
      total = total + ship.altitude
    end
  end
  for _, ship in ipairs(fleet) do
    total = (total * 3 + ship:logbook() + ship.voyages) % 1000003
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
