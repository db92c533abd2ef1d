import { Workspace } from '../../engine/numerics/workspace.ts';

/** Shared memory arrives as a new object with each task, so it travels with a name to be recognised by. */
export interface NamedMemory {
  name: string;
  memory: WebAssembly.Memory;
}

/** One analysis running while another is browsed. Holding more would keep their matrices alive. */
const MOST_KEPT = 2;
const kept = new Map<string, Workspace>();

/** Runs work with this thread's workspace on that memory, and frees its scratch space afterwards. */
export function inWorkspace<T>({ name, memory }: NamedMemory, work: (workspace: Workspace) => T): T {
  const workspace = kept.get(name) ?? new Workspace(memory);
  kept.delete(name);
  kept.set(name, workspace);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value!);
  return workspace.withScratch(() => work(workspace));
}
