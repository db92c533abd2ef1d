import { queueOptionsSymbol, type Piscina } from 'piscina';

type Balancer = NonNullable<Piscina['options']['loadBalancer']>;

export interface Placing {
  /** For one of a step's many. It is `ahead` if the step has a task for each worker already. */
  step?: { ahead: boolean };
  /** Whether it reads the project's data, which a thread keeps once it has loaded them. Other tasks spare that thread. */
  readsData?: boolean;
}

export function placed(task: object, placing: Placing): object {
  return { ...task, [queueOptionsSymbol]: placing };
}

/**
 * Gives each task a free thread. But tasks sent ahead line up on the threads that a step has, which so have work in hand
 * while the workbench stores results, and leave the last thread free for browsing.
 */
export function balancer(workers: number): Balancer {
  const onSteps = new Set<number>();
  let lastToRead: number | undefined;
  return (task, threads) => {
    const { step, readsData } = task[queueOptionsSymbol] as Placing;
    const stepping = threads.filter(({ id, currentUsage }) => currentUsage > 0 && onSteps.has(id));
    const free = threads.filter(({ currentUsage }) => currentUsage === 0);
    const chosen =
      step?.ahead && (free.length === 0 || stepping.length >= workers)
        ? stepping.toSorted((a, b) => a.currentUsage - b.currentUsage).at(0)
        : (free.find(({ id }) => (id === lastToRead) === Boolean(readsData)) ?? free.at(0));
    if (!chosen) return null;
    if (readsData) lastToRead = chosen.id;
    if (step) onSteps.add(chosen.id);
    else onSteps.delete(chosen.id);
    return chosen;
  };
}
