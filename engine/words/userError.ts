/** One thing wrong with what the user gave, with where it is and what to do. */
export interface Problem {
  file?: string;
  /** As a spreadsheet numbers them, from 1. */
  row?: number;
  column?: number;
  message: string;
  remedy?: string;
  /** The user asked for this, so it is no error to show. */
  cancelled?: boolean;
}

export function problemPlace({ file, row, column }: Problem): string {
  return [file, row && `row ${row}`, column && `column ${column}`].filter(Boolean).join(', ');
}

export function describeProblem(problem: Problem): string {
  const place = problemPlace(problem);
  return [place && `${place}:`, problem.message, problem.remedy].filter(Boolean).join(' ');
}

/** A failure that the user can mend. Its message is shown as it is. */
export class UserError extends Error {
  readonly problems: Problem[];

  constructor(problems: string | Problem | Problem[]) {
    const list = typeof problems === 'string' ? [{ message: problems }] : [problems].flat();
    super(list.map(describeProblem).join('\n'));
    this.problems = list;
  }
}

/** A result or its problems, as data: a thrown error loses its fields between threads and processes. */
export type Outcome<T> = { value: T } | { problems: Problem[] };

export async function outcomeOf<T>(work: () => T | Promise<T>): Promise<Outcome<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { problems: problemsOf(error) };
  }
}

export function problemsOf(error: unknown): Problem[] {
  if (error instanceof UserError) return error.problems;
  return [{ message: `Something unexpected went wrong: ${error instanceof Error ? error.message : String(error)}` }];
}

export function valueOf<T>(outcome: Outcome<T>): T {
  if ('problems' in outcome) throw new UserError(outcome.problems);
  return outcome.value;
}
