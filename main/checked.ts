import type { z } from 'zod';
import { UserError } from '../engine/words/userError.ts';

export function kebabCase(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

/** Parses a value from outside, and names the settings at fault. */
export function checked<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new UserError(
    result.error.issues.map(({ path, message }) => {
      const name = path.findLast((part) => typeof part === 'string') ?? 'request';
      return { message: `The setting ${kebabCase(name)} is not valid. ${message}.` };
    }),
  );
}
