import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createGate, loadSqliteInside, shut } from '../../main/jobs/gate.ts';
import { Pool } from '../../main/jobs/pool.ts';
import { workerFile } from '../support/files.ts';

test('a thread does not begin to load SQLite once it is about to be ended', async () => {
  const gate = createGate();
  await shut(gate);
  expect(() => loadSqliteInside(gate)).toThrow();
});

test.each(['closing the pool', 'cancelling'])('%s waits for a thread that is loading SQLite', async (how) => {
  const [pool, cancelling] = [new Pool(workerFile), new AbortController()];
  const events: string[] = [];
  let gate;
  pool['piscina'].destroy = async () => void events.push('ended');
  pool['piscina'].run = (task, { signal }) => {
    ({ gate } = task);
    Atomics.store(gate, 0, 1);
    signal.addEventListener('abort', () => events.push('ended'));
    return new Promise(() => undefined);
  };
  void pool['send']({}, {}, cancelling.signal);
  if (how === 'cancelling') cancelling.abort();
  else void pool.close();
  await setTimeout(50);
  events.push('loaded');
  Atomics.notify(gate, 0);
  await expect.poll(() => events).toEqual(['loaded', 'ended']);
});
