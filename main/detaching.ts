/**
 * Once a thread has handed over or freed any buffer, V8 checks for that at every use of every typed array, which slows
 * the scoring of pairs. So it is done only where it saves this many bytes.
 */
export const WORTH_DETACHING = 1e8;
