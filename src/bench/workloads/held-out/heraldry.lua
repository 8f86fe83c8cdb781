-- heraldry: parses petitions for coats of arms, and refuses the unlawful or too similar.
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

local function split(text, pattern)
  local pieces = {}
  for piece in text:gmatch(pattern) do pieces[#pieces + 1] = piece end
  return pieces
end

local function capitalize(text)
  return text:sub(1, 1):upper() .. text:sub(2)
end

local blazon = {
  metals = {"or", "argent"},
  colours = {"gules", "azure", "vert", "sable", "purpure"},
  counts = {"a", "two", "three", "four", "five"},
  charges = {"lion", "martlet", "tower", "crescent", "rose", "boar", "mullet", "garb"},
}

function blazon:tincture(word)
  local name = word:lower()
  if not position(self.metals, name) and not position(self.colours, name) then
    error(("'%s' is no tincture"):format(word), 0)
  end
  return name
end

-- Takes text such as "Azure, three lions or, a bordure argent".
function blazon:parse(text)
  local parts = split(text, " ?([^,]+)")
  local words = split(parts[2], "%S+")
  local arms = {field = self:tincture(parts[1]), count = position(self.counts, words[1]), bordure = ""}
  arms.charge = arms.count > 1 and words[2]:sub(1, -2) or words[2]
  arms.tincture = self:tincture(words[3])
  if #parts > 2 then arms.bordure = self:tincture(parts[3]:match("%S+$")) end
  if (position(self.metals, arms.field) ~= nil) == (position(self.metals, arms.tincture) ~= nil) then
    error(("%s may not lie upon %s"):format(arms.tincture, arms.field), 0)
  end
  return arms
end

function blazon:spell(arms)
  local text = ("%s, %s %s%s %s"):format(capitalize(arms.field), self.counts[arms.count], arms.charge,
    arms.count > 1 and "s" or "", arms.tincture)
  return arms.bordure ~= "" and text .. ", a bordure " .. arms.bordure or text
end

function blazon:differences(first, second)
  local count = 0
  for feature, value in pairs(first) do
    if second[feature] ~= value then count = count + 1 end
  end
  return count
end

local PROVINCES = 60
local SURNAMES = {"Mortimer", "Vane", "Scrope", "Grosvenor", "Talbot", "Neville", "Dacre", "Lisle"}
local college = {}

function college:petition()
  local tinctures = {}
  for _, group in ipairs({blazon.metals, blazon.metals, blazon.colours}) do
    table.move(group, 1, #group, #tinctures + 1, tinctures)
  end
  local count = dice:roll(5)
  local field = dice:roll(25) == 1 and "pink" or dice:pick(tinctures)
  local text = ("%s, %s %s%s %s"):format(capitalize(field), blazon.counts[count], dice:pick(blazon.charges),
    count > 1 and "s" or "", dice:pick(tinctures))
  return dice:roll(3) == 1 and text .. ", a bordure " .. dice:pick(tinctures) or text
end

function college:consider(bearer, text)
  local ok, arms = pcall(blazon.parse, blazon, text)
  if not ok then return ("The heralds refuse %s: %s."):format(bearer, arms) end
  for _, grant in ipairs(self.grants) do
    if blazon:differences(arms, grant.arms) < 2 then
      return ("Too like the arms of %s: %s."):format(grant.bearer, blazon:spell(grant.arms))
    end
  end
  table.insert(self.grants, {bearer = bearer, arms = arms})
  return ("Granted to %s: %s."):format(bearer, blazon:spell(arms))
end

-- Lists the bearers under each charge, so that a shield can be traced to its owner.
function college:ordinary()
  local bearers, charges, entries = {}, {}, {}
  for _, grant in ipairs(self.grants) do
    local charge = grant.arms.charge
    if not bearers[charge] then
      bearers[charge] = {}
      table.insert(charges, charge)
    end
    table.insert(bearers[charge], grant.bearer)
  end
  table.sort(charges)
  for i, charge in ipairs(charges) do
    table.sort(bearers[charge])
    entries[i] = charge:upper() .. ("."):rep(10 - #charge) .. table.concat(bearers[charge], "; ")
  end
  return entries
end

local function main()
  dice.seed = 1484
  local total = 0
  for _ = 1, PROVINCES do
    college.grants = {}
    for manor = 1, 120 do
      local ruling = college:consider(dice:pick(SURNAMES) .. " of manor " .. manor, college:petition())
      total = (total * 31 + #ruling) % 1000000007
    end
    for _, entry in ipairs(college:ordinary()) do
      total = (total * 31 + #entry + (entry:find(";", 1, true) or 0)) % 1000000007
    end
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
