import type { Job } from './jobs.ts';
import type { Runner } from './pool.ts';
import type { TaskInput, TaskName, TaskOutput } from './tasks.ts';

type Step<Name extends TaskName> = [
  context: { pool: Runner; job: Job },
  title: string,
  span: number[],
  name: Name,
  inputs: TaskInput<Name>[],
];

/** Runs tasks as one step of a job, which takes it from one fraction to another, and yields their results in order. */
export async function* stepThrough<Name extends TaskName>(
  ...[{ pool, job }, title, [from, to], name, inputs]: Step<Name>
): AsyncGenerator<TaskOutput<Name>> {
  let done = 0;
  job.report(title, from);
  for await (const result of pool.each(name, inputs, job.signal)) {
    job.report(title, from + ((to - from) * ++done) / inputs.length);
    yield result;
  }
}

export function runStep<Name extends TaskName>(...step: Step<Name>): Promise<TaskOutput<Name>[]> {
  return Array.fromAsync(stepThrough(...step));
}
