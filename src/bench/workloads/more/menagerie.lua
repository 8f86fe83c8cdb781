-- menagerie: short inherited methods, each of which touches a few variables and a map.
local function child(parent, fields)
  parent.__index = parent
  return setmetatable(fields, parent)
end

local Beast = {appetite = 3, likes = {hay = 1, fish = 2, nuts = 3}}

function Beast:reset()
  self.hunger, self.mood, self.tricks = 0, 0, {sit = 0, beg = 0, roll = 0}
end

function Beast:liking(food) return self.likes[food] or 0 end

function Beast:feed(food)
  self.hunger = math.max(0, self.hunger - self:liking(food) * 2)
  self.mood = self.mood + self:liking(food) - 1
end

function Beast:train(trick)
  self.hunger = self.hunger + self.appetite
  if self.hunger < 40 then
    self.tricks[trick] = self.tricks[trick] + 1
  else
    self.mood = self.mood - 1
  end
  return self.tricks[trick]
end

local Bear = child(Beast, {appetite = 5, likes = {fish = 6, honey = 9}})

function Bear:train(trick)
  self.tricks.sit = self.tricks.sit + 1
  return Beast.train(self, trick) + 1
end

local Goat = child(Beast, {})

function Goat:liking(food) return Beast.liking(self, food) + 1 end

local beasts = {Bear, Goat, child(Bear, {appetite = 2}), child(Beast, {})}
local foods, lessons = {"hay", "fish", "nuts", "honey"}, {"sit", "beg", "roll"}

local function main()
  for _, beast in ipairs(beasts) do beast:reset() end
  local total = 0
  for day = 1, 30000 do
    for _, beast in ipairs(beasts) do
      beast:feed(foods[day % 4 + 1])
      total = total + beast:train(lessons[day % 3 + 1]) + beast.hunger + beast.mood
    end
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
