import { expect, test } from 'vitest';
import { balancer, placed } from '../../main/jobs/balancer.ts';

/** Three threads for two workers. `give` returns the number of the thread that gets a task, or null. */
function threeThreads() {
  const [choose, threads] = [balancer(2), [0, 1, 2].map((id) => ({ id, currentUsage: 0 }))];
  const give = (placing) => {
    const chosen = choose(placed({}, placing) as never, threads as never);
    if (chosen) threads[chosen.id].currentUsage++;
    return chosen?.id ?? null;
  };
  return { threads, give };
}

test('tasks sent ahead line up evenly on the workers, and leave the last thread for browsing', () => {
  const { give } = threeThreads();
  expect([false, false, true, true, true].map((ahead) => give({ step: { ahead } }))).toEqual([0, 1, 0, 1, 0]);
  expect([give({}), give({})]).toEqual([2, null]);
});

test('a task that reads the data goes back to the thread that has them, if it is free', () => {
  const { threads, give } = threeThreads();
  expect([give({}), give({ readsData: true })]).toEqual([0, 1]);
  for (const thread of threads) thread.currentUsage = 0;
  expect([give({ readsData: true }), give({ readsData: true })]).toEqual([1, 0]);
  for (const thread of threads) thread.currentUsage = 0;
  expect(give({})).toBe(1);
});
