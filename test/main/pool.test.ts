import { expect, onTestFinished, test } from 'vitest';
import { Pool } from '../../main/jobs/pool.ts';
import { workerFile } from '../support/files.ts';

test('a task that was sent ahead is dropped once its step has been left', async () => {
  const pool = new Pool(workerFile, 1);
  onTestFinished(() => pool.close());
  const request = { nodes: [], edges: [], layout: 'circle' as const, frame: { width: 1, height: 1 } };
  const [send, sent] = [pool['send'].bind(pool), []];
  pool['send'] = (task, placing) => (sent.push(task), send(task, placing));
  const results = pool.each('layOutNetwork', [request, request], new AbortController().signal);
  expect((await results.next()).value).toEqual({});
  expect(await send(sent[0], {})).toEqual({ value: {} });
  await results.return(undefined);
  expect(await send(sent[0], {})).toEqual({ value: undefined });
});
