import { queueOptionsSymbol, type Piscina } from 'piscina';

type Balancer = NonNullable<Piscina['options']['loadBalancer']>;

/** For a task that is one of a step's many. It is `ahead` if the step has a task for each worker already. */
export function ofStep(ahead: boolean): object {
  return { [queueOptionsSymbol]: { ahead } };
}

/**
 * Gives each task a free thread. But tasks sent ahead line up on the threads that a step has, which so have work in hand
 * while the workbench stores results, and leave the last thread free for browsing.
 */
export function balancer(workers: number): Balancer {
  const onSteps = new Set<number>();
  return (task, threads) => {
    const step = task[queueOptionsSymbol] as { ahead: boolean } | null;
    const stepping = threads.filter(({ id, currentUsage }) => currentUsage > 0 && onSteps.has(id));
    const free = threads.find(({ currentUsage }) => currentUsage === 0);
    const linesUp = step?.ahead && (!free || stepping.length >= workers);
    const chosen = (linesUp ? stepping.toSorted((a, b) => a.currentUsage - b.currentUsage)[0] : free) ?? null;
    if (chosen && step) onSteps.add(chosen.id);
    else if (chosen) onSteps.delete(chosen.id);
    return chosen;
  };
}
