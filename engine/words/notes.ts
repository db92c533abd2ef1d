/** An analysis, a trait, or the edge between two traits whichever way it runs. */
export type NoteSubject = { analysis: number } | { traits: string[] };

export const LONGEST_NOTE = 10_000;

export function describeSubject(about: NoteSubject): string {
  if ('analysis' in about) return `analysis ${about.analysis}`;
  return about.traits.length === 1 ? about.traits[0] : `the edge ${about.traits.join(' – ')}`;
}

export function isSameSubject(a: NoteSubject, b: NoteSubject): boolean {
  const key = (about: NoteSubject): string =>
    JSON.stringify('analysis' in about ? about.analysis : about.traits.toSorted());
  return key(a) === key(b);
}
