-- bloodhound: hounds follow the fading scents that fugitives leave across a moor.
local dice = {seed = 0}

function dice:roll(sides)
  self.seed = (self.seed * 1103515245 + 12345) % 2147483648
  return self.seed // 65536 % sides + 1
end

function dice:pick(choices)
  return choices[self:roll(#choices)]
end

local Heath = {ground = "heather", retention = 0.93}
Heath.__index = Heath

function Heath:mark(who, way)
  table.insert(self.trails, {who = who, way = way, strength = who.odour})
end

function Heath:fade()
  local trails = self.trails
  for i = #trails, 1, -1 do
    local trail = trails[i]
    trail.strength = trail.strength * self.retention
    if trail.strength <= 0.1 then table.remove(trails, i) end
  end
end

-- Returns the strongest trail that `who` left here, or nil.
function Heath:scent_of(who)
  local best
  for _, trail in ipairs(self.trails) do
    if trail.who == who and (not best or trail.strength > best.strength) then best = trail end
  end
  return best
end

local Ford = setmetatable({ground = "shallows", retention = 0.5}, Heath)
Ford.__index = Ford

local Fugitive = {}
Fugitive.__index = Fugitive

function Fugitive:flee()
  local way = dice:pick(self.place.ways)
  self.place:mark(self, way)
  self.place = self.place.exits[way]
end

local Hound = {}
Hound.__index = Hound

function Hound:hunt()
  local place = self.place
  local trail = place:scent_of(self.quarry)
  if not trail then
    self.place = place.exits[dice:pick(place.ways)]
    return "The hound casts about, whining."
  end
  self.place = place.exits[trail.way]
  local age = trail.strength > 0.8 and "fresh" or trail.strength > 0.4 and "clear" or "faint"
  return ("A %s scent of %s leads %s into the %s."):format(age, self.quarry.name, trail.way, self.place.ground)
end

local TURNS = 2800
local STEPS = {{"north", 0, -1}, {"east", 1, 0}, {"south", 0, 1}, {"west", -1, 0}}

local function lay_out(side)
  local places = {}
  for i = 1, side * side do
    places[i] = setmetatable({exits = {}, ways = {}, trails = {}}, dice:roll(6) == 1 and Ford or Heath)
  end
  for i, place in ipairs(places) do
    local x, y = (i - 1) % side, (i - 1) // side
    for _, step in ipairs(STEPS) do
      local way, dx, dy = table.unpack(step)
      if x + dx >= 0 and x + dx < side and y + dy >= 0 and y + dy < side then
        place.exits[way] = places[i + dx + dy * side]
        table.insert(place.ways, way)
      end
    end
  end
  return places
end

local function main()
  dice.seed = 1902
  local places = lay_out(8)
  local hounds, total = {}, 0
  for i, name in ipairs({"Selden", "Black Meg", "Tom Faggus", "Wat", "Old Nan", "Jory", "Long Will", "Tib"}) do
    local quarry = setmetatable({name = name, odour = 0.7 + dice:roll(60) / 100, place = dice:pick(places)}, Fugitive)
    hounds[i] = setmetatable({place = places[1], quarry = quarry}, Hound)
  end
  for _ = 1, TURNS do
    for _, hound in ipairs(hounds) do
      hound.quarry:flee()
      total = (total * 31 + #hound:hunt()) % 1000000007
      if hound.place == hound.quarry.place then
        hound.quarry.place = dice:pick(places)
      end
    end
    for _, place in ipairs(places) do place:fade() end
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
