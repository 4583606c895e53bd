/** Seeded settings. `deno task fuzz` multiplies the runs, and MOPS_FUZZ_SEED picks other inputs. */
export function runs(count) {
  return {
    seed: Number(Deno.env.get("MOPS_FUZZ_SEED") ?? 1),
    numRuns: Math.ceil(count * Number(Deno.env.get("MOPS_FUZZ_SCALE") ?? 1)),
  };
}
