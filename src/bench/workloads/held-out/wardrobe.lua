-- wardrobe: dresses characters in layers of clothes, and describes what shows.
local dice = {seed = 0}

function dice:roll(sides)
  self.seed = (self.seed * 1103515245 + 12345) % 2147483648
  return self.seed // 65536 % sides + 1
end

function dice:pick(choices)
  return choices[self:roll(#choices)]
end

local function position(list, value)
  for i, each in ipairs(list) do
    if each == value then return i end
  end
end

local Garment = {noun = "shirt", covers = {"chest", "arms"}, layer = 1, grime = 0.0}
Garment.__index = Garment

function Garment:title()
  local state = self.grime > 0.7 and "filthy " or self.grime > 0.3 and "stained " or ""
  local words = state .. self.colour .. " " .. self.noun
  return (words:find("^[aeiou]") and "an " or "a ") .. words
end

function Garment:overlaps(other)
  for _, part in ipairs(self.covers) do
    if position(other.covers, part) then return true end
  end
  return false
end

local Footwear = setmetatable({}, Garment)
Footwear.__index = Footwear

function Footwear:title()
  return "a pair of " .. (self.grime > 0.3 and "muddy " or "") .. self.colour .. " " .. self.noun
end

local Wearer = {}
Wearer.__index = Wearer

function Wearer:wear(garment)
  for _, other in ipairs(self.worn) do
    if other.layer >= garment.layer and other:overlaps(garment) then
      return ("You cannot wear %s over %s."):format(garment:title(), other:title())
    end
  end
  table.insert(self.worn, garment)
  return ("You put on %s."):format(garment:title())
end

function Wearer:take_off(typed)
  for _, garment in ipairs(self:showing()) do
    if garment.noun:sub(1, #typed) == typed then
      table.remove(self.worn, position(self.worn, garment))
      return ("You take off %s."):format(garment:title())
    end
  end
  return ("You can reach no '%s'."):format(typed)
end

-- Returns the garments that are outermost on some part of the body.
function Wearer:showing()
  local outermost, shown = {}, {}
  for _, garment in ipairs(self.worn) do
    for _, part in ipairs(garment.covers) do outermost[part] = garment end
  end
  for _, garment in pairs(outermost) do
    if not position(shown, garment) then shown[#shown + 1] = garment end
  end
  return shown
end

function Wearer:describe()
  local titles = {}
  for i, garment in ipairs(self:showing()) do titles[i] = garment:title() end
  if #titles < 2 then
    return ("%s is wearing %s."):format(self.name, titles[1] and "only " .. titles[1] or "nothing at all")
  end
  return ("%s is wearing %s and %s."):format(self.name, table.concat(titles, ", ", 1, #titles - 1), titles[#titles])
end

local VISITORS = 250
local COLOURS = {"russet", "indigo", "grey", "ochre", "scarlet", "emerald"}
local PATTERNS = {{Garment, "shirt", 1, {"chest", "arms"}}, {Garment, "kilt", 2, {"legs"}},
  {Garment, "waistcoat", 2, {"chest"}}, {Garment, "robe", 3, {"chest", "arms", "legs"}},
  {Garment, "cloak", 4, {"head", "chest"}}, {Garment, "cap", 1, {"head"}}, {Garment, "muff", 1, {"hands"}},
  {Footwear, "stockings", 1, {"legs", "feet"}}, {Footwear, "boots", 2, {"feet"}}}

local function try_on(who, pattern)
  local garment = {noun = pattern[2], layer = pattern[3], covers = pattern[4], colour = dice:pick(COLOURS)}
  return who:wear(setmetatable(garment, pattern[1]))
end

local function main()
  dice.seed = 1770
  local total = 0
  for _ = 1, VISITORS do
    local who = setmetatable({name = dice:pick({"Isolde", "Jasper", "Kit", "Lettice", "Marmaduke"}), worn = {}}, Wearer)
    for _ = 1, 40 do
      local pattern = dice:pick(PATTERNS)
      local message = dice:roll(5) <= 3 and try_on(who, pattern) or who:take_off(pattern[2]:sub(1, 3))
      for _, garment in ipairs(who:showing()) do garment.grime = garment.grime + 0.04 end
      total = (total * 31 + #message + #who:describe()) % 1000000007
    end
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
