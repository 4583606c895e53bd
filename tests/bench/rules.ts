// The same two rules in each language: one over the roots, and one over all nodes.

const SOURCES = {
  javascript: `let n = 0;
for (const model of context.models) for (const node of model.FIELD) {
  if (node.name === undefined && node.concept.endsWith("Concept")) n++;
}
if (n > 0) report("unnamed", String(n));`,
  lua: `local n = 0
for _, model in ipairs(context.models) do for _, node in ipairs(model.FIELD) do
  if not node.name and node.concept:sub(-7) == "Concept" then n = n + 1 end
end end
if n > 0 then report("unnamed", tostring(n)) end`,
  python: `n = 0
for model in context["models"]:
  for node in model["FIELD"]:
    if node["name"] is None and node["concept"].endswith("Concept"): n += 1
if n > 0: report("unnamed", str(n))`,
};

/** Scripts for a spec. `field` is roots or nodes. */
export function rulesOver(field) {
  return Object.entries(SOURCES)
    .map(([language, source]) => ({ language, source: source.replace("FIELD", field), timeout_seconds: 600 }));
}
