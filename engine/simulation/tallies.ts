import { NO_COUNTS, type SimulatedMethod, type SimulationRow } from '../words/simulation.ts';

type Counts = typeof NO_COUNTS;

/** Adds up counts by scenario, sample size and method, in the order that they first come. */
export class Tallies {
  private readonly byKey = new Map<string, SimulationRow>();

  add(scenario: string, samples: number, method: SimulatedMethod, counts: Partial<Counts>): void {
    const key = `${samples} ${method} ${scenario}`;
    const row = this.byKey.get(key) ?? { scenario, samples, method, ...NO_COUNTS };
    this.byKey.set(key, row);
    for (const name of Object.keys(NO_COUNTS) as (keyof Counts)[]) row[name] += counts[name] ?? 0;
  }

  get rows(): SimulationRow[] {
    return [...this.byKey.values()];
  }
}
