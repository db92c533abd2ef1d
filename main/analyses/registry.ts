import { UserError } from '../../engine/words/userError.ts';
import type { AnalysisKind } from './kind.ts';
import { orient } from './orient/index.ts';

export const ANALYSIS_KINDS: Record<string, AnalysisKind> = { orient };

export function kindNamed(name: string): AnalysisKind {
  if (Object.hasOwn(ANALYSIS_KINDS, name)) return ANALYSIS_KINDS[name];
  throw new UserError(`This Lodestone has no analysis called "${name}".`);
}
