-- shopkeeper: reads orders such as "buy 3 rusty knife", and answers in good English with a bill.
local qualities = {"rusty", "elven", "oaken", "small", "ornate", "blessed", "iron"}
local wares = {"knife", "torch", "ruby", "box", "arrow", "loaf", "compass", "helm", "amulet"}
local numbers = {"one", "two", "three", "four", "five", "six"}
local customers = {"wren", "osric", "isolde", "bartholomew", "tam"}

local function ends_with(text, part) return text:sub(-#part) == part end
local function capitalize(text) return text:sub(1, 1):upper() .. text:sub(2) end
local function index(text, part) return text:find(part, 1, true) or 0 end

local Shopkeeper = {}

function Shopkeeper:plural(noun)
  if ends_with(noun, "fe") then
    return noun:sub(1, -3) .. "ves"
  elseif ends_with(noun, "f") then
    return noun:sub(1, -2) .. "ves"
  elseif ends_with(noun, "y") then
    return noun:sub(1, -2) .. "ies"
  elseif ends_with(noun, "ch") or ends_with(noun, "x") or ends_with(noun, "s") then
    return noun .. "es"
  end
  return noun .. "s"
end

function Shopkeeper:counted(count, noun)
  if count == 1 then return (noun:find("^[aeiou]") and "an " or "a ") .. noun end
  return (numbers[count] or count) .. " " .. self:plural(noun)
end

function Shopkeeper:money(pence)
  return pence < 12 and pence .. "d" or ("%ds %dd"):format(pence // 12, pence % 12)
end

function Shopkeeper:answer(customer, order)
  local words = {}
  for word in order:lower():gmatch("%S+") do words[#words + 1] = word end
  local count, noun = tonumber(words[2]), table.concat(words, " ", 3)
  local goods, price = self:counted(count, noun), self:money(count * #noun)
  local speech = words[1] == "buy"
      and ("%s? That will be %s, %s."):format(capitalize(goods), price, capitalize(customer))
      or ("I can give you %s for %s, %s."):format(price, goods, capitalize(customer))
  return speech .. "\n" .. goods .. ("."):rep(32 - #goods) .. ("%8s"):format(price)
end

local function main()
  local seed, total = 11, 0
  for visit = 1, 13000 do
    seed = seed * 171 % 30269
    local action = seed % 4 == 0 and "SELL" or "buy"
    local order = ("%s %d  %s %s"):format(
      action, seed % 11 + 1, qualities[seed % 7 + 1], wares[seed % 9 + 1])
    local reply = Shopkeeper:answer(customers[visit % 5 + 1], order)
    total = (total * 3 + #reply + index(reply, ",") + index(reply, "es")) % 1000003
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
