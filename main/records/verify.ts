import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Verification } from '../../engine/words/verification.ts';
import { kindNamed } from '../analyses/registry.ts';
import { describeRun, runAndStore } from '../analyses/running.ts';
import type { StoredAnalysis } from '../analyses/stored.ts';
import type { Job } from '../jobs/jobs.ts';
import { createProjectFile } from '../project/connection.ts';
import { VERSION } from '../version.ts';

/** Runs an analysis again on the data that it saw, into a file of its own, so that a read-only project can be verified. */
export async function verify({ record, data, pool }: StoredAnalysis, job: Job): Promise<Verification> {
  const folder = await mkdtemp(join(tmpdir(), 'lodestone-'));
  const db = createProjectFile(join(folder, 'recomputed.lodestone'));
  try {
    const analysis = await runAndStore({ db, data, pool, job }, describeRun(record.kind, record.settings, record.data));
    const sides = [
      { project: data.project, analysis: record.id },
      { project: db.name, analysis },
    ];
    const found = await pool.runLong(
      'findDifferences',
      { sides, table: kindNamed(record.kind).table },
      job,
      'Comparing',
    );
    return { ...found, storedBy: record.programVersion, recomputedBy: VERSION };
  } finally {
    db.close();
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
