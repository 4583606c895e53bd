// Lua 5.4, without the libraries that lead outside.
import type { Engine } from "../engine.ts";

const PRELUDE = String.raw`
local host, source = ...
local debug, load, type, setmetatable, concat, unpack = debug, load, type, setmetatable, table.concat, table.unpack
local function ask(...) return load("return " .. host(...), "=mops", "t", {})() end
local start = ask("start")
local types, kinds, HANDLE, ABSENT, NULL = {}, {}, {}, {}, {}

local function toViews(kind, value)
  local meta = types[kind]
  local known, many = meta.known, type(value) == "table"
  local list = many and value or { value }
  for i = 1, #list do
    local handle = list[i]
    local view = known[handle + 1] or setmetatable({ [HANDLE] = handle }, meta)
    known[handle + 1], list[i] = view, view
  end
  return many and list or list[1]
end

for kind, fields in pairs(start.fields) do
  local columns = {}
  for field in pairs(fields) do columns[field] = {} end
  local function get(view, field)
    local column, handle = columns[field], view[HANDLE]
    if not column then return nil end
    local value = column[handle + 1]
    if value == nil then
      local first, values, positions = unpack(ask("read", kind, field, handle))
      if fields[field] ~= "" then for i, value in pairs(values) do values[i] = toViews(fields[field], value) end end
      for i = 1, #positions do
        local value = values[positions[i] + 1]
        if value == nil then value = ABSENT end
        column[first + i] = value
      end
      value = column[handle + 1]
    end
    if value ~= ABSENT then return value end
    return nil
  end
  local function step(view, previous)
    local field = next(fields, previous)
    if field == nil then return nil end
    if get(view, field) == nil then return step(view, field) end
    return field, get(view, field)
  end
  types[kind] = {
    known = {},
    __name = kind,
    __metatable = kind,
    __index = get,
    __pairs = function(view) return step, view, nil end,
    __newindex = function() error("a " .. kind .. " is read-only", 0) end,
  }
  kinds[types[kind]] = kind
end

context = start.context
for name, handles in pairs(start.links) do context[name] = toViews("model", handles) end
function report(code, message, view)
  local kind = view == nil and "" or kinds[debug.getmetatable(view)] or "other"
  local text = function(value) return type(value) == "string" and value or 0 end
  local refusal = host("report", text(code), text(message), kind, types[kind] and view[HANDLE] or 0)
  if refusal ~= "" then error(refusal, 0) end
end
function print(...)
  local values = table.pack(...)
  for i = 1, values.n do values[i] = tostring(values[i]) end
  host("print", concat(values, "\t"))
end
local function toJson(value, depth)
  local kind = type(value)
  if kind == "string" then
    return '"' .. value:gsub('[%c"\\]', function(character) return ("\\u%04x"):format(character:byte()) end) .. '"'
  end
  if kind == "number" and value - value == 0 then
    return math.tointeger(value) and ("%d"):format(value) or ("%.17g"):format(value)
  end
  if kind == "boolean" then return tostring(value) end
  if value == nil or value == NULL then return "null" end
  if kind ~= "table" then error((kind == "number" and value or "a " .. kind) .. " cannot be written as JSON", 0) end
  if depth > 2000 then error("a table holds itself, or is nested too deeply", 0) end
  local view, parts = kinds[debug.getmetatable(value)], {}
  if view and value.reference then return toJson(value.reference) end
  if not view and (#value > 0 or next(value) == nil) then
    for i = 1, #value do parts[i] = toJson(value[i], depth + 1) end
    return "[" .. concat(parts, ",") .. "]"
  end
  for key, member in pairs(value) do parts[#parts + 1] = toJson(tostring(key)) .. ":" .. toJson(member, depth + 1) end
  table.sort(parts)
  return "{" .. concat(parts, ",") .. "}"
end
local function call(name, ...)
  local refusal, kind, handles = unpack(ask("call", name, toJson({ ... }, 0)))
  if refusal ~= "" then error(refusal, 0) end
  return handles and toViews(kind, handles)
end
if #start.commands > 0 then null = NULL end
for _, name in ipairs(start.commands) do
  if name ~= "finish" then _G[name] = function(...) return call(name, ...) end end
end
_G.io, _G.os, _G.package, _G.require, _G.dofile, _G.loadfile, _G.debug, _G.warn = nil
-- Precompiled chunks are not checked, and could break out of the interpreter.
_G.load = function(chunk, name, _, ...) return load(chunk, name, "t", ...) end

local script, problem = load(source, "=script", "t")
local thread = script and coroutine.create(function()
  local result = script()
  if #start.commands > 0 then call("finish", result) end
end)
local function fail(message)
  local line, rest = message:match("^script:(%d+): (.*)")
  for level = 0, math.huge do
    local frame = not line and thread and debug.getinfo(thread, level, "Sl")
    if not frame then break end
    if frame.source == "=script" then line = frame.currentline end
  end
  host("fail", rest or message, tonumber(line) or 0)
end
if not thread then return fail(problem) end
debug.sethook(thread, function() if host("clock") ~= "" then fail("") end end, "", 1000000)
local spare = ("."):rep(1 << 16)
local finished, thrown = coroutine.resume(thread)
spare = nil -- makes room to word a lack of memory
if not finished then fail(tostring(thrown))
elseif coroutine.status(thread) ~= "dead" then fail("it yielded outside a coroutine") end
`;

function toLua(data: unknown): string {
  if (typeof data === "string") {
    return `"${
      data.replace(/["\\]|[^ -\uffff]/g, (character) => `\\${String(character.charCodeAt(0)).padStart(3, "0")}`)
    }"`;
  }
  if (Array.isArray(data)) return `{${data.every(Number.isFinite) ? data : data.map(toLua)}}`;
  if (typeof data !== "object" || data === null) return String(data ?? "nil");
  return `{${Object.entries(data).map(([key, value]) => `[${toLua(key)}]=${toLua(value)}`)}}`;
}

export const engine: Engine = {
  encode: toLua,
  async load(host) {
    // In a worker, wasmoon looks for its WebAssembly beside the worker's location, or else on the web.
    Object.defineProperty(globalThis, "location", { value: undefined });
    const { LuaFactory } = await import("npm:wasmoon@1.16.0");
    const { global: lua } = await new LuaFactory("").createEngine({ enableProxy: false });
    return (source) => {
      lua.loadString(PRELUDE, "=mops");
      lua.pushValue(host);
      lua.pushValue(source);
      lua.runSync(2);
    };
  },
};
