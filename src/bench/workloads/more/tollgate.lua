-- tollgate: travellers try doors, gates and wards, each with its own rules of passage and toll.
local function child(parent, fields)
  local o = setmetatable(fields or {}, parent)
  o.__index = o
  return o
end

local Way = child(nil, {effort = 1})
function Way:admits(who, hour) return true end
function Way:toll(who) return 0 end
function Way:cost_for(who, hour)
  if not self:admits(who, hour) then return 0 end
  return self:toll(who) + self.effort * who:burden()
end

local Door = child(Way, {effort = 2, clearance = 6})
function Door:admits(who, hour)
  return who.height <= self.clearance and Way.admits(self, who, hour)
end

local LockedDoor = child(Door, {difficulty = 4})
function LockedDoor:admits(who, hour)
  return Door.admits(self, who, hour) and who:cunning(hour) >= self.difficulty
end

local Gate = child(Door, {clearance = 12})
function Gate:admits(who, hour) return hour >= 5 and hour < 22 and Door.admits(self, who, hour) end
function Gate:toll(who) return who:haggle(10) end

local PalaceGate = child(Gate)
function PalaceGate:toll(who) return Gate.toll(self, who) * 3 + who:burden() end

local Ford = child(Way, {effort = 5})
function Ford:admits(who, hour) return who.height > 3 + hour % 3 end

local Ward = child(Way)
function Ward:cost_for(who, hour) return Way.cost_for(self, who, hour) + who:cunning(hour) end

local Traveller = child(nil, {height = 6, baggage = 3})
function Traveller:burden() return self.baggage end
function Traveller:cunning(hour) return 1 end
function Traveller:haggle(price) return price end

local Pedlar = child(Traveller, {baggage = 9})
function Pedlar:haggle(price) return Traveller.haggle(self, price) * 3 // 4 end

local Smuggler = child(Pedlar, {height = 5})
function Smuggler:cunning(hour) return Pedlar.cunning(self, hour) + (hour < 6 and 6 or 2) end

local Ogre = child(Traveller, {height = 11})
function Ogre:burden() return Traveller.burden(self) // 2 end

local ways = {Way, Door, Gate, Ford, LockedDoor, Ward, PalaceGate}
local travellers = {Traveller, Pedlar, Ogre, Smuggler}

local function main()
  local total = 0
  for clock = 1, 10000 do
    for _, who in ipairs(travellers) do
      local spent = 0
      for _, way in ipairs(ways) do
        spent = spent + way:cost_for(who, clock % 24)
      end
      total = (total * 5 + spent) % 1000003
    end
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
