-- satchel: a list of {item, count} pairs, read and changed through small methods.
local goods = {"rope", "torch", "apple", "nail", "chalk", "arrow", "salt", "flask", "bone", "wax"}
local Bag = {}

function Bag:slot_of(item)
  local slots = self.slots
  for i = 1, #slots do
    if slots[i][1] == item then return i end
  end
  return 0
end

function Bag:count(item)
  for _, slot in ipairs(self.slots) do
    if slot[1] == item then return slot[2] end
  end
  return 0
end

function Bag:add(item, more)
  local i = self:slot_of(item)
  if i > 0 then
    self.slots[i][2] = self.slots[i][2] + more
  else
    self.slots[#self.slots + 1] = {item, more}
  end
end

function Bag:take(item, fewer)
  local i = self:slot_of(item)
  local slot = self.slots[i]
  if slot[2] > fewer then slot[2] = slot[2] - fewer else table.remove(self.slots, i) end
end

local function main()
  Bag.slots = {}
  local luck, total = 3, 0
  for _ = 1, 80000 do
    luck = luck * 75 % 65537
    local item = goods[luck % 10 + 1]
    local held = Bag:count(item)
    if held > 0 and luck % 7 < 3 then Bag:take(item, luck % 9 + 1) else Bag:add(item, luck % 4 + 1) end
    total = total + held
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
