-- tutelage: pupils practise skills that have prerequisites, and forget those they neglect.
local dice = {seed = 0}

function dice:roll(sides)
  self.seed = (self.seed * 1103515245 + 12345) % 2147483648
  return self.seed // 65536 % sides + 1
end

function dice:pick(choices)
  return choices[self:roll(#choices)]
end

local syllabus = {
  subjects = {"reading", "climbing", "swimming", "arithmetic", "herb lore", "tumbling", "diving", "navigation",
    "alchemy"},
  skills = {
    reading = {difficulty = 1.0, needs = {}},
    climbing = {difficulty = 1.2, needs = {}},
    swimming = {difficulty = 1.1, needs = {}},
    arithmetic = {difficulty = 1.5, needs = {reading = 20}},
    ["herb lore"] = {difficulty = 1.4, needs = {reading = 15}},
    tumbling = {difficulty = 1.8, needs = {climbing = 30}},
    diving = {difficulty = 2.0, needs = {swimming = 35, tumbling = 10}},
    navigation = {difficulty = 2.5, needs = {arithmetic = 25, swimming = 10}},
    alchemy = {difficulty = 3.0, needs = {arithmetic = 20, ["herb lore"] = 30}},
  },
  grades = {"awful", "poor", "fair", "good", "superb"},
}

function syllabus:grade(level)
  return self.grades[math.min(5, math.floor(level / 20) + 1)]
end

local Pupil = {wit = 1.0, memory = 0.98}
Pupil.__index = Pupil

function Pupil:level_of(skill)
  local record = self.known[skill]
  return record and record.level or 0.0
end

function Pupil:gain(skill)
  return self.wit * math.sqrt(100.0 - self:level_of(skill)) / syllabus.skills[skill].difficulty
end

function Pupil:practise(skill, day)
  local lacking = {}
  for need, level in pairs(syllabus.skills[skill].needs) do
    if self:level_of(need) < level then lacking[#lacking + 1] = need end
  end
  if #lacking > 0 then
    table.sort(lacking)
    return ("You must know more of %s before you study %s."):format(table.concat(lacking, " and "), skill)
  elseif not self.known[skill] then
    self.known[skill] = {level = 0.0, lessons = 0, last = day}
  end
  local record = self.known[skill]
  local before = syllabus:grade(record.level)
  record.level = math.min(99.0, record.level + self:gain(skill))
  record.lessons = record.lessons + 1
  record.last = day
  local after = syllabus:grade(record.level)
  return after == before and ("You practise %s."):format(skill) or ("You are now %s at %s!"):format(after, skill)
end

function Pupil:forget(day)
  for _, record in pairs(self.known) do
    if day - record.last > 3 then record.level = record.level * self.memory end
  end
end

function Pupil:report_card()
  local skills, rows = {}, {}
  for skill in pairs(self.known) do skills[#skills + 1] = skill end
  table.sort(skills)
  for i, skill in ipairs(skills) do
    local record = self.known[skill]
    rows[i] = ("%-12s[%-10s] %s after %d"):format(skill:gsub("^%l", string.upper),
      ("="):rep(math.floor(record.level / 10)), syllabus:grade(record.level), record.lessons)
  end
  return table.concat(rows, "\n")
end

local Bookworm = setmetatable({memory = 0.995}, Pupil)
Bookworm.__index = Bookworm
local ATHLETIC = {climbing = true, tumbling = true, diving = true}

function Bookworm:gain(skill)
  return Pupil.gain(self, skill) * (ATHLETIC[skill] and 0.6 or 1.3)
end

local Prodigy = setmetatable({wit = 1.6, memory = 0.95}, Pupil)
Prodigy.__index = Prodigy

local TERMS = 28

local function main()
  dice.seed = 1382
  local total, subjects = 0, syllabus.subjects
  for _ = 1, TERMS do
    local pupils = {}
    for i = 1, 12 do pupils[i] = setmetatable({known = {}}, dice:pick({Pupil, Pupil, Bookworm, Prodigy})) end
    for day = 1, 60 do
      for _, pupil in ipairs(pupils) do
        for _ = 1, 2 do total = (total * 31 + #pupil:practise(dice:pick(subjects), day)) % 1000000007 end
        pupil:forget(day)
        if day % 10 == 0 then total = total + #pupil:report_card() end
      end
    end
    for _, pupil in ipairs(pupils) do
      for _, skill in ipairs(subjects) do total = total + math.floor(pupil:level_of(skill) * 100) end
    end
  end
  return total
end

local result
for _ = 1, tonumber(arg[1] or 1) do result = main() end
print(result)
