// Ending a thread while it loads SQLite's binding aborts the whole process. So each task carries a gate: its thread loads
// the binding only inside the gate, and is ended only once the gate is shut.
import { loadBinding } from '../project/connection.ts';

export type Gate = Int32Array;
const [OPEN, OCCUPIED, SHUT] = [0, 1, 2];
/** For a thread that dies inside. */
const LONGEST_WAIT_MS = 5000;
let isLoaded = false;

export function createGate(): Gate {
  return new Int32Array(new SharedArrayBuffer(4));
}

/** On the thread, before its task. */
export function loadSqliteInside(gate: Gate): void {
  if (isLoaded) return;
  if (Atomics.compareExchange(gate, 0, OPEN, OCCUPIED) !== OPEN) throw new Error('it was told to');
  try {
    loadBinding();
    isLoaded = true;
  } finally {
    Atomics.store(gate, 0, SHUT);
    Atomics.notify(gate, 0);
  }
}

export async function shut(gate: Gate): Promise<void> {
  Atomics.compareExchange(gate, 0, OPEN, SHUT);
  await Atomics.waitAsync(gate, 0, OCCUPIED, LONGEST_WAIT_MS).value;
}
