-- charms: {name, turns left} pairs on several bearers wear off one turn at a time.
local spells = {"haste", "ward", "might", "glow", "hush", "luck", "stone"}
local Bearer = {}
Bearer.__index = Bearer

function Bearer:has(name)
  for _, charm in ipairs(self.charms) do
    if charm[1] == name then return 1 end
  end
  return 0
end

function Bearer:cast(name, turns)
  for _, charm in ipairs(self.charms) do
    if charm[1] == name then
      charm[2] = math.max(charm[2], turns)
      return
    end
  end
  self.charms[#self.charms + 1] = {name, turns}
end

function Bearer:wane()
  local left = {}
  for _, charm in ipairs(self.charms) do
    if charm[2] > 1 then
      charm[2] = charm[2] - 1
      left[#left + 1] = charm
    end
  end
  self.charms = left
  return #left
end

local function main()
  local party = {}
  for i = 1, 6 do party[i] = setmetatable({charms = {}}, Bearer) end
  local luck, total = 11, 0
  for _ = 1, 7000 do
    for _, bearer in ipairs(party) do
      luck = luck * 75 % 65537
      bearer:cast(spells[luck % 7 + 1], luck % 9 + 2)
      bearer:cast(spells[luck % 5 + 1], 3)
      total = total + bearer:has("ward") + bearer:has("haste") + bearer:wane()
    end
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
