// Running analyses and simulation studies: whole, in shards, again, or to verify them.
import type { Forecast } from '../../engine/words/forecast.ts';
import { UserError } from '../../engine/words/userError.ts';
import type * as Contract from '../../preload/contract.ts';
import { kindNamed } from '../analyses/registry.ts';
import { describeRun, runAndStore } from '../analyses/running.ts';
import { merging, runShard, SIMULATE } from '../analyses/sharding.ts';
import { writeCsv } from '../export/csvFile.ts';
import { withCheckpoints } from '../jobs/resuming.ts';
import type { RunIdentity, Shard, ShardRequest } from '../jobs/shards.ts';
import { listAnalyses, readAnalysis } from '../project/analyses.ts';
import { deleteCheckpoints } from '../project/checkpoints.ts';
import { dataDigest } from '../project/data.ts';
import { verify } from '../records/verify.ts';
import { resolveSimulation } from '../simulation/request.ts';
import { simulate, simulationCsv } from '../simulation/simulate.ts';
import type { SimulationInput } from '../simulation/tasks.ts';
import { VERSION } from '../version.ts';
import type { Desk } from './desk.ts';

export function simulationInput(desk: Desk, request: unknown): SimulationInput {
  const { ownGenotypes, ...settings } = resolveSimulation(request);
  return { settings, lender: ownGenotypes ? desk.data : undefined };
}

export class RunService implements Contract.RunCalls {
  private readonly desk: Desk;
  private forecasting?: { key: string; result: Promise<Forecast> };
  private simulated?: Contract.Simulation;

  constructor(desk: Desk) {
    this.desk = desk;
  }

  /** What a run would come to, for the kinds that can tell. The settings of any kind are checked. */
  async forecast(kindName: string, request: unknown): Promise<Forecast | null> {
    if (kindName === SIMULATE) {
      resolveSimulation(request);
      return null;
    }
    const [kind, { data, pool }] = [kindNamed(kindName), this.desk];
    const run = describeRun(kindName, request, data.data);
    if (!kind.forecast) return null;
    const key = data.session + run.key;
    if (this.forecasting?.key !== key) this.forecasting = { key, result: kind.forecast(pool, data, run.settings) };
    return this.forecasting.result;
  }

  /** Goes on from any checkpoints of the same run. With shards, it takes their results. */
  async runAnalysis(kindName: string, request: unknown, shards?: Shard[]): Promise<number> {
    const { writable: db, data, jobs, running, options } = this.desk;
    const run = describeRun(kindName, request, data.data);
    const pool = shards
      ? merging(this.desk.pool, this.identityOf(kindName, run.settings), shards)
      : withCheckpoints(this.desk.pool, db, run, options.checkpoints);
    running.add(run.key);
    const stored = jobs.run(run.title, async (job) => {
      // A refusal for want of room, or a failure, may no longer hold next time.
      const forecast = await this.forecast(kindName, request).finally(() => (this.forecasting = undefined));
      if (forecast?.refusal) throw new UserError(forecast.refusal);
      job.signal.throwIfAborted();
      return runAndStore({ db, data, pool, job }, run);
    });
    return stored.finally(() => running.delete(run.key));
  }

  /** The same settings, on the data as they are now. The earlier result stays. */
  async rerun(id: number): Promise<number> {
    const { kind, settings, title } = readAnalysis(this.desk.db, id);
    const stem = title.replace(/ \(run \d+\)$/, '').slice(0, 180);
    const taken = new Set(listAnalyses(this.desk.db).map((other) => other.title));
    let number = 2;
    while (taken.has(`${stem} (run ${number})`)) number++;
    return this.runAnalysis(kind, { ...(settings as object), title: `${stem} (run ${number})` });
  }

  async verify(id: number): Promise<Contract.Verification> {
    const result = this.desk.stored(id);
    return this.desk.jobs.run('Verifying', (job) => verify(result, job));
  }

  /** Does one part of an analysis or simulation, and returns the path of its file. The project is only read. */
  runShard(kind: string, request: unknown, shard: ShardRequest): Promise<string> {
    const { desk } = this;
    const settings = kind === SIMULATE ? request : describeRun(kind, request, desk.data.data).settings;
    const begin = (): never => {
      throw new Error('A shard stores no analysis.');
    };
    return desk.jobs.run('Shard', (job) =>
      runShard(desk.pool, job, this.identityOf(kind, settings), shard, (pool) =>
        kind === SIMULATE
          ? simulate({ pool, job }, simulationInput(desk, request))
          : kindNamed(kind).run({ db: desk.db, data: desk.data, pool, job, begin }, settings),
      ),
    );
  }

  discardInterrupted(key: string): void {
    deleteCheckpoints(this.desk.writable, key);
  }

  /** Runs a simulation study, and holds its result for `exportSimulation`. */
  async simulate(request: unknown, shards?: Shard[]): Promise<Contract.Simulation> {
    const { desk } = this;
    const input = simulationInput(desk, request);
    const pool = shards ? merging(desk.pool, this.identityOf(SIMULATE, request), shards) : desk.pool;
    return (this.simulated = await desk.jobs.run('Simulating', (job) => simulate({ pool, job }, input)));
  }

  async exportSimulation(path: string): Promise<void> {
    if (!this.simulated) throw new UserError('Run a simulation first.');
    await writeCsv(path, simulationCsv(this.simulated));
  }

  private identityOf(kind: string, request: unknown): RunIdentity {
    const usesData = kind !== SIMULATE || resolveSimulation(request).ownGenotypes;
    return { kind, request, version: VERSION, data: usesData ? dataDigest(this.desk.db, this.desk.data.data) : null };
  }
}
